#include "support/files.h"

#include "core/text.h"
#include "support/seeds.h"

#include <cstdlib>
#include <random>

namespace hg::test {
namespace fs = std::filesystem;

fs::path source_folder() {
    return SOURCE_FOLDER;
}

fs::path vulkan_data_folder() {
    return VULKAN_DATA_FOLDER;
}

fs::path sample(std::string_view name) {
    const char* folder = std::getenv("HIGHGROUND_SAMPLES");
    return fs::path(folder ? folder : SAMPLES_FOLDER) / name;
}

Bytes keep_seed(const fs::path& name, const Bytes& bytes) {
    constexpr size_t most_bytes = 16384;
    const char* root = std::getenv("HIGHGROUND_SEEDS");
    if (!root || !name.has_extension()) return bytes;
    const fs::path folder = root / fs::path(lower_case(name.extension().string().substr(1)));
    const ByteSpan start = ByteSpan(bytes).first(std::min(bytes.size(), most_bytes));
    fs::create_directories(folder);
    write_file(folder / std::to_string(std::hash<std::string_view>()(as_text(start))), start);
    if (name.stem() == "whole") write_file(root / name, bytes);
    return bytes;
}

ScratchFolder::ScratchFolder()
    : path_(fs::temp_directory_path() / ("highground-test-" + std::to_string(std::random_device()()))) {
    fs::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    if (std::getenv("HIGHGROUND_SEEDS")) {
        for (const fs::path& file : fs::recursive_directory_iterator(path_, ignored))
            if (fs::file_size(file, ignored) < 1 << 20) keep_seed(file.filename(), read_file(file));
    }
    fs::remove_all(path_, ignored);
}

} // namespace hg::test
