#include "formats/assimp/assimp_model.h"

#include "content/mesh_repair.h"
#include "core/color.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/assimp/assimp_material.h"
#include "formats/model_pictures.h"
#include "formats/nodes/node_tree.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <deque>
#include <map>

namespace hg::formats {
namespace {

/// Serves assimp the model, and the files that it refers to, from the assets. Those are libraries of materials, and
/// one that defines none counts as missing.
class SourceFiles final : public Assimp::IOSystem {
public:
    SourceFiles(ModelSource& source, std::string model_name, ByteSpan model)
        : source_(source), model_name_(std::move(model_name)), model_(model) {}

    bool Exists(const char* name) const override { return name == model_name_ || source_.find(name); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) {
            unopened_.emplace_back(trimmed(name));
            return nullptr;
        }
        const ByteSpan bytes = name == model_name_ ? model_ : files_.emplace_back(source_.require(name));
        const ByteSpan text = as_bytes(as_text(bytes));
        if (name != model_name_ && lower_case(as_text(bytes)).find("newmtl") == std::string::npos)
            source_.note_missing(trimmed(name));
        return new Assimp::MemoryIOStream(text.data(), text.size());
    }

    /// The first file that was asked for in vain, unless one of assimp's own guesses then found another.
    std::string_view missing() const {
        return files_.empty() && !unopened_.empty() ? unopened_[0] : std::string_view();
    }

private:
    ModelSource& source_;
    std::string model_name_;
    ByteSpan model_;
    std::deque<Bytes> files_;
    std::vector<std::string> unopened_;
};

vec3 to_vec3(const aiVector3D& value) {
    return {value.x, value.y, value.z};
}

mat4 to_mat4(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

vec4 key_value(const aiVectorKey& key) {
    return {to_vec3(key.mValue), 0};
}

vec4 key_value(const aiQuatKey& key) {
    return {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
}

void read_weights(const aiMesh& stored, content::Mesh& mesh) {
    std::vector<std::vector<content::Influence>> influences(mesh.vertices.size());
    for (unsigned bone = 0; bone < stored.mNumBones; ++bone)
        for (const aiVertexWeight& weight : std::span(stored.mBones[bone]->mWeights, stored.mBones[bone]->mNumWeights))
            if (weight.mVertexId < influences.size())
                influences[weight.mVertexId].push_back({uint8_t(bone), weight.mWeight});
    for (size_t i = 0; i < influences.size(); ++i) content::set_weights(mesh.vertices[i], influences[i]);
}

content::Mesh read_mesh(const aiMesh& stored) {
    content::Mesh mesh{.vertices = std::vector<content::Vertex>(stored.mNumVertices),
                       .material = stored.mMaterialIndex};
    for (size_t i = 0; i < mesh.vertices.size(); ++i) {
        content::Vertex& vertex = mesh.vertices[i];
        vertex.position = to_vec3(stored.mVertices[i]);
        if (stored.HasNormals()) vertex.normal = to_vec3(stored.mNormals[i]);
        if (stored.HasTextureCoords(0)) vertex.uv = {stored.mTextureCoords[0][i].x, 1 - stored.mTextureCoords[0][i].y};
        // Both formats hold sRGB here, and exporters fill alpha with anything.
        if (const aiColor4D* colors = stored.mColors[0])
            vertex.color = encode_color(vec4(linear_from_srgb(vec3(colors[i].r, colors[i].g, colors[i].b)), 1));
    }
    for (const aiFace& face : std::span(stored.mFaces, stored.mNumFaces))
        if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    if (stored.HasBones()) read_weights(stored, mesh);
    if (!stored.HasNormals()) content::make_faceted(mesh);
    return mesh;
}

class SceneReader {
public:
    SceneReader(ModelSource& source, const aiScene& scene)
        : scene_(scene), tree_{.file = source.name(), .materials = read_assimp_materials(source, scene)} {}

    content::Model read(const std::string& format) {
        GeometryBudget budget(tree_.file);
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            budget.spend(mesh->mNumVertices, mesh->mNumFaces);
            tree_.shapes.emplace_back().meshes.push_back(read_mesh(*mesh));
        }
        add_nodes();
        size_t triangles = 0;
        for (Node& node : tree_.nodes) {
            if (node.shape < 0) continue;
            triangles += tree_.shapes[node.shape].meshes[0].indices.size() / 3;
            node.skin = add_skin(*scene_.mMeshes[node.shape]);
        }
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
            add_animation(*animation);
        if (format == "fbx") take_fbx_units();

        std::set<int> bones;
        for (const Skin& skin : tree_.skins)
            for (const Bone& bone : skin) bones.insert(bone.node);
        content::Model model = build_model(std::move(tree_));
        model.info = {.format = format,
                      .triangles = int(triangles),
                      .joints = int(bones.size()),
                      .animations = int(scene_.mNumAnimations)};
        return model;
    }

private:
    /// Each mesh has a skin of its own, and so gets a node of its own.
    void add_nodes() {
        std::vector<std::pair<const aiNode*, int>> queue = {{scene_.mRootNode, -1}};
        for (size_t next = 0; next < queue.size(); ++next) {
            const auto [stored, parent] = queue[next];
            const auto node = int(tree_.nodes.size());
            // The root is named after the file, which says nothing about parts or levels.
            const std::string name = parent < 0 ? "root" : stored->mName.C_Str();
            tree_.nodes.push_back({name, parent, decompose(to_mat4(stored->mTransformation))});
            nodes_by_name_.emplace(stored->mName.C_Str(), node);
            for (const unsigned mesh : std::span(stored->mMeshes, stored->mNumMeshes))
                tree_.nodes.push_back({.parent = node, .shape = int(mesh)});
            for (const aiNode* child : std::span(stored->mChildren, stored->mNumChildren))
                queue.emplace_back(child, node);
        }
    }

    int add_skin(const aiMesh& mesh) {
        if (!mesh.HasBones()) return -1;
        Skin& skin = tree_.skins.emplace_back();
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto node = nodes_by_name_.find(bone->mName.C_Str());
            if (node == nodes_by_name_.end()) fail("{}: it lacks the bone {:?}", tree_.file, bone->mName.C_Str());
            skin.push_back({node->second, to_mat4(bone->mOffsetMatrix)});
        }
        return int(tree_.skins.size()) - 1;
    }

    void add_animation(const aiAnimation& stored) {
        Animation& animation = tree_.animations.emplace_back(stored.mName.C_Str());
        const double ticks_per_second = stored.mTicksPerSecond > 0 ? stored.mTicksPerSecond : 30;
        for (const aiNodeAnim* track : std::span(stored.mChannels, stored.mNumChannels)) {
            const auto node = nodes_by_name_.find(track->mNodeName.C_Str());
            const auto add = [&](Channel::Target target, auto keys) {
                if (keys.empty() || node == nodes_by_name_.end()) return;
                Channel& channel = animation.channels.emplace_back(node->second, target);
                for (const auto& key : keys) {
                    channel.times_s.push_back(float(key.mTime / ticks_per_second));
                    channel.values.push_back(key_value(key));
                }
            };
            add(Channel::Target::Translation, std::span(track->mPositionKeys, track->mNumPositionKeys));
            add(Channel::Target::Rotation, std::span(track->mRotationKeys, track->mNumRotationKeys));
            add(Channel::Target::Scale, std::span(track->mScalingKeys, track->mNumScalingKeys));
        }
    }

    /// The file states centimetres per unit. Some versions of assimp also put that on the root, with the turn to y up.
    void take_fbx_units() {
        float centimetres = 1;
        if (scene_.mMetaData) scene_.mMetaData->Get("UnitScaleFactor", centimetres);
        if (!(centimetres > 0)) fail("{}: its UnitScaleFactor is {}; it must be positive", tree_.file, centimetres);
        tree_.nodes[0].rest.scale = glm::sign(tree_.nodes[0].rest.scale);
        tree_.metres_per_unit = centimetres / 100;
    }

    const aiScene& scene_;
    NodeTree tree_;
    std::map<std::string, int> nodes_by_name_;
};

/// assimp skips a line that is indented, and a vertex whose numbers start with a point, as in `v .5 1 -.5`.
std::string tidied_obj(std::string_view obj) {
    std::string text;
    text.reserve(obj.size());
    char keyword = 0; // The first letter of the line.
    for (const char letter : obj) {
        if (keyword == 0 && (letter == ' ' || letter == '\t')) continue;
        if (keyword == 'v' && letter == '.' && std::string_view(" \t+-").find(text.back()) != std::string_view::npos)
            text += '0';
        if (keyword == 0) keyword = letter;
        if (letter == '\n' || letter == '\r') keyword = 0;
        text += letter;
    }
    return text;
}

content::Model read_with_assimp(ModelSource& source, const std::string& format, ByteSpan bytes) {
    const std::string name = std::filesystem::path(source.asset_name()).filename().string();
    Assimp::Importer importer;
    auto* const files = new SourceFiles(source, name, bytes);
    importer.SetIOHandler(files); // It takes ownership.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                       aiProcess_JoinIdenticalVertices);
    if (!scene || !scene->mRootNode) {
        const std::string_view cause = importer.GetErrorString();
        fail("{}: not a valid {} file: {}", source.name(), format, cause.substr(0, cause.find_first_of("\r\n")));
    }
    source.note_missing(files->missing());
    return SceneReader(source, *scene).read(format);
}

} // namespace

content::Model read_obj(ModelSource& source) {
    return read_with_assimp(source, "obj", as_bytes(tidied_obj(as_text(source.bytes()))));
}

content::Model read_fbx(ModelSource& source) {
    return read_with_assimp(source, "fbx", source.bytes());
}

} // namespace hg::formats
