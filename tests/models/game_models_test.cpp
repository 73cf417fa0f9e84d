// Supreme Commander and Spring files that the tests write themselves.
#include "models/support.h"

#include "core/jobs.h"
#include "support/seeds.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace hg::test {
namespace {

using content::SharedModel;
using testing::ElementsAre, testing::HasSubstr;

constexpr std::array<vec3, 4> square = {vec3(0, 0, 0), vec3(1, 0, 0), vec3(1, 1, 0), vec3(0, 1, 0)};
constexpr vec4 no_turn(1, 0, 0, 0);

/// A triangle on the bone "Top", which rests 2 above "Hull" but was bound 1 above it.
Bytes scm_file() {
    constexpr int names = 48, bones = names + 9, vertices = bones + 2 * 108, indices = vertices + 3 * 68;
    Bytes bytes = {'M', 'O', 'D', 'L'};
    append(bytes, 5, bones, 2, vertices, 0, 3, indices, 3, 0, 0, 2, "Hull", "Top");
    append(bytes, mat4(1), vec3(0), no_turn, names, -1, 0, 0);
    append(bytes, glm::translate(mat4(1), vec3(0, -1, 0)), vec3(0, 2, 0), no_turn, names + 5, 0, 0, 0);
    for (int i = 0; i < 3; ++i) append(bytes, square[i], vec3(NAN), vec3(0), vec3(0), vec2(0), vec2(0), 1);
    append(bytes, std::array<uint16_t, 3>{0, 1, 2});
    return keep_seed("whole.scm", bytes);
}

/// Slides "Top" by 4 along x in two seconds. It also names a bone that the mesh lacks, and all its times are zero.
Bytes sca_file() {
    Bytes bytes = {'A', 'N', 'I', 'M'};
    append(bytes, 5, 2, 2.0f, 2, 36, 0, 44, 64, "Arm", "TOP", vec3(0), no_turn);
    for (const float x : {0.0f, 4.0f}) append(bytes, 0.0f, 0, vec3(9), no_turn, vec3(x, 2, 0), no_turn);
    return keep_seed("whole.sca", bytes);
}

/// An empty "base", and below it a "turret" with a square 8 elmos up.
Bytes s3o_file(int primitive, const std::vector<int>& indices, int child = 132) {
    constexpr int vertices = 184, first_index = vertices + 4 * 32;
    Bytes bytes;
    append(bytes, "Spring unit", 0, 0.0f, 0.0f, vec3(0), 76, 0, 52, 58, "a.png", "b.png", "base", "turret");
    append(bytes, 64, 1, 128, 0, 99999, 0, 0, 0, 99999, 0, vec3(0, 4, 0), child);
    append(bytes, 69, 0, 0, 4, vertices, 0, primitive, int(indices.size()), first_index, 0, vec3(0, 4, 0));
    for (const vec3 corner : square) append(bytes, corner * 8.0f, vec3(0, 0, 1), vec2(corner));
    for (const int index : indices) append(bytes, index);
    return bytes;
}

class SupcomModel : public testing::Test {
protected:
    ScratchFolder folder;
    std::filesystem::path unit = folder / "Renamed Mod/Units/XY1";
    std::filesystem::path mesh = put_file(unit / "XY1_LOD0.SCM", scm_file());
    std::filesystem::path animation = put_file(unit / "xy1_Walk.sca", sca_file());
    std::filesystem::path blueprint = put_file(unit / "xy1_unit.bp", R"(UnitBlueprint {
        Description = '<LOC xy1>Walker',
        Display = { UniformScale = 0.1, Mesh = { LODs = {
            { AlbedoName = '/mods/old name/textures/skin.png', NormalsName = '/units/stock/n.png' },
            { MeshName = 'xy1_LOD0.scm' } } } },
        Weapon = { { TurretBoneYaw = 'hull', TurretBonePitch = 'top' }, { TurretBoneYaw = 'none' } } })");
};

TEST_F(SupcomModel, IsSkinnedScaledAndAnimated) {
    for (const std::filesystem::path& path : {mesh, blueprint}) {
        const SharedModel model = formats::read_model(path);
        EXPECT_EQ(model->info.name, "Walker");
        EXPECT_EQ(model->levels.size(), 2u);
        EXPECT_EQ(model->materials.size(), 1u);
        EXPECT_TRUE(is_near(posed_corners(*model)[1].position, {2, 2, 0}));
        EXPECT_TRUE(is_near(posed_corners(*model)[1].normal, {0, 0, 1}));
        EXPECT_TRUE(is_near(posed_corners(*model, 0, 0.5)[1].position, {4, 2, 0}));
        ASSERT_EQ(model->turrets.size(), 1u);
        EXPECT_EQ(model->turrets[0].pitch_joint, 1);
    }
}

