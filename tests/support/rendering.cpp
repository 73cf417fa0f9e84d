#include "support/rendering.h"

#include "api/state.h"

#include <cstdlib>
#include <mutex>

namespace hg::test {
namespace {

std::mutex messages_mutex;
std::vector<std::string> messages;
std::optional<Renderer> shared_renderer;

struct MeshArrays {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<uint32_t> indices;

    /// Faces along the cross product of the directions of u and v.
    void add_grid(int columns, int rows, const std::function<std::pair<vec3, vec3>(vec2)>& position_and_normal) {
        const auto first = uint32_t(positions.size());
        for (int row = 0; row <= rows; ++row) {
            for (int column = 0; column <= columns; ++column) {
                const vec2 uv = vec2(column, row) / vec2(columns, rows);
                const auto [p, n] = position_and_normal(uv);
                positions.push_back({p.x, p.y, p.z});
                normals.push_back({n.x, n.y, n.z});
                uvs.push_back({uv.x, 1 - uv.y});
                const uint32_t d = first + uint32_t(row * (columns + 1) + column), b = d - uint32_t(columns) - 1;
                if (row > 0 && column > 0) indices.insert(indices.end(), {b - 1, b, d, b - 1, d, d - 1});
            }
        }
    }

    Model model(const MaterialDesc& material) const {
        const MeshDesc mesh{positions.size(), positions.data(), normals.data(), uvs.data(), {}, indices};
        return Model(ModelDesc{{mesh}, {material}});
    }
};

} // namespace

RendererDesc renderer_desc() {
    const char* wish = std::getenv("HIGHGROUND_DEVICE");
    return {.device = wish ? wish : "", .on_validation_message = [](std::string_view message) {
                const std::lock_guard lock(messages_mutex);
                messages.emplace_back(message);
            }};
}

Renderer& renderer() {
    if (!shared_renderer) shared_renderer.emplace(renderer_desc());
    return *shared_renderer;
}

gpu::Device& device() {
    return renderer().state().device;
}

std::vector<std::string> take_validation_messages() {
    const std::lock_guard lock(messages_mutex);
    return std::exchange(messages, {});
}

void close_renderer() {
    shared_renderer.reset();
}

Map make_map(Size cells, double cell_m, const std::function<double(double, double)>& height_m,
             std::optional<float> water_level_m) {
    std::vector<float> heights;
    for (int z = 0; z <= cells.height; ++z) {
        for (int x = 0; x <= cells.width; ++x) heights.push_back(float(height_m(x * cell_m, z * cell_m)));
    }
    return Map(MapDesc{.samples = {cells.width + 1, cells.height + 1},
                       .heights_m = heights,
                       .cell_m = cell_m,
                       .layers = {{.name = "grey", .tint = {0.4f, 0.4f, 0.4f}}},
                       .water_level_m = water_level_m});
}

Map flat_map(double side_m) {
    constexpr int cells = 64;
    return make_map({cells, cells}, side_m / cells, [](double, double) { return 0; });
}

Model make_box(Vec3 size_m, const MaterialDesc& material) {
    MeshArrays mesh;
    for (int face = 0; face < 6; ++face) {
        vec3 normal(0), across(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        across[(face / 2 + 1) % 3] = 1;
        mesh.add_grid(1, 1, [&](vec2 uv) {
            const vec3 unit = normal / 2.0f + across * (uv.x - 0.5f) + glm::cross(normal, across) * (uv.y - 0.5f);
            return std::pair((unit + vec3(0, 0.5f, 0)) * vec3(size_m.x, size_m.y, size_m.z), normal);
        });
    }
    return mesh.model(material);
}

Model make_sphere(float radius_m, int rings, const MaterialDesc& material) {
    MeshArrays mesh;
    mesh.add_grid(2 * rings, rings, [&](vec2 uv) {
        const float ring = std::sin(pi * uv.y);
        const vec3 normal(ring * std::sin(2 * pi * uv.x), -std::cos(pi * uv.y), ring * std::cos(2 * pi * uv.x));
        return std::pair(normal * radius_m, normal);
    });
    return mesh.model(material);
}

Shot small_shot(const Camera& camera) {
    return {.camera = camera, .size = {256, 256}, .settings = {.async_compute = true}};
}

double psnr(const Picture& a, const Picture& b) {
    if (a.size != b.size || a.rgba.empty() || a.rgba.size() != b.rgba.size()) return 0;
    double sum = 0;
    for (size_t i = 0; i < a.rgba.size(); ++i) {
        const double difference = i % 4 == 3 ? 0 : a.rgba[i] - b.rgba[i];
        sum += difference * difference;
    }
    return 10 * std::log10(255.0 * 255.0 * 0.75 * double(a.rgba.size()) / sum);
}

float value_at(const Picture& picture, int x, int y, int channel) {
    return picture.values.at((size_t(y) * size_t(picture.size.width) + size_t(x)) * size_t(picture.channels) +
                             size_t(channel));
}

} // namespace hg::test
