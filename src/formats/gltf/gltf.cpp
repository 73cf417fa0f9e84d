#include "formats/gltf/gltf.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/gltf/primitive.h"
#include "formats/nodes/clips.h"
#include "formats/nodes/node_names.h"

#include <algorithm>
#include <set>

namespace hg::formats {
namespace gltf {
namespace {

constexpr size_t no_material = SIZE_MAX;

void check_version_and_extensions(const Document& document) {
    static constexpr std::string_view known[] = {"KHR_draco_mesh_compression",
                                                 "KHR_meshopt_compression",
                                                 "EXT_meshopt_compression",
                                                 "KHR_mesh_quantization",
                                                 "KHR_texture_transform",
                                                 "KHR_lights_punctual",
                                                 "MSFT_lod"};
    const std::string_view version = document["asset"]["version"].text();
    if (!version.starts_with("2.")) fail("{}: its glTF version is {:?}; only 2.0 is read", document.file(), version);
    if (const std::string_view least = document["asset"]["minVersion"].text("2.0"); least != "2.0")
        fail("{}: it needs glTF {:?}; only 2.0 is read", document.file(), least);
    for (const Json& extension : document["extensionsRequired"].items()) {
        // Every material is approximated, so none of those extensions is worth a refusal.
        const std::string_view name = extension.text();
        if (!name.starts_with("KHR_materials_") && std::ranges::count(known, name) == 0)
            fail("{}: it requires the extension {:?}, which is not supported", document.file(), name);
    }
}

content::Transform read_transform(const Json& node) {
    if (const Json numbers = node["matrix"]) {
        mat4 matrix;
        for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers.at(size_t(i)).number(0);
        return decompose(matrix);
    }
    return {node["translation"].numbers(vec3(0)), unit_rotation(node["rotation"].numbers(vec4(0, 0, 0, 1))),
            node["scale"].numbers(vec3(1))};
}

class Reader {
public:
    explicit Reader(ModelSource& source) : document_(source), tree_{.file = source.name()}, budget_(source.name()) {}

    content::Model read() {
        check_version_and_extensions(document_);
        document_.decode_images();
        place_of_node_.assign(document_["nodes"].size(), -1);
        add_nodes(scene_roots(), true);
        const size_t triangles = triangle_count();
        add_linked_levels();
        add_unused_levels();
        add_skins();
        for (const Json& animation : document_["animations"].items()) add_animation(animation);

        content::Model model = build_model(std::move(tree_));
        model.info = {.format = "gltf",
                      .triangles = int(triangles),
                      .joints = joint_count(),
                      .animations = int(document_["animations"].size())};
        return model;
    }

private:
    struct Pending {
        size_t index;
        int parent = -1;
    };

    std::vector<size_t> parents() const {
        std::vector<size_t> parents(place_of_node_.size(), SIZE_MAX);
        for (size_t i = 0; i < parents.size(); ++i)
            for (const Json& child : document_["nodes"].at(i)["children"].items())
                if (child.whole() < parents.size()) parents[child.whole()] = i;
        return parents;
    }

    std::vector<Pending> parentless_nodes() const {
        std::vector<Pending> roots;
        const std::vector<size_t> parent_of_node = parents();
        for (size_t i = 0; i < parent_of_node.size(); ++i)
            if (parent_of_node[i] == SIZE_MAX) roots.push_back({i});
        return roots;
    }

    std::vector<Pending> scene_roots() const {
        if (document_["scenes"].size() == 0) return parentless_nodes();
        std::vector<Pending> roots;
        for (const Json& root : document_["scenes"].at(document_["scene"].whole(0))["nodes"].items())
            roots.push_back({root.whole()});
        return roots;
    }

    /// Adds the nodes and all below them, breadth first.
    void add_nodes(std::vector<Pending> queue, bool drawn) {
        for (size_t next = 0; next < queue.size(); ++next) {
            const auto [index, parent] = queue[next];
            const Json json = document_["nodes"].at(index);
            if (place_of_node_[index] >= 0)
                fail("{}: node {} is its own ancestor, or has two parents", tree_.file, index);
            place_of_node_[index] = int(tree_.nodes.size());
            tree_.nodes.push_back({.name = std::string(json["name"].text()),
                                   .parent = parent,
                                   .rest = read_transform(json),
                                   .shape = drawn && json["mesh"] ? shape(json["mesh"].whole(), json["weights"]) : -1});
            index_of_node_.push_back(index);
            for (const Json& child : json["children"].items()) queue.push_back({child.whole(), place_of_node_[index]});
        }
    }

