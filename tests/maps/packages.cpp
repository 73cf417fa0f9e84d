#include "maps/packages.h"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

namespace hg::test {
namespace fs = std::filesystem;

Bytes dds_of(const content::Image& image) {
    Bytes bytes = bytes_of("DDS ");
    append(bytes, 124, 0x1007, image.size.y, image.size.x, std::array<uint32_t, 14>{});
    append(bytes, 32, 0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000, 0x1000, std::array<uint32_t, 4>{});
    for (const u8vec4 texel : image.values) append(bytes, texel.b, texel.g, texel.r, texel.a);
    return bytes;
}

fs::path write_package(const fs::path& path, const Files& files, const char* options) {
    fs::create_directories(path.parent_path());
    if (path.extension() == ".sdd" || !path.has_extension()) {
        for (const auto& [name, bytes] : files) {
            fs::create_directories((path / name).parent_path());
            write_file(path / name, bytes);
        }
        return path;
    }

    // Only writing may see this locale: programs that read maps have the default one.
    std::setlocale(LC_CTYPE, "C.UTF-8");
    archive* writer = archive_write_new();
    archive_write_set_format(writer, path.extension() == ".sd7" ? ARCHIVE_FORMAT_7ZIP : ARCHIVE_FORMAT_ZIP);
    EXPECT_EQ(archive_write_set_options(writer, options), ARCHIVE_OK);
    EXPECT_EQ(archive_write_open_filename(writer, path.string().c_str()), ARCHIVE_OK);
    for (const auto& [name, bytes] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, la_int64_t(bytes.size()));
        EXPECT_EQ(archive_write_header(writer, entry), ARCHIVE_OK);
        archive_write_data(writer, bytes.data(), bytes.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    std::setlocale(LC_CTYPE, "C");
    return path;
}

Files inside(const std::string& folder, const Files& files) {
    Files moved;
    for (const auto& [name, bytes] : files) moved[folder + name] = bytes;
    return moved;
}

} // namespace hg::test