TEST_F(SupcomModel, FindsPicturesInItsModAndInTheGame) {
    put_file(folder / "Renamed Mod/Textures/Skin.png", png_column({{1, 2, 3, 0}}));
    put_file(unit / "XY1_SpecTeam.dds", png_column({{0, 0, 0, 255}, {0, 0, 0, 255}}));
    put_file(folder / "game/units/stock/n.png", png_column({{204, 204, 204, 128}}));
    EXPECT_THAT(formats::read_model(mesh)->info.missing_assets, ElementsAre("/units/stock/n.png"));

    const content::Material material = formats::read_model(mesh, std::array{folder / "game"})->materials[0];
    EXPECT_EQ(material.albedo->values[0].b, 3);
    EXPECT_EQ(material.alpha_mode, content::AlphaMode::Opaque);
    EXPECT_TRUE(is_near(vec3(material.normal->values[0]) / 127.5f - 1.0f, {0, -0.6f, 0.8f}, 0.01f));
    EXPECT_FALSE(material.mask);
    EXPECT_EQ(material.mask_factor, vec4(0, 0, 0, 1));
}

TEST_F(SupcomModel, OpensWithoutABlueprint) {
    std::filesystem::remove(blueprint);
    put_file(unit / "xy1_lod1.scm", scm_file());
    const SharedModel model = formats::read_model(mesh);
    EXPECT_EQ(model->levels.size(), 2u);
    EXPECT_TRUE(is_near(posed_corners(*model)[1].position, {1, 1, 0}));
}

TEST_F(SupcomModel, DamageIsCaught) {
    expect_damage_is_caught(mesh, mesh);
    put_file(mesh, scm_file());
    expect_damage_is_caught(mesh, animation);
    EXPECT_THAT(error_of(put_file(unit / "lost_unit.bp", "UnitBlueprint {}")), HasSubstr("lost_lod0.scm"));
    EXPECT_THAT(error_of(put_file(unit / "smoke.bp", "EmitterBlueprint {}")), HasSubstr("no UnitBlueprint"));
}

TEST(SpringModel, EveryPrimitiveGivesTheSameSquare) {
    const ScratchFolder folder;
    for (const Bytes& bytes : {s3o_file(0, {0, 1, 2, 0, 2, 3}), s3o_file(1, {0, 1, 3, 2}),
                               s3o_file(1, {0, 1, 2, -1, 0, 2, 3}), s3o_file(2, {0, 1, 2, 3})}) {
        const SharedModel model = formats::read_model(put_file(folder / "a.s3o", bytes));
        EXPECT_EQ(model->info.triangles, 2);
        EXPECT_EQ(facing_share(*model), 1);
        EXPECT_TRUE(is_near(bounds_of(posed_corners(*model)).high, {1, 2, 0}));
        EXPECT_EQ(model->turrets.at(0).yaw_joint, 1);
        EXPECT_THAT(model->info.missing_assets, ElementsAre("unittextures/a.png", "unittextures/b.png"));
    }
}

TEST(SpringModel, RepacksItsPicturesOnceForAllThreads) {
    const ScratchFolder folder;
    const auto path = put_file(folder / "Objects3D/units/land/a.s3o", s3o_file(2, {0, 1, 2, 3}));
    put_file(folder / "UnitTextures/A.png", png_column({{1, 2, 3, 200}, {4, 5, 6, 0}}));
    put_file(folder / "UnitTextures/B.png", png_column({{7, 8, 9, 255}, {0, 0, 0, 0}}));
    const content::Material material = formats::read_model(path)->materials[0];
    ASSERT_TRUE(material.albedo && material.mask);
    EXPECT_THAT(material.albedo->values, ElementsAre(u8vec4(1, 2, 3, 255), u8vec4(4, 5, 6, 0)));
    EXPECT_EQ(material.mask->values[0], u8vec4(8, 8, 7, 200));
    EXPECT_EQ(material.alpha_mode, content::AlphaMode::CutOut);

    formats::Assets assets;
    assets.mount(folder.path());
    std::vector<content::SharedImage> albedos(16);
    parallel_for(albedos.size(), [&](size_t i) {
        albedos[i] = formats::read_model(assets, "objects3d/units/land/a.s3o")->materials[0].albedo;
    });
    EXPECT_THAT(albedos, testing::Each(albedos[0]));
}

TEST(SpringModel, TurnsOnlyDdsPicturesUpsideDown) {
    const ScratchFolder folder;
    Bytes bytes = s3o_file(2, {0, 1, 2, 3});
    std::ranges::copy(std::string_view("a.DDS"), bytes.begin() + 52);
    put_file(folder / "a.dds", png_column({{1, 1, 1, 0}, {2, 2, 2, 0}}));
    put_file(folder / "b.png", png_column({{0, 0, 0, 255}, {0, 0, 0, 0}}));
    const content::Material material = formats::read_model(put_file(folder / "a.s3o", bytes))->materials[0];
    EXPECT_THAT(material.albedo->values, ElementsAre(u8vec4(2, 2, 2, 255), u8vec4(1, 1, 1, 0)));
    EXPECT_TRUE(material.foliage);
}

TEST(SpringModel, DamageIsCaught) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder / "a.s3o";
    EXPECT_THAT(error_of(put_file(path, s3o_file(0, {0, 1, 4}))), HasSubstr("vertex 4 of 4"));
    EXPECT_THAT(error_of(put_file(path, s3o_file(0, {0, 1, 2}, 76))), HasSubstr("contains itself"));
    expect_damage_is_caught(put_file(path, s3o_file(0, {0, 1, 2})), path);
}

} // namespace
} // namespace hg::test
