#include "formats/supcom/scm.h"

#include "core/cursor.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/nodes/clips.h"

namespace hg::formats {
namespace {

constexpr uint32_t file_version = 5;

struct ScmHeader {
    uint32_t bones_offset;
    uint32_t weighted_bone_count;
    uint32_t vertices_offset;
    uint32_t extra_vertices_offset;
    uint32_t vertex_count;
    uint32_t indices_offset;
    uint32_t index_count;
    std::array<uint32_t, 2> notes;
    uint32_t bone_count;
};

struct StoredPose {
    vec3 position;
    std::array<float, 4> wxyz;

    vec4 xyzw() const { return {wxyz[1], wxyz[2], wxyz[3], wxyz[0]}; }
};

struct StoredBone {
    mat4 bone_from_mesh;
    StoredPose rest;
    uint32_t name_offset;
    int32_t parent;
    std::array<uint32_t, 2> unused;
};

struct StoredVertex {
    vec3 position;
    vec3 normal;
    std::array<vec3, 2> tangents;
    std::array<vec2, 2> uvs;
    u8vec4 bones;
};

struct ScaHeader {
    uint32_t frame_count;
    float duration_s;
    uint32_t bone_count;
    uint32_t names_offset;
    uint32_t parents_offset;
    uint32_t data_offset;
    uint32_t frame_bytes;
};

static_assert(sizeof(StoredPose) == 28 && sizeof(StoredBone) == 108 && sizeof(StoredVertex) == 68);

Cursor open(ByteSpan bytes, const std::string& name, std::string_view magic, std::string_view kind) {
    if (!as_text(bytes).starts_with(magic)) fail("{}: not a Supreme Commander {}", name, kind);
    Cursor cursor(bytes, name);
    const uint32_t version = cursor.read<uvec2>("the version").y;
    if (version != file_version) fail("{}: it has version {}; only {} is read", name, version, file_version);
    return cursor;
}

std::vector<Node> read_bones(Cursor& cursor, const std::vector<StoredBone>& stored) {
    std::vector<Node> bones;
    for (const StoredBone& bone : stored) {
        if (bone.parent < -1 || bone.parent >= int(bones.size()))
            fail("{}: bone {} does not come after its parent, {}", cursor.name(), bones.size(), bone.parent);
        cursor.seek(bone.name_offset, "a bone's name");
        bones.push_back({.name = cursor.read_string("a bone's name"),
                         .parent = bone.parent,
                         .rest = {bone.rest.position, unit_rotation(bone.rest.xyzw())}});
    }
    return bones;
}

} // namespace

ScmMesh read_scm(ByteSpan bytes, const std::string& name) {
    Cursor cursor = open(bytes, name, "MODL", "mesh");
    const auto header = cursor.read<ScmHeader>("the header");
    if (header.bone_count == 0 || header.bone_count > content::max_joints)
        fail("{}: it has {} bones; expected 1 to {}", name, header.bone_count, content::max_joints);
    cursor.seek(header.bones_offset, "the bones");
    const std::vector stored_bones = cursor.read_array<StoredBone>(header.bone_count, "the bones");
    ScmMesh result{read_bones(cursor, stored_bones)};

    // Some meshes lie on their side until they are skinned, so the rest pose is not the identity.
    std::vector<mat4> posed = rest_matrices(result.bones);
    for (size_t i = 0; i < posed.size(); ++i) posed[i] *= stored_bones[i].bone_from_mesh;

    GeometryBudget(name).spend(header.vertex_count, header.index_count / 3);
    cursor.seek(header.vertices_offset, "the vertices");
    for (const StoredVertex& vertex : cursor.read_array<StoredVertex>(header.vertex_count, "the vertices")) {
        const uint8_t bone = vertex.bones.x;
        if (bone >= posed.size()) fail("{}: a vertex follows bone {} of {}", name, bone, posed.size());
        result.mesh.vertices.push_back({.position = posed[bone] * vec4(vertex.position, 1),
                                        .normal = mat3(posed[bone]) * vertex.normal,
                                        .uv = vertex.uvs[0],
                                        .joints = u8vec4(bone)});
    }
    cursor.seek(header.indices_offset, "the triangles");
    for (const uint16_t index : cursor.read_array<uint16_t>(header.index_count / 3 * 3, "the triangles")) {
        if (index >= header.vertex_count) fail("{}: a triangle uses vertex {} of {}", name, index, header.vertex_count);
        result.mesh.indices.push_back(index);
    }
    return result;
}

Animation read_sca(ByteSpan bytes, const std::string& name, const BoneNames& bones) {
    Cursor cursor = open(bytes, name, "ANIM", "animation");
    const auto header = cursor.read<ScaHeader>("the header");
    if (header.frame_count == 0) return {};

    Animation animation;
    std::vector<size_t> columns;
    cursor.seek(header.names_offset, "the bones' names");
    for (size_t column = 0; column < header.bone_count; ++column) {
        const auto bone = bones.find(lower_case(cursor.read_string("a bone's name")));
        if (bone == bones.end()) continue;
        columns.push_back(column);
        animation.channels.push_back({bone->second, Channel::Target::Translation});
        animation.channels.push_back({bone->second, Channel::Target::Rotation});
    }
    cursor.seek(header.data_offset, "the frames");
    cursor.read<StoredPose>("the root's motion");
    for (uint32_t frame = 0; frame < header.frame_count; ++frame) {
        // Many files store zero as every frame's time, so frames are spaced evenly instead.
        cursor.take(8, "a frame's time");
        const float time_s = header.duration_s * (float(frame) / float(std::max(header.frame_count - 1, 1u)));
        const std::vector poses = cursor.read_array<StoredPose>(header.bone_count, "a frame's poses");
        for (size_t i = 0; i < columns.size(); ++i) {
            animation.channels[2 * i].values.emplace_back(poses[columns[i]].position, 0);
            animation.channels[2 * i + 1].values.push_back(poses[columns[i]].xyzw());
        }
        for (Channel& channel : animation.channels) channel.times_s.push_back(time_s);
    }
    return animation;
}

} // namespace hg::formats
