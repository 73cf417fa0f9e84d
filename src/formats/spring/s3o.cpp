#include "formats/spring/s3o.h"

#include "content/mesh_repair.h"
#include "core/cursor.h"
#include "core/error.h"
#include "formats/game_pictures.h"
#include "formats/model_pictures.h"
#include "formats/nodes/node_tree.h"
#include "formats/spring/smf.h"

#include <algorithm>

namespace hg::formats {
namespace {

using content::SharedImage;

struct Header {
    std::array<char, 12> magic;
    uint32_t version;
    std::array<float, 5> sphere_and_height;
    uint32_t root_offset;
    uint32_t collision_offset;
    std::array<uint32_t, 2> texture_offsets;
};

struct Range {
    uint32_t count;
    uint32_t offset;
};

enum class Primitive : uint32_t { Triangles, Strips, Quads };

struct Piece {
    uint32_t name_offset;
    Range children;
    Range vertices;
    uint32_t vertex_type;
    Primitive primitive;
    Range indices;
    uint32_t collision_offset;
    vec3 origin;
};

struct StoredVertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

static_assert(sizeof(Header) == 52 && sizeof(Piece) == 52 && sizeof(StoredVertex) == 32);

/// The offset of an empty range may point anywhere.
template <typename T> std::vector<T> read_range(Cursor& cursor, Range range, std::string_view what) {
    if (range.count == 0) return {};
    cursor.seek(range.offset, what);
    return cursor.read_array<T>(range.count, what);
}

std::string read_name(Cursor& cursor, uint32_t offset, std::string_view what) {
    if (offset == 0) return {};
    cursor.seek(offset, what);
    return cursor.read_string(what);
}

std::vector<uint32_t> triangulate(std::vector<uint32_t> stored, Primitive primitive) {
    if (primitive == Primitive::Triangles) {
        stored.resize(stored.size() / 3 * 3);
        return stored;
    }
    std::vector<uint32_t> indices;
    const auto add = [&](size_t a, size_t b, size_t c) {
        indices.insert(indices.end(), {stored[a], stored[b], stored[c]});
    };
    for (size_t i = 0, run = 0; i < stored.size(); ++i) {
        if (primitive == Primitive::Strips) {
            run = stored[i] == UINT32_MAX ? 0 : run + 1;
            if (run >= 3) add(i - 1 - run % 2, i - 2 + run % 2, i);
        } else if (i % 4 == 3) {
            add(i - 3, i - 2, i - 1);
            add(i - 3, i - 1, i);
        }
    }
    return indices;
}

content::Mesh read_mesh(Cursor& cursor, const Piece& piece, GeometryBudget& budget) {
    if (piece.indices.count < 3) return {};
    if (piece.primitive > Primitive::Quads) cursor.expected("a piece of triangles, strips or quads");
    content::Mesh mesh;
    mesh.indices = triangulate(read_range<uint32_t>(cursor, piece.indices, "a piece's indices"), piece.primitive);
    const std::vector vertices = read_range<StoredVertex>(cursor, piece.vertices, "a piece's vertices");
    budget.spend(vertices.size(), mesh.indices.size() / 3);
    for (const uint32_t index : mesh.indices)
        if (index >= vertices.size())
            fail("{}: a triangle uses vertex {} of {}", cursor.name(), index, vertices.size());
    for (const StoredVertex& vertex : vertices) mesh.vertices.push_back({vertex.position, vertex.normal, vertex.uv});
    content::repair_mesh(mesh);
    return mesh;
}

/// Breadth first. The limit on joints also ends a cycle.
void read_pieces(Cursor& cursor, uint32_t root_offset, NodeTree& tree) {
    GeometryBudget budget(tree.file);
    std::vector<std::pair<uint32_t, int>> queue = {{root_offset, -1}};
    for (int i = 0; i < int(queue.size()); ++i) {
        const auto [offset, parent] = queue[i];
        const Piece piece = read_range<Piece>(cursor, {1, offset}, "a piece")[0];
        for (const uint32_t child : read_range<uint32_t>(cursor, piece.children, "a piece's children"))
            queue.emplace_back(child, i);
        if (queue.size() > content::max_joints)
            fail("{}: it has more than {} pieces, or one contains itself", tree.file, content::max_joints);
        tree.nodes.push_back({.name = read_name(cursor, piece.name_offset, "a piece's name"),
                              .parent = parent,
                              .rest = {.translation = piece.origin},
                              .shape = i,
                              .is_joint = queue.size() > 1});
        tree.shapes.push_back({.meshes = {read_mesh(cursor, piece, budget)}});
    }
}

/// A faction's atlas has a few holes that most of its models never show, and cutting out is slower to draw.
/// Tests the box around each triangle's uvs, and says yes once that has cost more than a few passes over the picture.
bool covers_holes(const std::vector<Shape>& shapes, const content::Image& atlas) {
    double texels_left = 8.0 * double(atlas.values.size());
    for (const Shape& shape : shapes) {
        const content::Mesh& mesh = shape.meshes[0];
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            Box box;
            for (size_t i = first; i < first + 3; ++i) box.add(vec3(mesh.vertices[mesh.indices[i]].uv, 0));
            const vec2 extent = vec2(box.size()) * vec2(atlas.size) + 2.0f;
            texels_left -= double(extent.x) * extent.y;
            if (texels_left < 0) return true;
            const ivec2 low(glm::fract(vec2(box.low)) * vec2(atlas.size));
            for (int y = low.y; y < low.y + int(extent.y); ++y)
                for (int x = low.x; x < low.x + int(extent.x); ++x)
                    if (atlas.at(x % atlas.size.x, y % atlas.size.y).a < 128) return true;
        }
    }
    return false;
}

/// The first picture holds colour and team share; the second glow, shine and, in alpha, opacity.
content::Material read_material(ModelSource& source, const std::array<std::string, 2>& names,
                                const std::vector<Shape>& shapes) {
    std::array<SharedImage, 2> pictures;
    std::string key;
    for (size_t i = 0; i < 2; ++i) {
        if (names[i].empty()) continue;
        const std::string reference = "unittextures/" + names[i];
        pictures[i] = source.image(reference);
        if (pictures[i]) key += fmt::format(" {}:{}", i, *source.find(reference));
    }
    content::Material material{.name = names[0], .roughness = 0.5f};
    if (!pictures[0]) material.albedo_factor = neutral_albedo;
    if (key.empty()) return material;

    const auto derive = [&](const char* role, auto texel) {
        return source.assets().derived_image(role + key, [&] {
            return combine(as_spring_loads(pictures[0], names[0]), as_spring_loads(pictures[1], names[1]), texel);
        });
    };
    material.albedo =
        derive("s3o albedo", [](u8vec4 first, u8vec4 second) { return u8vec4(glm::u8vec3(first), second.a); });
    const SharedImage mask = derive("s3o mask", [&](u8vec4 first, u8vec4 second) {
        if (!pictures[1]) second = u8vec4(0);
        return u8vec4(second.g, second.g, second.r, pictures[0] ? first.a : 0);
    });
    set_mask(material, mask);
    if (!has_holes(material.albedo) || !covers_holes(shapes, *material.albedo)) return material;

    // The format does not mark plants. They are what is cut out and has no team colour.
    material.alpha_mode = content::AlphaMode::CutOut;
    material.foliage = std::ranges::all_of(mask->values, [](u8vec4 texel) { return texel.a < 128; });
    material.double_sided = material.foliage;
    return material;
}

} // namespace

content::Model read_s3o(ModelSource& source) {
    Cursor cursor(source.bytes(), source.name());
    const auto header = cursor.read<Header>("the header of a Spring model");
    if (std::string_view(header.magic.data(), 11) != "Spring unit") fail("{}: not a Spring model", source.name());

    NodeTree tree{.file = source.name(), .metres_per_unit = metres_per_elmo};
    read_pieces(cursor, header.root_offset, tree);
    if (tree.nodes.size() == 1) tree.turrets.emplace();
    const std::array textures = {read_name(cursor, header.texture_offsets[0], "a texture's name"),
                                 read_name(cursor, header.texture_offsets[1], "a texture's name")};
    tree.materials = {read_material(source, textures, tree.shapes)};
    size_t corners = 0;
    for (const Shape& shape : tree.shapes) corners += shape.meshes[0].indices.size();
    FileInfo info{.format = "s3o", .triangles = int(corners / 3), .joints = int(tree.nodes.size())};

    content::Model model = build_model(std::move(tree));
    model.info = std::move(info);
    return model;
}

} // namespace hg::formats