    uint32_t material(const Json& index) {
        const auto [found, is_new] = place_of_material_.try_emplace(index.whole(no_material), mappings_.size());
        if (is_new) {
            MappedMaterial mapped = read_material(document_, index ? document_["materials"].at(index) : index);
            tree_.materials.push_back(std::move(mapped.material));
            mappings_.push_back(mapped.mapping);
        }
        return found->second;
    }

    /// Nodes share a shape if they have the same mesh and the same morph weights.
    int shape(size_t mesh_index, const Json& own_weights = {}) {
        const Json json = document_["meshes"].at(mesh_index);
        const Json weights = own_weights ? own_weights : json["weights"];
        std::vector<float> key;
        for (const Json& weight : own_weights.items()) key.push_back(weight.number(0));
        const auto [found, is_new] = places_of_mesh_[mesh_index].try_emplace(key, int(tree_.shapes.size()));
        if (!is_new) return found->second;
        Shape shape{.name = std::string(json["name"].text())};
        if (const Json error = json["extras"]["error_m"]; error.is_number()) shape.error = error.number(0);
        for (const Json& primitive : json["primitives"].items()) {
            const uint32_t place = material(primitive["material"]);
            content::Mesh mesh = read_primitive(document_, primitive, weights, mappings_[place], budget_);
            mesh.material = place;
            if (!mesh.indices.empty()) shape.meshes.push_back(std::move(mesh));
        }
        tree_.shapes.push_back(std::move(shape));
        return found->second;
    }

    size_t triangle_count() const {
        GeometryBudget budget(tree_.file);
        size_t triangles = 0;
        for (const Node& node : tree_.nodes) {
            if (node.shape < 0) continue;
            for (const content::Mesh& mesh : tree_.shapes[node.shape].meshes) {
                budget.spend(mesh.vertices.size(), mesh.indices.size() / 3);
                triangles += mesh.indices.size() / 3;
            }
        }
        return triangles;
    }

    int joint_count() const {
        std::set<size_t> joints;
        for (const Json& skin : document_["skins"].items())
            for (const Json& joint : skin["joints"].items()) joints.insert(joint.whole());
        return int(joints.size());
    }

    /// MSFT_lod: a node lists others that take its place.
    void add_linked_levels() {
        for (size_t place = 0, count = tree_.nodes.size(); place < count; ++place) {
            const Json ids = document_["nodes"].at(index_of_node_[place]).extension("MSFT_lod")["ids"];
            if (!ids) continue;
            Detail detail{fmt::format("node {}", place), 0};
            tree_.nodes[place].detail = detail;
            for (const Json& id : ids.items()) {
                const size_t first = tree_.nodes.size();
                add_nodes({{id.whole(), tree_.nodes[place].parent}}, true);
                ++detail.level;
                tree_.nodes[first].detail = detail;
            }
        }
    }

    /// A mesh "X_lod1" that no node shows stands in for the mesh "X" or "X_lod0", wherever that is shown.
    void add_unused_levels() {
        std::map<std::string, std::map<int, size_t>> unused;
        for (size_t i = 0; i < document_["meshes"].size(); ++i) {
            const std::optional<Detail> detail = detail_in_name(document_["meshes"].at(i)["name"].text());
            if (detail && detail->level > 0 && detail->level < int(max_artist_levels) && !places_of_mesh_.contains(i))
                unused[detail->group].emplace(detail->level, i);
        }
        for (size_t place = 0, count = tree_.nodes.size(); place < count; ++place) {
            if (tree_.nodes[place].shape < 0 || tree_.nodes[place].detail) continue;
            const std::string name = tree_.shapes[tree_.nodes[place].shape].name;
            const Detail own = detail_in_name(name).value_or(Detail{lower_case(name), 0});
            const auto found = unused.find(own.group);
            if (own.level > 0 || found == unused.end()) continue;
            const std::string group = fmt::format("node {}", place);
            tree_.nodes[place].detail = Detail{group, 0};
            for (const auto& [level, mesh] : found->second) {
                tree_.nodes.push_back({.parent = int(place), .shape = shape(mesh), .detail = Detail{group, level}});
                index_of_node_.push_back(index_of_node_[place]);
            }
        }
    }

