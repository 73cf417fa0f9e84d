#include "content/cook/views.h"
#include "content/pose.h"
#include "procgen/field.h"
#include "procgen/pen.h"
#include "procgen/plants.h"
#include "procgen/props.h"
#include "procgen/war/army.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace hg::procgen {
namespace {

using content::Mesh, content::Model, content::Vertex;

/// Calls `visit(corner, area)` for each triangle, with its first vertex and its area along its normal.
template <typename Visit> void for_each_triangle(const Mesh& mesh, const Visit& visit) {
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto position = [&](size_t corner) { return mesh.vertices.at(mesh.indices[i + corner]).position; };
        visit(mesh.vertices[mesh.indices[i]], 0.5f * glm::cross(position(1) - position(0), position(2) - position(0)));
    }
}

/// Positive only if the mesh is closed and faces outwards.
float volume(const std::function<void(const Pen&)>& draw) {
    Mesh mesh;
    draw(Pen(mesh).at({5, 6, 7}).turned(1, {1, 2, 3}).scaled({-1, 1, 1}));
    float sum = 0;
    for_each_triangle(mesh, [&](const Vertex& corner, vec3 area) {
        EXPECT_GT(glm::dot(corner.normal, area), 0);
        sum += glm::dot(corner.position, area) / 3;
    });
    return sum;
}

size_t triangles(const content::Level& level) {
    return content::make_soup(level).size();
}

void expect_unit_normals(const Model& model) {
    for (const content::Level& level : model.levels)
        for (const Mesh& mesh : level.meshes)
            for (const Vertex& vertex : mesh.vertices) ASSERT_NEAR(glm::length(vertex.normal), 1, 1e-4f);
}

TEST(Pen, MakesClosedSolidsThatFaceOutwardsEvenWhenMirrored) {
    EXPECT_NEAR(volume([](const Pen& pen) { pen.box({{1, 2, 3}}); }), 6, 1e-3f);
    EXPECT_NEAR(volume([](const Pen& pen) { pen.box({{1, 2, 3}, 0.1f}); }), 5.92f, 0.01f);
    EXPECT_NEAR(volume([](const Pen& pen) { pen.prism({{0, 0}, {2, 0}, {0, 2}}, 3, 0); }), 6, 1e-3f);
    EXPECT_NEAR(volume([](const Pen& pen) { pen.lathe({{0, 0}, {1, 0}, {0, 3}}, 64); }), pi, 0.01f);
    EXPECT_NEAR(volume([](const Pen& pen) { pen.tube({{0, 0, 0, 0}, {0, 0, 1, 1}, {0, 0, 3, 0}}, 64); }), pi, 0.01f);
}

TEST(Props, HaveFallingLevelsOfWhichOnlyTheNearestHaveCutOuts) {
    for (size_t i = 0; i < species_count; ++i) {
        const content::SharedModel model = make_prop({Species(i), 1, false, natural_color(Species(i))});
        SCOPED_TRACE(model->materials[0].name);
        expect_unit_normals(*model);
        EXPECT_LE(triangles(model->levels.front()), 2000u);
        EXPECT_LE(triangles(model->levels.back()), 16u);
        const auto is_cut_out = [&](const Mesh& mesh) {
            return model->materials[mesh.material].alpha_mode == content::AlphaMode::CutOut;
        };
        for (size_t level = 1; level < model->levels.size(); ++level) {
            EXPECT_LE(triangles(model->levels[level]), triangles(model->levels[level - 1]));
            EXPECT_GT(model->levels[level].error, model->levels[level - 1].error);
            EXPECT_EQ(std::ranges::any_of(model->levels[level].meshes, is_cut_out),
                      level < first_solid_level && has_leaves(Species(i)));
        }
    }
}

