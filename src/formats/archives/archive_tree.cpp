#include "core/cursor.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/archives/listed_tree.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <atomic>
#include <clocale>
#include <fstream>
#include <mutex>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

using Reader = std::unique_ptr<archive, decltype(&archive_read_free)>;

Reader new_reader(int (*support_format)(archive*)) {
    Reader reader(archive_read_new(), archive_read_free);
    support_format(reader.get());
    return reader;
}

[[noreturn]] void fail_reading(const Reader& reader, const std::string& name) {
    const char* text = archive_error_string(reader.get());
    const std::string_view cause = text ? text : "it ends early";
    fail("{}: the archive cannot be read: {}", name, cause.substr(0, cause.find('\n')));
}

/// Unpacks the reader's current entry, which may not outgrow what the directory promised.
Bytes unpack(const Reader& reader, uint64_t size, const std::string& name) {
    if (size > max_unpacked_file_bytes)
        fail("{}: it unpacks to {} MiB, and the limit is {} MiB", name, size >> 20, max_unpacked_file_bytes >> 20);
    Bytes bytes;
    bytes.reserve(size);
    std::array<uint8_t, 1 << 16> block;
    while (const la_ssize_t count = archive_read_data(reader.get(), block.data(), block.size())) {
        if (count < 0) fail_reading(reader, name);
        if (bytes.size() + size_t(count) > size) fail("{}: it is larger than the archive's directory says", name);
        bytes.insert(bytes.end(), block.begin(), block.begin() + count);
    }
    return bytes;
}

/// Stops at the end of the file.
Bytes read_part(const fs::path& path, uint64_t offset, uint64_t count) {
    std::error_code error;
    const uint64_t size = fs::file_size(path, error);
    if (error) fail("{}: {}", path.string(), error.message());
    Bytes bytes(std::min(count, size - std::min(offset, size)));
    std::ifstream file(path, std::ios::binary);
    file.seekg(std::streamoff(std::min(offset, size)));
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(bytes.size())))
        fail("{}: the file cannot be read", path.string());
    return bytes;
}

class ArchiveTree : public ListedTree {
public:
    std::string describe(std::string_view name) const override {
        return fmt::format("{}: {}", path().string(), find(name)->spelling);
    }

protected:
    explicit ArchiveTree(fs::path path) : path_(std::move(path)) {}

    const fs::path& path() const { return path_; }

    void add(std::string_view stored_name, Entry entry) {
        add_file(stored_name, std::move(entry));
        if (entry_count() > max_archive_entries)
            fail("{}: the archive holds more than {} files and folders", path_.string(), max_archive_entries);
    }

private:
    fs::path path_;
};

/// libarchive can only step through a zip, visiting every header on the way. A game's archive has thousands, so the
/// central directory is read here (PKWARE's APPNOTE, 4.3.12 to 4.3.16), and libarchive gets one entry at a time.
class ZipTree final : public ArchiveTree {
public:
    explicit ZipTree(const fs::path& file) : ArchiveTree(file) {
        const Bytes directory = read_directory();
        Cursor cursor(directory, file.string() + ": the zip's directory");
        while (cursor.remaining() >= 4 && cursor.read<uint32_t>("a signature") == 0x02014b50) read_record(cursor);
    }

    Bytes read(std::string_view name) const override {
        constexpr uint64_t most_header_bytes = 1 << 17;
        const Entry& entry = *find(name);
        const uint64_t total = entry.bytes <= max_unpacked_file_bytes ? unpacked_bytes_ += entry.bytes : 0;
        if (total > max_unpacked_archive_bytes)
            fail("{}: reaching it would unpack more than {} MiB", describe(name), max_unpacked_archive_bytes >> 20);
        const Bytes packed = read_part(path(), entry.position,
                                       std::min(entry.packed_bytes, max_unpacked_file_bytes) + most_header_bytes);
        const Reader reader = new_reader(archive_read_support_format_zip_streamable);
        archive_entry* header = nullptr;
        if (archive_read_open_memory(reader.get(), packed.data(), packed.size()) != ARCHIVE_OK ||
            archive_read_next_header(reader.get(), &header) < ARCHIVE_WARN || !header)
            fail_reading(reader, describe(name));
        return unpack(reader, entry.bytes, describe(name));
    }

private:
    Bytes read_directory() const {
        constexpr uint64_t most_tail_bytes = 66'000;
        const uint64_t file_bytes = fs::file_size(path());
        const Bytes tail = read_part(path(), file_bytes - std::min(file_bytes, most_tail_bytes), most_tail_bytes);
        const std::string_view text(reinterpret_cast<const char*>(tail.data()), tail.size());
        const size_t end = text.rfind("PK\5\6");
        if (end == std::string_view::npos) fail("{}: not a whole zip or 7-Zip archive", path().string());

        Cursor cursor(tail, path().string());
        const bool is_zip64 = end >= 76 && text.substr(end - 76).starts_with("PK\6\6");
        cursor.seek(is_zip64 ? end - 36 : end + 12, "the zip's last record");
        const auto field = [&](const char* what) {
            return is_zip64 ? cursor.read<uint64_t>(what) : cursor.read<uint32_t>(what);
        };
        const uint64_t size = field("the directory's size");
        return read_part(path(), field("the directory's offset"), std::min(size, max_unpacked_file_bytes));
    }

