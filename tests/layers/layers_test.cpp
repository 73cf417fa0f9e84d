#include "layers/rules.h"
#include "support/files.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace hg::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> judge(const std::string& file, const std::string& name) {
    return find_violations({{file, "#include \"" + name + "\"\n"}, {"src/world/tables.h", ""}});
}

TEST(Layers, TheProjectKeepsThem) {
    const Sources sources = read_sources(source_folder());
    ASSERT_THAT(sources.at("src/core/error.h"), HasSubstr("#include"));
    for (const std::string& violation : find_violations(sources)) ADD_FAILURE() << violation;
}

TEST(Layers, EachRuleCatchesItsViolation) {
    const struct {
        const char *file, *header, *reason;
    } cases[] = {
        {"src/core/a.cpp", "content/map.h", "comes later"},
        {"src/content/a.h", "../world/tables.h", "comes later"},
        {"src/formats/maps/a.cpp", "gpu/device.h", "comes later"},
        {"src/gpu/a.cpp", "graph/graph.h", "comes later"},
        {"src/graph/a.cpp", "world/tables.h", "comes later"},
        {"src/world/a.comp", "render/common/color.glsl", "comes later"},
        {"src/render/common/a.glsl", "render/sky/sky.glsl", "comes later"},
        {"src/render/sky/a.cpp", "render/frame.h", "comes later"},
        {"src/render/frame.cpp", "api/scene.h", "comes later"},
        {"src/api/a.cpp", "apps/options.h", "comes later"},
        {"include/highground/a.hpp", "core/math.h", "comes later"},
        {"src/formats/a.cpp", "procgen/random.h", "stay apart"},
        {"src/procgen/a.cpp", "formats/assets.h", "stay apart"},
        {"src/render/water/a.frag", "render/sky/sky.glsl", "stay apart"},
        {"src/world/a.cpp", "formats/assets.h", "no importers"},
        {"src/api/scene.cpp", "procgen/random.h", "no importers"},
        {"src/apps/cli/a.cpp", "core/text.h", "public API alone"},
        {"examples/a.cpp", "api/scene.h", "public API alone"},
        {"src/graph/a.cpp", "vulkan/vulkan.h", "Vulkan stays"},
        {"src/apps/a.cpp", "vulkan/vulkan_core.h", "Vulkan stays"},
        {"src/world/a.cpp", "vk_mem_alloc.h", "Vulkan stays"},
        {"include/highground/a.hpp", "highground/vulkan.hpp", "Vulkan stays"},
        {"include/highground/a.hpp", "glm/glm.hpp", "no third party"},
        {"include/highground/vulkan.hpp", "png.h", "no third party"},
    };
    for (const auto& [file, header, reason] : cases) {
        EXPECT_THAT(judge(file, header), ElementsAre(HasSubstr(reason))) << file << " includes " << header;
    }
}

TEST(Layers, LawfulIncludesPass) {
    const std::pair<const char*, const char*> cases[] = {
        {"src/core/a.h", "highground/error.hpp"},
        {"src/formats/maps/a.cpp", "formats/images/images.h"},
        {"src/gpu/a.cpp", "vulkan/vulkan.h"},
        {"src/render/sky/detail/a.comp", "render/sky/sky.glsl"},
        {"src/render/sky/a.comp", "render/common/color.glsl"},
        {"src/render/frame.cpp", "render/sky/sky.h"},
        {"src/api/import/a.cpp", "formats/assets.h"},
        {"src/api/vulkan.cpp", "vulkan/vulkan.h"},
        {"src/apps/cli/a.cpp", "apps/viewer/viewer.h"},
        {"src/apps/a.cpp", "GLFW/glfw3.h"},
        {"examples/a.cpp", "highground/vulkan.hpp"},
        {"include/highground/a.hpp", "span"},
        {"include/highground/a.h", "stdint.h"},
        {"include/highground/vulkan.hpp", "vulkan/vulkan_core.h"},
    };
    for (const auto& [file, header] : cases) EXPECT_THAT(judge(file, header), IsEmpty());
}

TEST(Layers, EverySpellingOfAnIncludeCountsButNotComments) {
    const std::string text = "  #  include <gpu/a.h> // Why.\r\n// #include \"gpu/b.h\"\n#include\"gpu/c.h\"";
    EXPECT_THAT(find_violations({{"src/core/a.h", text}}), ElementsAre(HasSubstr("gpu/a.h:"), HasSubstr("gpu/c.h:")));
}

TEST(Layers, ANewFolderMustBeGivenALayer) {
    EXPECT_THAT(find_violations({{"src/misc/a.h", ""}}), ElementsAre("src/misc/a.h belongs to no layer"));
}

} // namespace
} // namespace hg::test
