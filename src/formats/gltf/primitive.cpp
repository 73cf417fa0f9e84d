#include "formats/gltf/primitive.h"

#include "content/mesh_repair.h"
#include "core/error.h"
#include "formats/gltf/draco.h"
#include "formats/model_pictures.h"

#include <algorithm>

namespace hg::formats::gltf {
namespace {

enum class Mode : uint8_t { Triangles = 4, Strip, Fan };

std::vector<uint32_t> read_triangles(const std::optional<Accessor>& indices, size_t triangles, Mode mode) {
    std::vector<uint32_t> corners;
    corners.reserve(triangles * 3);
    const auto add = [&](size_t a, size_t b, size_t c) {
        for (const size_t i : {a, b, c}) corners.push_back(indices ? indices->index(i) : uint32_t(i));
    };
    for (size_t i = 0; i < triangles; ++i) {
        switch (mode) {
        case Mode::Triangles: add(3 * i, 3 * i + 1, 3 * i + 2); break;
        case Mode::Strip: add(i, i + 1 + i % 2, i + 2 - i % 2); break;
        case Mode::Fan: add(i + 1, i + 2, 0); break;
        }
    }
    return corners;
}

/// Renumbers the indices, and returns the element behind each new number. Primitives often share one long array.
std::vector<uint32_t> compact(std::vector<uint32_t>& indices) {
    std::vector<uint32_t> used = indices;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    if (used.back() + size_t(1) != used.size())
        for (uint32_t& index : indices) index = uint32_t(std::ranges::lower_bound(used, index) - used.begin());
    return used;
}

/// Adds the morph targets at their weights. `elements` has the accessors' element for each vertex.
void morph(content::Mesh& mesh, std::span<const uint32_t> elements, Document& document, const Json& targets,
           const Json& weights, GeometryBudget& budget) {
    for (size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
        const float weight = weights.at(target).number(0);
        if (weight == 0) continue;
        budget.spend(elements.size(), 0);
        for (const auto& [name, member] :
             {std::pair("POSITION", &content::Vertex::position), std::pair("NORMAL", &content::Vertex::normal)}) {
            const Json index = targets.at(target)[name];
            if (!index) continue;
            const Accessor& offsets = document.accessor(index);
            if (elements.back() >= offsets.count)
                fail("{}: a triangle uses vertex {}, but a morph target has {}", document.file(), elements.back(),
                     offsets.count);
            for (size_t i = 0; i < elements.size(); ++i)
                mesh.vertices[i].*member += weight * vec3(offsets.get(elements[i]));
        }
    }
}

class VertexReader {
public:
    VertexReader(const PrimitiveData& data, const UvMapping& mapping, const std::string& file)
        : mapping_(mapping), file_(file) {
        const auto find = [&](std::string_view name) {
            const auto found = data.attributes.find(name);
            return found == data.attributes.end() ? nullptr : &found->second;
        };
        positions_ = find("POSITION");
        normals_ = find("NORMAL");
        uvs_ = find(fmt::format("TEXCOORD_{}", mapping.set));
        colors_ = find("COLOR_0");
        for (const int set : {0, 1}) {
            const Accessor* joints = find(fmt::format("JOINTS_{}", set));
            const Accessor* weights = find(fmt::format("WEIGHTS_{}", set));
            if (joints && weights) influence_sets_.emplace_back(joints, weights);
        }
    }

    content::Vertex read(size_t element) const {
        content::Vertex vertex{.position = positions_->get(element)};
        if (normals_) vertex.normal = normals_->get(element);
        if (uvs_) vertex.uv = mapping_.transform * vec3(vec2(uvs_->get(element)), 1);
        if (colors_) vertex.color = encode_color(colors_->get(element));
        if (!influence_sets_.empty()) read_weights(vertex, element);
        return vertex;
    }

private:
    void read_weights(content::Vertex& vertex, size_t element) const {
        std::array<content::Influence, 8> influences;
        size_t count = 0;
        for (const auto& [joint_set, weight_set] : influence_sets_) {
            const vec4 joints = joint_set->get(element);
            const vec4 weights = weight_set->get(element);
            for (int i = 0; i < std::min(weight_set->width, 4); ++i) {
                if (weights[i] == 0) continue;
                if (!(joints[i] >= 0 && joints[i] < float(content::max_joints)))
                    fail("{}: a vertex names joint {}; the limit is {} joints", file_, joints[i], content::max_joints);
                influences[count++] = {uint8_t(joints[i]), weights[i]};
            }
        }
        content::set_weights(vertex, std::span(influences).first(count));
    }

    const UvMapping& mapping_;
    const std::string& file_;
    const Accessor* positions_;
    const Accessor* normals_;
    const Accessor* uvs_;
    const Accessor* colors_;
    std::vector<std::pair<const Accessor*, const Accessor*>> influence_sets_;
};

} // namespace

content::Mesh read_primitive(Document& document, const Json& primitive, const Json& morph_weights,
                             const UvMapping& mapping, GeometryBudget& budget) {
    const size_t code = primitive["mode"].whole(size_t(Mode::Triangles));
    if (code > size_t(Mode::Fan)) fail("{}: a primitive has the unknown mode {}", document.file(), code);
    if (code < size_t(Mode::Triangles) || !primitive["attributes"]["POSITION"]) return {};

    const Json draco = primitive.extension("KHR_draco_mesh_compression");
    const Mode mode = draco ? Mode::Triangles : Mode(code);
    PrimitiveData data = draco ? decode_draco(document, primitive, draco) : PrimitiveData();
    if (!draco && primitive["indices"]) data.indices = document.accessor(primitive["indices"]);
    for (const char* name : attribute_names)
        if (const Json index = primitive["attributes"][name]; index && !data.attributes.contains(name))
            data.attributes[name] = document.accessor(index);

    const size_t count = data.indices ? data.indices->count : data.attributes["POSITION"].count;
    if (count < 3) return {};
    const size_t triangles = mode == Mode::Triangles ? count / 3 : count - 2;
    const bool has_normals = data.attributes.contains("NORMAL");
    budget.spend(has_normals ? 0 : triangles * 3, triangles);
    content::Mesh mesh{.indices = read_triangles(data.indices, triangles, mode)};

    const std::vector<uint32_t> used = compact(mesh.indices);
    budget.spend(has_normals ? used.size() : 0, 0);
    for (const auto& [name, attribute] : data.attributes)
        if (used.back() >= attribute.count)
            fail("{}: a triangle uses vertex {}, but {} has {}", document.file(), used.back(), name, attribute.count);

    const VertexReader reader(data, mapping, document.file());
    mesh.vertices.reserve(used.size());
    for (const uint32_t element : used) mesh.vertices.push_back(reader.read(element));
    morph(mesh, used, document, primitive["targets"], morph_weights, budget);
    if (!has_normals) content::make_faceted(mesh);
    return mesh;
}

} // namespace hg::formats::gltf