    /// Some exporters leave the skeleton out of the scene.
    int bone_node(size_t index) {
        if (index < place_of_node_.size() && place_of_node_[index] < 0) {
            std::vector<Pending> others = parentless_nodes();
            std::erase_if(others, [&](const Pending& root) { return place_of_node_[root.index] >= 0; });
            add_nodes(others, false);
        }
        if (index >= place_of_node_.size() || place_of_node_[index] < 0)
            fail("{}: a skin names node {}, which is not in the tree of nodes", tree_.file, index);
        return place_of_node_[index];
    }

    Skin read_skin(const Json& json) {
        Skin skin;
        for (const Json& joint : json["joints"].items()) skin.push_back({bone_node(joint.whole())});
        if (skin.empty() || skin.size() > content::max_joints)
            fail("{}: a skin has {} joints; expected 1 to {}", tree_.file, skin.size(), content::max_joints);
        if (!json["inverseBindMatrices"]) return skin;
        const Accessor& matrices = document_.accessor(json["inverseBindMatrices"]);
        if (matrices.width != 16 || matrices.count < skin.size())
            fail("{}: a skin lacks a matrix for some of its {} joints", tree_.file, skin.size());
        for (size_t i = 0; i < skin.size(); ++i)
            for (int column = 0; column < 4; ++column) skin[i].node_from_mesh[column] = matrices.get(i, column * 4);
        return skin;
    }

    void add_skins() {
        std::map<size_t, int> place_of_skin;
        for (size_t place = 0; place < tree_.nodes.size(); ++place) {
            const Json index = document_["nodes"].at(index_of_node_[place])["skin"];
            if (!index || tree_.nodes[place].shape < 0) continue;
            const auto [found, is_new] = place_of_skin.try_emplace(index.whole(), tree_.skins.size());
            if (is_new) tree_.skins.push_back(read_skin(document_["skins"].at(index)));
            tree_.nodes[place].skin = found->second;
        }
    }

    void read_keys(Channel& channel, const Json& sampler) {
        const std::string_view curve = sampler["interpolation"].text();
        if (curve == "STEP") channel.curve = Channel::Curve::Step;
        if (curve == "CUBICSPLINE") channel.curve = Channel::Curve::Cubic;
        const Accessor& times = document_.accessor(sampler["input"]);
        const Accessor& values = document_.accessor(sampler["output"]);
        if (times.count == 0 || values.count != times.count * (channel.curve == Channel::Curve::Cubic ? 3 : 1))
            fail("{}: an animation has {} values for {} key times", tree_.file, values.count, times.count);
        key_values_ += values.count;
        if (key_values_ > 3 * max_model_poses)
            fail("{}: its animations hold more than {} values", tree_.file, 3 * max_model_poses);
        for (size_t i = 0; i < times.count; ++i) channel.times_s.push_back(times.get(i).x);
        for (size_t i = 0; i < values.count; ++i) channel.values.push_back(values.get(i));
    }

    void add_animation(const Json& json) {
        static constexpr std::array<std::string_view, 3> paths = {"translation", "rotation", "scale"};
        Animation animation{std::string(json["name"].text(fmt::format("clip {}", tree_.animations.size())))};
        for (const Json& channel : json["channels"].items()) {
            const Json node = channel["target"]["node"];
            const auto* const path = std::ranges::find(paths, channel["target"]["path"].text());
            if (!node || path == paths.end()) continue;
            if (node.whole() >= place_of_node_.size())
                fail("{}: an animation moves node {}, which does not exist", tree_.file, node.whole());
            if (const int place = place_of_node_[node.whole()]; place >= 0)
                read_keys(animation.channels.emplace_back(place, Channel::Target(path - paths.begin())),
                          json["samplers"].at(channel["sampler"]));
        }
        tree_.animations.push_back(std::move(animation));
    }

    Document document_;
    NodeTree tree_;
    GeometryBudget budget_;
    size_t key_values_ = 0;
    std::vector<UvMapping> mappings_;

    // An index is a position in the file's arrays, and a place is one in the tree's.
    std::vector<size_t> index_of_node_;
    std::vector<int> place_of_node_;
    std::map<size_t, std::map<std::vector<float>, int>> places_of_mesh_;
    std::map<size_t, uint32_t> place_of_material_;
};

} // namespace
} // namespace gltf

content::Model read_gltf(ModelSource& source) {
    return gltf::Reader(source).read();
}

} // namespace hg::formats
