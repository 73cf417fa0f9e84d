// Real files, against facts that other readers computed and against what their shapes must be.
#include "models/support.h"

#include <nlohmann/json.hpp>

namespace hg::test {
namespace {

using content::SharedModel, content::Vertex;
using testing::ElementsAre, testing::HasSubstr;

SharedModel read_sample(std::string_view name) {
    return formats::read_model(sample(name));
}

vec3 size_of(const SharedModel& model) {
    return bounds_of(posed_corners(*model)).size();
}

/// The furthest that a corner of `a` lies from all corners of `b`, as a share of the diagonal of `a`.
float furthest_corner(const std::vector<Vertex>& a, const std::vector<Vertex>& b) {
    float furthest = 0;
    for (size_t i = 0; i < a.size(); i += 17) {
        float nearest = infinity;
        for (const Vertex& other : b) nearest = std::min(nearest, glm::distance(a[i].position, other.position));
        furthest = std::max(furthest, nearest);
    }
    return furthest / glm::length(bounds_of(a).size());
}

TEST(ModelSamples, AgreeWithTheExpectedFacts) {
    SKIP_WITHOUT_SAMPLES();
    int count = 0;
    const nlohmann::json expected = nlohmann::json::parse(read_file(sample("expected.json")));
    for (const auto& [name, facts] : expected.items()) {
        if (!formats::is_model_file(name)) continue;
        SCOPED_TRACE(name);
        const SharedModel model = read_sample(name);
        EXPECT_EQ(model->info.format, facts["format"].get<std::string>());
        EXPECT_EQ(model->info.triangles, facts["triangles"].get<int>());
        EXPECT_EQ(model->info.joints, facts["joints"].get<int>());
        EXPECT_EQ(model->info.animations.value_or(-1), facts.value("animations", -1));
        EXPECT_EQ(int(model->clips.size()), facts.value("animations", 0));
        EXPECT_EQ(int(posed_corners(*model).size()), 3 * facts["triangles"].get<int>());
        EXPECT_EQ(broken_promise(*model), "");
        if (!model->materials[0].foliage) {
            EXPECT_GT(facing_share(*model), 0.9);
        }
        const bool lacks_pictures = name.find("UEB1107") != name.npos || name.find("cor4X4E") != name.npos ||
                                    name.find("treewinter") != name.npos;
        EXPECT_EQ(!model->info.missing_assets.empty(), lacks_pictures)
            << testing::PrintToString(model->info.missing_assets);
        ++count;
    }
    EXPECT_GE(count, 59);
}

TEST(ModelSamples, CompressedFilesMoveLikeTheirPlainTwins) {
    SKIP_WITHOUT_SAMPLES();
    for (const auto& [plain_name, packed_name] :
         {std::pair("gltf/khronos/Fox/glTF-Binary/Fox.glb", "gltf/meshopt/Fox.glb"),
          std::pair("gltf/khronos/CesiumMan/glTF-Binary/CesiumMan.glb",
                    "gltf/khronos/CesiumMan/glTF-Draco/CesiumMan.gltf")}) {
        const SharedModel plain = read_sample(plain_name);
        const SharedModel packed = read_sample(packed_name);
        for (int clip = -1; clip < int(plain->clips.size()); ++clip)
            EXPECT_LT(furthest_corner(posed_corners(*plain, clip, 0.4), posed_corners(*packed, clip, 0.4)), 0.01f)
                << packed_name << ", clip " << clip;
    }
}

TEST(ModelSamples, SkinnedFiguresStandUpright) {
    SKIP_WITHOUT_SAMPLES();
    const SharedModel man = read_sample("gltf/khronos/CesiumMan/glTF-Binary/CesiumMan.glb");
    for (const int clip : {-1, 0}) {
        const Box box = bounds_of(posed_corners(*man, clip, 1));
        EXPECT_NEAR(box.low.y, 0, 0.06f);
        EXPECT_NEAR(box.high.y, 1.5f, 0.06f);
    }
    const vec3 tank = size_of(read_sample("supcom/units/BRNT1MT/BRNT1MT_LOD0.scm"));
    EXPECT_LT(tank.y, tank.x);
    EXPECT_LT(tank.x, tank.z);
}

TEST(ModelSamples, MirroredNodesKeepTheirFronts) {
    SKIP_WITHOUT_SAMPLES();
    EXPECT_EQ(facing_share(*read_sample("gltf/khronos/NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb")), 1);
}

TEST(ModelSamples, ABlueprintBringsClipsTurretsAndPictures) {
    SKIP_WITHOUT_SAMPLES();
    const SharedModel walker = read_sample("supcom/units/BRNT3ABB/BRNT3ABB_unit.bp");
    EXPECT_EQ(size_of(walker), size_of(read_sample("supcom/units/BRNT3ABB/BRNT3ABB_LOD0.scm")));
    ASSERT_EQ(walker->clips.size(), 3u);
    EXPECT_EQ(walker->clips[0].name, "walk");
    EXPECT_TRUE(walker->clips[0].loops);
    EXPECT_FALSE(walker->clips[1].loops);
    EXPECT_NEAR(bounds_of(posed_corners(*walker, 0, 0.5)).high.y / size_of(walker).y, 1, 0.15f);
    ASSERT_EQ(walker->turrets.size(), 2u);
    EXPECT_EQ(walker->joints[walker->turrets[0].pitch_joint].name, "shouldergun02");
    EXPECT_TRUE(walker->materials[0].albedo && walker->materials[0].normal && walker->materials[0].mask);

    EXPECT_TRUE(read_sample("supcom/units/BRNT1MT/BRNT1MT_unit.bp")->materials[0].treads);
    EXPECT_THAT(read_sample("supcom/units/UEB1107/UEB1107_unit.bp")->info.missing_assets,
                ElementsAre(HasSubstr("Albedo"), HasSubstr("NormalsTS"), HasSubstr("SpecTeam")));
}

TEST(ModelSamples, AFactionSharesItsAtlas) {
    SKIP_WITHOUT_SAMPLES();
    formats::Assets assets;
    assets.mount(sample("spring/units/bar"));
    const SharedModel tank = formats::read_model(assets, "Objects3D\\CORRAID.s3o");
    const SharedModel robot = formats::read_model(assets, "objects3d/corak.s3o");
    EXPECT_EQ(tank->materials[0].albedo, robot->materials[0].albedo);
    EXPECT_EQ(tank->materials[0].mask, robot->materials[0].mask);
    EXPECT_EQ(tank->materials[0].alpha_mode, content::AlphaMode::Opaque);
}

TEST(ModelSamples, TreesAreStillCutOutFoliage) {
    SKIP_WITHOUT_SAMPLES();
    const SharedModel dead = read_sample("supcom/maps/Proptopia/env/props/lava-alt/treedead_01_prop.bp");
    EXPECT_EQ(dead->levels.size(), 3u);
    for (const SharedModel& tree : {dead, read_sample("spring/units/quicksilver/objects3d/ad0_senegal_2.s3o")}) {
        EXPECT_TRUE(tree->joints.empty());
        ASSERT_EQ(tree->materials.size(), 1u);
        EXPECT_TRUE(tree->materials[0].foliage);
        EXPECT_EQ(tree->materials[0].alpha_mode, content::AlphaMode::CutOut);
    }
}

} // namespace
} // namespace hg::test
