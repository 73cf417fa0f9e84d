#include "support/files.h"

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

ScratchFolder::ScratchFolder()
    : path_(fs::temp_directory_path() / ("highground-test-" + std::to_string(std::random_device()()))) {
    fs::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace hg::test
