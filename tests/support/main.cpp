#include "support/files.h"
#include "support/rendering.h"

#include <gmock/gmock.h>

#include <cstdlib>

namespace {

/// Fails the running test for each message of the validation layers.
class ValidationListener : public testing::EmptyTestEventListener {
    void OnTestEnd(const testing::TestInfo& /*test*/) override {
        for (const std::string& message : hg::test::take_validation_messages()) ADD_FAILURE() << message;
    }
};

} // namespace

int main(int argc, char** argv) {
    // Caches stay out of the user's home, and Vulkan comes from the build's environment, unless the caller says
    // otherwise.
    const std::filesystem::path folder = std::filesystem::absolute(argv[0]).parent_path();
    setenv("XDG_CACHE_HOME", (folder / "../test-cache").c_str(), 0);
    setenv("VK_ADD_DRIVER_FILES", (hg::test::vulkan_data_folder() / "icd.d").c_str(), 0);
    setenv("VK_ADD_LAYER_PATH", (hg::test::vulkan_data_folder() / "explicit_layer.d").c_str(), 0);

    testing::InitGoogleMock(&argc, argv);
    testing::UnitTest::GetInstance()->listeners().Append(new ValidationListener);
    const int status = RUN_ALL_TESTS();
    hg::test::close_renderer();
    const std::vector<std::string> late = hg::test::take_validation_messages();
    for (const std::string& message : late) std::fprintf(stderr, "%s\n", message.c_str());
    return late.empty() ? status : 1;
}
