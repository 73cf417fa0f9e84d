#include "content/cook/cook.h"

#include "content/cook/cache.h"
#include "content/pose.h"
#include "formats/model_file.h"
#include "reference.h"
#include "support/files.h"

#include <highground/error.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <set>

namespace hg::content {
namespace {

namespace fs = std::filesystem;
using namespace hg::test;
using testing::HasSubstr, testing::ThrowsMessage;

struct Subject {
    explicit Subject(Model source) : model(std::move(source)), cooked(*cook_model(model, {})) {}
    std::vector<Face> faces(size_t level) const { return faces_of(model, cooked, level, resting(model)); }

    Model model;
    CookedModel cooked;
};

const Subject& tank() {
    static const Subject subject(make_tank());
    return subject;
}

const Subject& ball() {
    static const Subject subject(make_ball(20));
    return subject;
}

const Subject& tree() {
    static const Subject subject(make_tree(500));
    return subject;
}

template <typename T> std::string bytes_of(std::span<const T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

std::string bytes_of(const CookedModel& cooked) {
    return bytes_of<Vertex>(cooked.vertices) + bytes_of<u8vec4>(cooked.triangles) + bytes_of<Cluster>(cooked.clusters) +
           bytes_of<CookedLevel>(cooked.levels) + bytes_of<glm::mat4x3>(cooked.skin_matrices.values) +
           bytes_of<ivec2>({&cooked.skin_matrices.size, 1}) + bytes_of<Splat>({&cooked.splat, 1}) +
           bytes_of<Box>({&cooked.rest_bounds, 1}) + bytes_of<Sphere>({&cooked.bounds, 1});
}

Model model_of(const Mesh& mesh) {
    return {.levels = {{.meshes = {mesh}}}, .materials = {{}}};
}

TEST(Clusters, HoldExactlyTheModelsTriangles) {
    for (const Subject* subject : {&tank(), &tree()}) {
        std::multiset<std::pair<const Material*, std::string>> given, found;
        for (const Mesh& mesh : subject->model.levels[0].meshes) {
            for (size_t i = 0; i < mesh.indices.size(); i += 3) {
                std::array<Vertex, 3> corners;
                for (size_t k = 0; k < 3; ++k) corners[k] = mesh.vertices[mesh.indices[i + k]];
                given.emplace(&subject->model.materials[mesh.material], bytes_of<Vertex>(corners));
            }
        }
        for (const Face& face : subject->faces(0)) found.emplace(face.material, bytes_of<Vertex>(face.vertices));
        EXPECT_TRUE(given == found);
    }
}

TEST(Clusters, KeepTheirLimitsAndBounds) {
    for (const Subject* subject : {&tank(), &ball(), &tree()}) {
        const CookedModel& cooked = subject->cooked;
        std::vector<Face> faces;
        for (size_t level = 0; level < cooked.levels.size(); ++level) {
            std::ranges::copy(subject->faces(level), std::back_inserter(faces));
        }
        for (const Cluster& cluster : cooked.clusters) {
            EXPECT_LE(cluster.triangle_count, 128u);
            EXPECT_LE(cluster.vertex_count, 256u);
            for (size_t i = cluster.first_triangle; i < cluster.first_triangle + cluster.triangle_count; ++i) {
                const u8vec4 triangle = cooked.triangles[i];
                ASSERT_LT(std::max({triangle.x, triangle.y, triangle.z}), cluster.vertex_count);
                ASSERT_LT(triangle.w, 8);
                for (const dvec3 point : faces[i].points) {
                    ASSERT_LE(glm::distance(point, dvec3(cluster.bounds.centre)), cluster.bounds.radius + 1e-4);
                }
            }
        }
    }
}

TEST(Clusters, AreFullAndCompact) {
    EXPECT_EQ(ball().cooked.levels[0].cluster_count, 12u); // 1,520 triangles.
    EXPECT_LE(tank().cooked.levels[0].cluster_count, 21u); // 2,460 triangles.
    for (const Cluster& cluster : std::span(ball().cooked.clusters).first(12)) EXPECT_LT(cluster.bounds.radius, 0.9f);
    for (size_t level = 0; level < tank().cooked.levels.size(); ++level) {
        if (tank().faces(level).size() > 128) continue;
        EXPECT_EQ(tank().cooked.levels[level].cluster_count, 1u);
    }
}

TEST(Patches, DivideCreasesButNotSmoothSurfaces) {
    Mesh mesh;
    add_box(mesh, vec3(0), vec3(1));
    const Subject box(model_of(mesh));
    const std::vector<Face> faces = box.faces(0);
    for (size_t a = 0; a < faces.size(); ++a) {
        for (size_t b = 0; b < a; ++b) {
            EXPECT_EQ(box.cooked.triangles[a].w == box.cooked.triangles[b].w,
                      faces[a].vertices[0].normal == faces[b].vertices[0].normal);
        }
    }

    const Subject smooth(make_ball(6));
    for (const u8vec4 triangle : std::span(smooth.cooked.triangles).first(120)) EXPECT_EQ(triangle.w, 0);
}

TEST(Patches, DivideSeamsOfUvAndColour) {
    const auto divides = [](const Vertex& second_half) {
        Mesh mesh{.vertices = {{}, {}, {}, second_half, second_half, second_half}, .indices = {0, 1, 2, 3, 4, 5}};
        mesh.vertices[1].position = mesh.vertices[5].position = {0, 0, 1};
        mesh.vertices[2].position = mesh.vertices[4].position = {1, 0, 0};
        mesh.vertices[3].position = {1, 0, 1};
        Model model = model_of(mesh);
        model.materials = tank().model.materials;
        const auto cooked = cook_model(model, {});
        return cooked->triangles[0].w != cooked->triangles[1].w;
    };
    EXPECT_FALSE(divides({}));
    EXPECT_TRUE(divides({.uv = {0.5f, 0}}));
    EXPECT_TRUE(divides({.color = {255, 0, 0, 255}}));
}

TEST(Levels, ShrinkToAHullAsTheirErrorsRise) {
    for (const Subject* subject : {&tank(), &ball(), &tree()}) {
        const std::vector<CookedLevel>& levels = subject->cooked.levels;
        EXPECT_GE(levels.size(), 5u);
        EXPECT_EQ(levels[0].error, 0);
        for (size_t i = 1; i < levels.size(); ++i) {
            EXPECT_GT(levels[i].error, levels[i - 1].error);
            EXPECT_LT(subject->faces(i).size(), subject->faces(i - 1).size());
        }
        EXPECT_LE(subject->faces(levels.size() - 1).size(), 13u);
    }
}

TEST(Levels, HaveErrorsThatBoundTheDistanceBothWays) {
    for (const Subject* subject : {&tank(), &ball(), &tree()}) {
        const std::vector<Face> full = subject->faces(0);
        for (size_t level = 1; level < subject->cooked.levels.size(); ++level) {
            const std::vector<Face> coarse = subject->faces(level);
            const double error = subject->cooked.levels[level].error;
            for (const auto& [from, to] : {std::pair(&full, &coarse), std::pair(&coarse, &full)}) {
                std::vector<double> distances;
                for (const dvec3 point : look_from(*from, 0.6).points) distances.push_back(distance_to(*to, point));
                std::ranges::sort(distances);
                EXPECT_LE(distances[distances.size() * 95 / 100], error) << "level " << level;
                EXPECT_LE(distances.back(), 3 * error) << "level " << level;
            }
        }
    }
}

TEST(Levels, HaveErrorsThatWasteNoDetail) {
    for (size_t level = 1; level < ball().cooked.levels.size(); ++level) {
        double farthest = 0;
        for (const dvec3 point : look_from(ball().faces(level), 0.6).points) {
            farthest = std::max(farthest, std::abs(glm::length(point) - 1));
        }
        EXPECT_LT(ball().cooked.levels[level].error, 2 * farthest) << "level " << level;
    }
}

/// The albedo and the team's share, over the views from the side, from between and from above.
glm::dvec4 mean_color(const std::array<Sight, 3>& sights) {
    glm::dvec4 sum(0);
    double area = 0;
    for (const Sight& sight : {sights[0], sights[0], sights[1], sights[1], sights[2]}) {
        sum += glm::dvec4(sight.albedo, sight.team) * sight.area;
        area += sight.area;
    }
    return sum / area;
}

TEST(Levels, KeepTheirCoverageAndColours) {
    for (const auto& [subject, tolerance] : {std::pair(&tank(), 0.05), {&ball(), 0.05}, {&tree(), 0.1}}) {
        const auto sights = [&](size_t level) {
            const std::vector<Face> faces = subject->faces(level);
            return std::array{look_from(faces, 0), look_from(faces, 0.8), look_from(faces, pi / 2)};
        };
        const std::array full = sights(0);
        for (size_t level = 1; level < subject->cooked.levels.size(); ++level) {
            SCOPED_TRACE(fmt::format("{} triangles of {}", subject->faces(level).size(), subject->faces(0).size()));
            const std::array coarse = sights(level);
            // A hull is fitted from above and from the side, and has too few corners to match every view between.
            const bool is_hull = level + 1 == subject->cooked.levels.size();
            EXPECT_NEAR(coarse[0].area / full[0].area, 1, tolerance);
            EXPECT_NEAR(coarse[1].area / full[1].area, 1, is_hull ? 0.1 : tolerance);
            EXPECT_NEAR(coarse[2].area / full[2].area, 1, tolerance);
            EXPECT_LT(glm::distance(mean_color(coarse), mean_color(full)), 0.1 * glm::length(mean_color(full)));
            EXPECT_NEAR(mean_color(coarse).w, mean_color(full).w, 0.02);
        }
    }
}

TEST(Levels, ThinLeafCardsAndLeaveThemCutOut) {
    for (const Face& face : tree().faces(2)) {
        if (!face.material->foliage) continue;
        EXPECT_GT(glm::distance(face.points[0], face.points[1]), 1.3);
        EXPECT_GE(glm::distance(face.vertices[0].uv, face.vertices[1].uv), 1);
    }
}

TEST(Levels, KeepRigidPartsOnTheirJoints) {
    for (size_t level = 1; level < tank().cooked.levels.size(); ++level) {
        std::set<int> joints;
        for (const Face& face : tank().faces(level)) {
            for (const Vertex& vertex : face.vertices) ASSERT_EQ(vertex.joints, face.vertices[0].joints);
            joints.insert(face.vertices[0].joints[0]);
        }
        EXPECT_TRUE(joints.contains(0));
        EXPECT_TRUE(joints.size() == 3 || level > 2);
    }
}

TEST(Levels, AreTheArtistsWhereGiven) {
    Model model = make_ball(20);
    model.levels.push_back(make_ball(6).levels[0]);
    model.levels.push_back(make_ball(3).levels[0]);
    model.levels[2].error = 0.75f;
    const Subject subject(model);
    ASSERT_EQ(subject.cooked.levels.size(), 3u);
    EXPECT_NEAR(subject.cooked.levels[1].error, 1 - std::pow(std::cos(pi / 12), 2), 0.01);
    EXPECT_EQ(subject.cooked.levels[2].error, 0.75f);
    EXPECT_EQ(subject.faces(2).size(), 24u);

    model.levels.pop_back();
    EXPECT_GT(Subject(model).cooked.levels.size(), 3u);
}

TEST(Levels, AreMadeForFlatAndInvisibleModels) {
    for (const vec3 scale : {vec3(1, 0, 1), vec3(0, 1, 1), vec3(0, 1, 0), vec3(0), vec3(1e-6f), vec3(1e8f)}) {
        Model model = make_ball(6);
        for (Vertex& vertex : model.levels[0].meshes[0].vertices) vertex.position *= scale;
        const auto cooked = cook_model(model, {});
        EXPECT_LE(cooked->bounds.radius, 2 * glm::length(scale));
        EXPECT_LE(cooked->levels.back().error, glm::length(scale));
        for (const Vertex& vertex : cooked->vertices) ASSERT_LE(glm::length(vertex.position), 2 * glm::length(scale));
    }
}

TEST(Levels, KeepTheCoverageOfRealModels) {
    SKIP_WITHOUT_SAMPLES();
    for (const char* name : {"gltf/kaykit/building_windmill_blue.gltf", "gltf/quaternius/PineTree_1.glb",
                             "supcom/units/BRNT1MT/BRNT1MT_LOD0.scm", "spring/units/bar/objects3d/corvp.s3o"}) {
        const Subject subject(*formats::read_model(sample(name)));
        ASSERT_GE(subject.cooked.levels.size(), 5u) << name;
        const double full = look_from(subject.faces(0), 0).area;
        for (size_t level = 1; level < subject.cooked.levels.size(); ++level) {
            EXPECT_NEAR(look_from(subject.faces(level), 0).area / full, 1, 0.05) << name << ", level " << level;
        }
    }
}

TEST(Splat, HasTheModelsAreasAndColours) {
    const Splat& splat = ball().cooked.splat;
    EXPECT_NEAR(splat.area_above, pi, 0.02 * pi);
    EXPECT_NEAR(splat.area_side, pi, 0.02 * pi);
    EXPECT_LT(glm::distance(splat.albedo, vec3(0.5f, 0.25f, 0.125f)), 1e-3f);

    EXPECT_NEAR(tree().cooked.splat.area_above / look_from(tree().faces(0), pi / 2).area, 1, 0.04);
    EXPECT_NEAR(tank().cooked.splat.area_side / look_from(tank().faces(0), 0).area, 1, 0.03);
    EXPECT_NEAR(tank().cooked.splat.team_albedo.r, look_from(tank().faces(0), 0.8).team, 0.03);
}

TEST(Motion, BakesTheMatricesOfDirectPosing) {
    const auto& [model, cooked] = tank();
    ASSERT_EQ(cooked.skin_matrices.size, ivec2(3, 6));
    const std::vector<Transform> rest = resting(model);
    for (int row = 0; row < 6; ++row) {
        const std::span pose(row == 0 ? rest.data() : &model.clips[0].poses.at(0, row - 1), 3);
        for (int joint = 0; joint < 3; ++joint) {
            const glm::dmat4x3 miss =
                glm::dmat4x3(model_from_mesh(model, pose, joint)) - glm::dmat4x3(cooked.skin_matrices.at(joint, row));
            for (int column = 0; column < 4; ++column) EXPECT_LT(glm::length(miss[column]), 1e-5);
        }
    }
}

TEST(Motion, BoundsHoldEveryFrameAndAim) {
    const auto& [model, cooked] = tank();
    EXPECT_LT(glm::distance(cooked.rest_bounds.low, vec3(-1.9f, 0, -3.1f)), 0.05f);
    double farthest = 0;
    for (int step = 0; step < 5 * 8; ++step) {
        std::vector pose(&model.clips[0].poses.at(0, step % 5), &model.clips[0].poses.at(0, step % 5) + 3);
        pose[1].rotation = yaw_rotation(float(step));
        pose[2].rotation = glm::angleAxis(float(step % 3) / 2, vec3(-1, 0, 0));
        for (size_t level = 0; level < cooked.levels.size(); ++level) {
            for (const Face& face : faces_of(model, cooked, level, pose)) {
                for (const dvec3 point : face.points) {
                    farthest = std::max(farthest, glm::distance(point, dvec3(cooked.bounds.centre)));
                }
            }
        }
    }
    EXPECT_LE(farthest, cooked.bounds.radius);
    EXPECT_GT(1.6 * farthest, cooked.bounds.radius);
}

TEST(Pose, SamplesClipsLoopingOrClamped) {
    Clip clip = tank().model.clips[0];
    EXPECT_FLOAT_EQ(sample_clip(clip, 1e6 + 0.375)[0].translation.z, 1.5f);
    EXPECT_FLOAT_EQ(sample_clip(clip, -0.25)[0].translation.z, 3);
    EXPECT_NEAR(glm::angle(sample_clip(clip, 0.375)[1].rotation), 0.75f, 1e-5f);
    clip.loops = false;
    EXPECT_EQ(sample_clip(clip, 7.5)[0].translation.z, 4);
    EXPECT_EQ(sample_clip(clip, -1)[0].translation.z, 0);
    clip.duration_s = 0;
    EXPECT_EQ(sample_clip(clip, 0)[0].translation.z, 0);
}

TEST(Pose, BlendsAlongTheShorterArc) {
    const Transform half = blend({.rotation = yaw_rotation(3)}, {.rotation = yaw_rotation(-3)}, 0.5f);
    EXPECT_NEAR((half.rotation * vec3(0, 0, 1)).z, -1, 1e-5f);
}

TEST(Cooking, NamesWhatIsWrongWithAModel) {
    const auto refuses = [](const std::function<void(Model&, Mesh&)>& spoil, const char* message) {
        Model model = tank().model;
        spoil(model, model.levels[0].meshes[0]);
        EXPECT_THAT([&] { cook_model(model, {}); }, ThrowsMessage<Error>(HasSubstr(message)));
    };
    refuses([](Model& model, Mesh&) { model.levels.clear(); }, "no triangles");
    refuses([](Model&, Mesh& mesh) { mesh.indices.pop_back(); }, "not a multiple of 3");
    refuses([](Model&, Mesh& mesh) { mesh.indices[4] = 99999; }, "level 0, mesh 0: uses vertex 99999");
    refuses([](Model&, Mesh& mesh) { mesh.material = 1; }, "uses material 1");
    refuses([](Model&, Mesh& mesh) { mesh.vertices[5].uv.x = std::nanf(""); },
            "vertex 5 has a value that is not finite");
    refuses([](Model&, Mesh& mesh) { mesh.vertices[5].joints[0] = 3; }, "vertex 5 uses joint 3");
    refuses([](Model&, Mesh& mesh) { mesh.vertices[5].weights[1] = 1; }, "sum to 256");
    refuses([](Model& model, Mesh&) { model.joints[1].parent = 2; }, "parents must come first");
    refuses([](Model& model, Mesh&) { model.turrets[0].pitch_joint = 3; }, "turret uses joint 3");
    refuses([](Model& model, Mesh&) { model.clips[0].poses = {}; }, "clip 'drive'");
    refuses([](Model& model, Mesh&) { model.materials[0].mask = std::make_shared<Image>(); }, "0×0 picture");
}

TEST(Cache, GivesWhatAFreshCookGives) {
    const ScratchFolder folder;
    const fs::path file = folder / cache_name(tank().model);
    EXPECT_TRUE(bytes_of(*cook_model(tank().model, folder.path())) == bytes_of(tank().cooked));
    EXPECT_TRUE(bytes_of(load_cooked(file).value()) == bytes_of(tank().cooked));

    store_cooked(file, ball().cooked);
    EXPECT_TRUE(bytes_of(*cook_model(tank().model, folder.path())) == bytes_of(ball().cooked)) << "it cooked again";
}

TEST(Cache, NamesFollowTheContent) {
    std::vector<Model> models(7, tank().model);
    models[1].levels[0].meshes[0].vertices[9].uv.y += 1;
    models[2].joints[2].rest.scale.x = 2;
    models[3].clips[0].poses.at(1, 1).translation.y += 1;
    models[4].materials[0].albedo = models[4].materials[0].mask;
    models[5].materials[0].double_sided = true;
    models[6].turrets.clear();
    std::set<std::string> names;
    for (const Model& model : models) names.insert(cache_name(model));
    EXPECT_EQ(names.size(), models.size());
    EXPECT_EQ(cache_name(make_tank()), cache_name(tank().model));
}

TEST(Cache, IsRebuiltWhenDamagedAndSkippedWhenUnwritable) {
    const ScratchFolder folder;
    const Model model = make_ball(4);
    const std::string fresh = bytes_of(*cook_model(model, folder.path()));
    const fs::path file = folder / cache_name(model);
    const Bytes whole = read_file(file);
    Bytes flipped = whole;
    flipped[whole.size() / 2] ^= 1;
    for (const ByteSpan damaged : {ByteSpan(flipped), ByteSpan(whole).first(100), ByteSpan()}) {
        write_file(file, damaged);
        EXPECT_TRUE(bytes_of(*cook_model(model, folder.path())) == fresh);
        EXPECT_TRUE(read_file(file) == whole);
    }
    EXPECT_TRUE(bytes_of(*cook_model(model, file / "not a folder")) == fresh);
}

TEST(Cache, LeavesOutTrivialModelsAndDropsTheLeastRecentlyUsed) {
    const ScratchFolder folder;
    cook_model(make_ball(3), folder.path());
    EXPECT_TRUE(fs::is_empty(folder.path()));

    for (const auto& [name, age] : {std::pair("a.cooked", 3), {"b.cooked", 2}, {"other", 1}}) {
        store_cooked(folder / name, ball().cooked);
        fs::last_write_time(folder / name, fs::file_time_type::clock::now() - std::chrono::hours(age));
    }
    EXPECT_TRUE(load_cooked(folder / "a.cooked"));
    store_cooked(folder / "c.cooked", ball().cooked, 2 * fs::file_size(folder / "a.cooked"));
    for (const std::string name : {"a.cooked", "b.cooked", "c.cooked", "other"}) {
        EXPECT_EQ(fs::exists(folder / name), name != "b.cooked") << name;
    }
}

} // namespace
} // namespace hg::content