TEST(Props, KeepTheirCoverageAndColourFromLevelToLevel) {
    using enum Species;
    for (const Species species : {Pine, Broadleaf, Birch, Palm, Bush, Scrub, Rocks, Crag}) {
        const content::SharedModel model = make_prop({species, 0, false, natural_color(species)});
        const content::Portrait full(content::make_soup(model->levels[0]), model->materials, false);
        for (size_t level = 1; level < model->levels.size(); ++level) {
            SCOPED_TRACE(model->materials[0].name + ", level " + std::to_string(level));
            const content::Portrait coarse(content::make_soup(model->levels[level]), model->materials, false);
            EXPECT_NEAR(coarse.coverage.total() / full.coverage.total(), 1, 0.25f);
            EXPECT_NEAR(coarse.mean_look.albedo.g / full.mean_look.albedo.g, 1, 0.25f);
        }
    }
}

TEST(Army, UnitsKeepTheirBudgetAndShowTheirTeam) {
    for (size_t i = 0; i < faction_count * unit_kind_count; ++i) {
        const auto kind = UnitKind(i % unit_kind_count);
        const content::SharedModel model = make_unit(kind, Faction(i / unit_kind_count));
        SCOPED_TRACE(model->joints[0].name + " of faction " + std::to_string(i / unit_kind_count));
        expect_unit_normals(*model);
        EXPECT_LE(triangles(model->levels[0]), kind < UnitKind::Giant     ? 3000u
                                               : kind == UnitKind::Giant  ? 12000u
                                               : kind < UnitKind::Factory ? 9000u
                                                                          : 6000u);
        if (kind < UnitKind::Factory && kind != UnitKind::Aircraft && kind != UnitKind::Bomber) {
            ASSERT_GE(model->levels.size(), 3u);
            EXPECT_LT(3 * triangles(model->levels[1]), triangles(model->levels[0]));
            EXPECT_LT(6 * triangles(model->levels[2]), triangles(model->levels[0]));
        }
        EXPECT_EQ(std::ranges::count(model->joints, muzzle_joint, &content::Joint::name), !model->turrets.empty());
        for (const mat4& matrix : model_from_meshes(*model, rest_pose(*model)))
            EXPECT_LT(glm::length(vec3(matrix[3])), 1e-5f);

        // Hidden faces count too, so the share is lower than it looks.
        const content::Image& mask = *model->materials.at(0).mask;
        float top = 0, team = 0;
        for_each_triangle(model->levels[0].meshes[0], [&](const Vertex& corner, vec3 area) {
            const ivec2 texel(corner.uv * vec2(mask.size));
            top += std::max(area.y, 0.0f);
            team += wrapped(mask, texel.x, texel.y).a > 0 ? std::max(area.y, 0.0f) : 0;
        });
        EXPECT_GT(team / top, kind < UnitKind::Frigate ? 0.05f : 0.02f); // Decks and footings are bare.
        EXPECT_LT(team / top, kind == UnitKind::Aircraft || kind == UnitKind::Bomber ? 0.4f : 0.25f);
    }
}

TEST(Army, AWalkersFootStaysPutWhileItBearsWeight) {
    for (const content::SharedModel& walker :
         {make_unit(UnitKind::Walker), make_unit(UnitKind::Giant), make_unit(UnitKind::Walker, Faction::Spikes),
          make_unit(UnitKind::Giant, Faction::Spikes)}) {
        const content::Clip& walk = walker->clips.at(size_t(Gait::Walk));
        const auto foot =
            std::ranges::find(walker->joints, "left foot", &content::Joint::name) - walker->joints.begin();
        const auto ankle_in_world = [&](float time_s) {
            return vec3(model_from_joints(*walker, sample_clip(walk, time_s))[size_t(foot)][3]) +
                   vec3(0, 0, walker_speed_mps * time_s);
        };
        for (const float share : {0.1f, 0.3f, 0.5f})
            EXPECT_LT(glm::distance(ankle_in_world(share * walk.duration_s), ankle_in_world(0)), 0.02f);
        EXPECT_GT(ankle_in_world(0.78f * walk.duration_s).y, ankle_in_world(0).y + 0.5f);
    }
}

} // namespace
} // namespace hg::procgen
