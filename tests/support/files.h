#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string_view>

namespace hg::test {

std::filesystem::path source_folder();

/// Holds the manifests of the software device and of the validation layers.
std::filesystem::path vulkan_data_folder();

/// A real file that is kept outside the project. HIGHGROUND_SAMPLES in the environment overrides their folder.
std::filesystem::path sample(std::string_view name);

/// An empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

} // namespace hg::test

#define SKIP_WITHOUT_SAMPLES()                                                                                         \
    if (!std::filesystem::exists(hg::test::sample("expected.json")))                                                   \
    GTEST_SKIP() << "no sample files in " << hg::test::sample("")