    void read_record(Cursor& cursor) {
        Entry entry;
        cursor.take(16, "an entry");
        entry.packed_bytes = cursor.read<uint32_t>("a packed size");
        entry.bytes = cursor.read<uint32_t>("a size");
        const auto [name_bytes, extra_bytes, comment_bytes] = cursor.read<std::array<uint16_t, 3>>("three lengths");
        cursor.take(8, "attributes");
        entry.position = cursor.read<uint32_t>("an offset");
        const std::string_view name = as_text(cursor.take(name_bytes, "a name"));

        Cursor extras(cursor.take(extra_bytes, "extra fields"), cursor.name());
        while (extras.remaining() >= 4) {
            const auto [tag, size] = extras.read<std::array<uint16_t, 2>>("an extra field");
            Cursor wide(extras.take(std::min<size_t>(size, extras.remaining()), "an extra field"), cursor.name());
            for (uint64_t* value : {&entry.bytes, &entry.packed_bytes, &entry.position}) {
                if (tag == 1 && *value == UINT32_MAX) *value = wide.read<uint64_t>("a 64-bit size");
            }
        }
        cursor.take(comment_bytes, "a comment");
        add(name, entry);
    }

    mutable std::atomic<uint64_t> unpacked_bytes_ = 0;
};

/// libarchive converts names to the thread's locale, and the default one holds only ASCII.
class Utf8Locale {
#ifndef _WIN32
public:
    Utf8Locale() : locale_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), previous_(uselocale(locale_)) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(previous_);
        if (locale_) freelocale(locale_);
    }

private:
    locale_t locale_;
    locale_t previous_;
#endif
};

/// A solid archive unpacks only from its start. One reader therefore moves forward as far as it is asked to, and
/// keeps what it passes, so that no byte is unpacked twice.
class SevenZipTree final : public ArchiveTree {
public:
    explicit SevenZipTree(const fs::path& file) : ArchiveTree(file), reader_(open()) {
        [[maybe_unused]] const Utf8Locale locale;
        const Reader lister = open();
        uint64_t total_bytes = 0;
        while (archive_entry* header = next_header(lister)) {
            const auto bytes = std::min(uint64_t(archive_entry_size(header)), max_unpacked_archive_bytes + 1);
            const char* name = archive_entry_pathname_utf8(header);
            if (name && archive_entry_filetype(header) == AE_IFREG)
                add(name, {.position = ends_.size(), .bytes = bytes});
            ends_.push_back(total_bytes += bytes);
        }
    }

    Bytes read(std::string_view name) const override {
        const uint64_t position = find(name)->position;
        if (ends_[position] > max_unpacked_archive_bytes)
            fail("{}: reaching it would unpack more than {} MiB", describe(name), max_unpacked_archive_bytes >> 20);

        const std::scoped_lock lock(mutex_);
        while (unpacked_.size() <= position) {
            archive_entry* header = is_broken_ ? nullptr : next_header(reader_);
            if (!header) fail_reading(reader_, describe(name));
            is_broken_ = true;
            unpacked_.push_back(unpack(reader_, uint64_t(archive_entry_size(header)), describe(name)));
            is_broken_ = false;
        }
        return unpacked_[position];
    }

private:
    Reader open() const {
        Reader reader = new_reader(archive_read_support_format_7zip);
        if (archive_read_open_filename(reader.get(), path().string().c_str(), 1 << 16) != ARCHIVE_OK)
            fail_reading(reader, path().string());
        return reader;
    }

    archive_entry* next_header(const Reader& reader) const {
        archive_entry* header = nullptr;
        const int status = archive_read_next_header(reader.get(), &header);
        if (status < ARCHIVE_WARN) fail_reading(reader, path().string());
        return status == ARCHIVE_EOF ? nullptr : header;
    }

    Reader reader_;
    std::vector<uint64_t> ends_; ///< Unpacked bytes up to the end of each entry.
    mutable std::mutex mutex_;
    mutable std::vector<Bytes> unpacked_;
    mutable bool is_broken_ = false; ///< After a failure the reader is out of step with `unpacked_`.
};

} // namespace

SharedFileTree open_archive(const fs::path& path) {
    if (read_part(path, 0, 2) == Bytes{'7', 'z'}) return std::make_shared<SevenZipTree>(path);
    return std::make_shared<ZipTree>(path);
}

} // namespace hg::formats
