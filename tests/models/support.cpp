#include "models/support.h"

#include "content/pose.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/images/images.h"

#include <algorithm>
#include <fstream>
#include <random>

namespace hg::test {
namespace fs = std::filesystem;
using content::Model, content::Vertex;
namespace {

std::string broken_promise(const Vertex& vertex, size_t joint_count) {
    if (!std::isfinite(glm::length(vertex.position) + vertex.uv.x * 0 + vertex.uv.y * 0)) return "finite vertices";
    if (!(std::abs(glm::length(vertex.normal) - 1) < 1e-3f)) return "unit normals";
    const ivec4 weights = vertex.weights;
    if (weights.x + weights.y + weights.z + weights.w != 255) return "weights that sum to 255";
    for (int i = 0; i < 4; ++i) {
        if (i > 0 && weights[i] > weights[i - 1]) return "sorted weights";
        if (joint_count > 0 && vertex.joints[i] >= joint_count) return "joints in range";
    }
    return "";
}

/// Unlike `write_file` it does not wait for the disk, which matters over thousands of versions.
void overwrite(const fs::path& path, ByteSpan bytes) {
    fs::remove(path);
    std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

} // namespace

std::vector<Vertex> posed_corners(const Model& model, int clip, double time_s) {
    const std::vector<mat4> matrices = content::model_from_meshes(
        model, clip < 0 ? content::rest_pose(model) : content::sample_clip(model.clips.at(clip), time_s));
    std::vector<Vertex> corners;
    for (const content::Mesh& mesh : model.levels.at(0).meshes) {
        for (const uint32_t index : mesh.indices) {
            Vertex& corner = corners.emplace_back(mesh.vertices[index]);
            const mat4 matrix = content::skin_matrix(corner, matrices);
            corner.position = matrix * vec4(corner.position, 1);
            corner.normal = mat3(matrix) * corner.normal;
        }
    }
    return corners;
}

Box bounds_of(const std::vector<Vertex>& vertices) {
    Box box;
    for (const Vertex& vertex : vertices) box.add(vertex.position);
    return box;
}

double facing_share(const Model& model) {
    const std::vector<Vertex> corners = posed_corners(model);
    double facing = 0, total = 0;
    for (size_t i = 0; i < corners.size(); i += 3) {
        const Vertex &a = corners[i], &b = corners[i + 1], &c = corners[i + 2];
        const vec3 face = glm::cross(b.position - a.position, c.position - a.position);
        total += glm::length(face);
        if (glm::dot(face, a.normal + b.normal + c.normal) > 0) facing += glm::length(face);
    }
    return facing / total;
}

std::string broken_promise(const Model& model) {
    if (model.levels.empty()) return "a level";
    for (const content::Level& level : model.levels) {
        for (const content::Mesh& mesh : level.meshes) {
            if (mesh.material >= model.materials.size()) return "materials in range";
            if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) return "whole triangles";
            if (std::ranges::max(mesh.indices) >= mesh.vertices.size()) return "indices in range";
            for (const Vertex& vertex : mesh.vertices)
                if (std::string promise = broken_promise(vertex, model.joints.size()); !promise.empty()) return promise;
        }
    }
    const auto joint_count = int(model.joints.size());
    for (int i = 0; i < joint_count; ++i)
        if (model.joints[i].parent >= i) return "parents first";
    for (const content::Clip& clip : model.clips)
        if (clip.poses.size.x != joint_count || clip.poses.size.y < 2 || !(clip.duration_s > 0)) return "whole clips";
    for (const content::Turret& turret : model.turrets)
        if (turret.yaw_joint >= joint_count || turret.pitch_joint >= joint_count) return "turrets in range";
    return "";
}

std::string error_of(const fs::path& path) {
    try {
        EXPECT_EQ(broken_promise(*formats::read_model(path)), "");
        return "";
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::StartsWith(path.parent_path().string()));
        EXPECT_THAT(error.what(), testing::Not(testing::HasSubstr("\n")));
        return error.what();
    }
}

fs::path put_file(const fs::path& path, ByteSpan bytes) {
    fs::create_directories(path.parent_path());
    overwrite(path, bytes);
    return path;
}

fs::path put_file(const fs::path& path, std::string_view text) {
    return put_file(path, as_bytes(text));
}

Bytes png_column(std::vector<u8vec4> texels) {
    content::Image image({1, int(texels.size())});
    image.values = std::move(texels);
    return formats::encode_png(image);
}

void expect_damage_is_caught(const fs::path& model, const fs::path& damaged) {
    ASSERT_EQ(error_of(model), "");
    const Bytes whole = read_file(damaged);
    for (size_t length = 0; length < whole.size(); ++length) {
        overwrite(damaged, std::span(whole).first(length));
        EXPECT_NE(error_of(model), "") << "cut to " << length << " bytes";
    }
    std::mt19937 random(1);
    for (size_t place = 0; place < whole.size(); ++place) {
        SCOPED_TRACE(place);
        Bytes changed = whole;
        const bool is_digit = whole[place] >= '0' && whole[place] <= '9';
        changed[place] = uint8_t(is_digit ? '0' + random() % 10 : place % 8 == 3 ? 0xff : random());
        overwrite(damaged, changed);
        error_of(model);
    }
}

testing::AssertionResult is_near(vec3 actual, vec3 expected, float tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("({}, {}, {}) is not ({}, {}, {})", actual.x, actual.y, actual.z,
                                                      expected.x, expected.y, expected.z);
}

} // namespace hg::test
