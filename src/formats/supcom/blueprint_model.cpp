#include "formats/supcom/blueprint_model.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/lua/literal_parser.h"
#include "formats/nodes/node_names.h"
#include "formats/supcom/mesh_material.h"
#include "formats/supcom/scm.h"

#include <algorithm>

namespace hg::formats {
namespace {

constexpr float metres_per_cell = 20;

std::string stem_of(std::string_view name) {
    return std::filesystem::path(name).stem().string();
}

struct Blueprint {
    std::string id; ///< What the default names of its files start with.
    LuaValue table; ///< Nil for a mesh that has no blueprint.
    bool is_prop = false;

    const LuaValue& level(size_t number) const { return table["Display"]["Mesh"]["LODs"][int(number) + 1]; }

    std::string mesh_name(size_t number) const {
        const std::string& stated = level(number)["MeshName"].text();
        return stated.empty() ? fmt::format("{}_lod{}.scm", id, number) : stated;
    }
};

Blueprint parse_blueprint(ByteSpan bytes, const std::string& name) {
    const LuaValue file = parse_lua_literals(bytes, name);
    const std::string stem = lower_case(stem_of(name));
    Blueprint blueprint{.id = stem.substr(0, stem.rfind('_'))};
    for (const char* kind : {"UnitBlueprint", "PropBlueprint", "ProjectileBlueprint"})
        if (file[kind].is_table()) blueprint.table = file[kind];
    blueprint.is_prop = file["PropBlueprint"].is_table();
    return blueprint;
}

/// Meshes that follow the default names count as levels where the blueprint lists none.
size_t level_count(const ModelSource& source, const Blueprint& blueprint) {
    const bool is_listed = blueprint.level(0).is_table();
    size_t count = 1;
    while (count < max_artist_levels &&
           (is_listed ? blueprint.level(count).is_table() : source.find(blueprint.mesh_name(count)).has_value()))
        ++count;
    return count;
}

std::optional<size_t> level_of_source(const ModelSource& source, const Blueprint& blueprint) {
    for (size_t level = 0, count = level_count(source, blueprint); level < count; ++level)
        if (source.find(blueprint.mesh_name(level)) == source.asset_name()) return level;
    return std::nullopt;
}

/// The blueprint that is named after the mesh, or else the first in the folder that uses it.
Blueprint blueprint_of_mesh(const ModelSource& source) {
    const Assets& assets = source.assets();
    const auto parse = [&](const std::string& name) {
        return parse_blueprint(*assets.read(name), assets.describe(name));
    };
    const std::string stem = stem_of(source.asset_name());
    const std::string id = detail_in_name(stem).value_or(Detail{stem}).group;
    for (const char* ending : {"_unit.bp", "_prop.bp"})
        if (const std::optional<std::string> name = source.find(id + ending)) return parse(*name);
    for (const std::string& name : assets.list(folder_of(source.asset_name()))) {
        if (!name.ends_with(".bp") || lower_case(as_text(*assets.read(name))).find(stem) == std::string::npos) continue;
        if (Blueprint blueprint = parse(name); level_of_source(source, blueprint)) return blueprint;
    }
    return {.id = id};
}

class Assembler {
public:
    Assembler(ModelSource& source, const Blueprint& blueprint) : source_(source), blueprint_(blueprint) {}

    /// `first` is drawn as the blueprint's level `number`, and is followed by the levels before `end`.
    content::Model assemble(ScmMesh first, size_t number, size_t end) {
        const std::string& description = blueprint_.table["Description"].text();
        FileInfo info{.format = "scm",
                      .name = without_loc_tag(description),
                      .triangles = int(first.mesh.indices.size() / 3),
                      .joints = int(first.bones.size())};
        tree_ = {.file = source_.name(), .nodes = first.bones, .metres_per_unit = metres_per_unit()};
        for (int i = 0; i < int(first.bones.size()); ++i) bones_.emplace(lower_case(first.bones[i].name), i);
        info.animations = add_animations();

        // The bones of a prop only mark where a group of trees breaks apart.
        const bool moves = !tree_.animations.empty() || (!blueprint_.is_prop && first.bones.size() > 1);
        if (moves) add_skin();
        if (!moves || blueprint_.table.is_table()) tree_.turrets = moves ? turrets(first) : Turrets();

        add_level(std::move(first.mesh), number);
        while (++number < end) add_coarser_level(number);
        content::Model model = build_model(std::move(tree_));
        model.info = std::move(info);
        return model;
    }

private:
    using Turrets = std::vector<content::Turret>;

    /// Without a blueprint a unit of the mesh counts as a metre, which is about the middle of the scales in use.
    float metres_per_unit() const {
        if (!blueprint_.table.is_table()) return 1;
        const float scale = blueprint_.table["Display"]["UniformScale"].number_or(1);
        if (!(scale > 0)) fail("{}: the blueprint's UniformScale is {}; it must be positive", source_.name(), scale);
        return scale * metres_per_cell;
    }

    int bone(std::string_view name) const {
        const auto found = bones_.find(lower_case(name));
        return name.empty() || found == bones_.end() ? -1 : found->second;
    }

    /// Returns the number of animations in the model's folder.
    int add_animations() {
        const Assets& assets = source_.assets();
        std::vector<std::string> names = assets.list(folder_of(source_.asset_name()));
        std::erase_if(names, [](const std::string& name) { return !name.ends_with(".sca"); });
        const auto count = int(names.size());

        // These may be borrowed from another folder. The walk comes first, as the clip to show.
        for (const char* field : {"AnimationOpen", "AnimationWalk"}) {
            const std::string& reference = blueprint_.table["Display"][field].text();
            const std::optional<std::string> found = source_.find(reference);
            if (found) {
                std::erase(names, *found);
                names.insert(names.begin(), *found);
            } else {
                source_.note_missing(reference);
            }
        }
        for (const std::string& name : names) {
            Animation animation = read_sca(*assets.read(name), assets.describe(name), bones_);
            animation.name = stem_of(name);
            if (animation.name.starts_with(blueprint_.id + "_")) animation.name.erase(0, blueprint_.id.size() + 1);
            if (!animation.channels.empty()) tree_.animations.push_back(std::move(animation));
        }
        return count;
    }

    void add_skin() {
        Skin& skin = tree_.skins.emplace_back();
        for (const mat4& rest : rest_matrices(tree_.nodes)) skin.push_back({int(skin.size()), glm::inverse(rest)});
    }

    /// Weapons that turn nothing visible, such as those that only play effects, are left out.
    Turrets turrets(const ScmMesh& first) const {
        std::vector<bool> is_visible(first.bones.size());
        for (const content::Vertex& vertex : first.mesh.vertices) is_visible[vertex.joints.x] = true;
        for (size_t i = first.bones.size(); i-- > 0;)
            if (is_visible[i] && first.bones[i].parent >= 0) is_visible[first.bones[i].parent] = true;

        Turrets turrets;
        std::set<std::pair<int, int>> seen;
        for (const LuaValue& weapon : blueprint_.table["Weapon"].items()) {
            const int yaw = bone(weapon["TurretBoneYaw"].text());
            const int pitch = bone(weapon["TurretBonePitch"].text());
            if (yaw >= 0 && is_visible[yaw] && seen.emplace(yaw, pitch).second)
                turrets.push_back({yaw, pitch == yaw ? -1 : pitch});
        }
        return turrets;
    }

    /// A level's picture is the one that it names, its own by the default name, or else level 0's.
    std::string picture(size_t number, const char* field, const char* ending, bool is_expected) const {
        if (const std::string& stated = blueprint_.level(number)[field].text(); !stated.empty()) return stated;
        if (number > 0) {
            const std::string own = fmt::format("{}_lod{}_{}.dds", blueprint_.id, number, ending);
            return source_.find(own) ? own : picture(0, field, ending, is_expected);
        }
        const std::string usual = fmt::format("{}_{}.dds", blueprint_.id, ending);
        return is_expected || source_.find(usual) ? usual : "";
    }

    uint32_t material(size_t number) {
        const auto shader = [&](size_t level) { return lower_case(blueprint_.level(level)["ShaderName"].text()); };
        const bool is_unit = blueprint_.table.is_table() && !blueprint_.is_prop;
        const MeshSurface surface{.albedo = picture(number, "AlbedoName", "albedo", true),
                                  .normals = picture(number, "NormalsName", "normalsTS", is_unit),
                                  .spec_team = picture(number, "SpecularName", "specteam", is_unit),
                                  .shader = shader(number).empty() ? shader(0) : shader(number),
                                  .is_prop = blueprint_.is_prop,
                                  .is_plant = shader(0).starts_with("undulating") ||
                                              blueprint_.table["ScriptClass"].text().starts_with("Tree"),
                                  .scrolls = blueprint_.level(number)["Scrolling"].is_true()};
        const std::string key = fmt::format("{}|{}|{}|{}|{}", surface.albedo, surface.normals, surface.spec_team,
                                            surface.cuts_out() ? "alpha" : surface.shader, surface.scrolls);
        const auto [found, is_new] = materials_.try_emplace(lower_case(key), tree_.materials.size());
        if (is_new) tree_.materials.push_back(read_mesh_material(source_, surface));
        return found->second;
    }

    void add_level(content::Mesh mesh, size_t number) {
        mesh.material = material(number);
        tree_.nodes.push_back({.shape = int(tree_.shapes.size()),
                               .skin = tree_.skins.empty() ? -1 : 0,
                               .detail = Detail{"levels", int(number)}});
        tree_.shapes.emplace_back().meshes.push_back(std::move(mesh));
    }

    /// A bone that the first level lacks moves with its parent.
    void add_coarser_level(size_t number) {
        const std::optional<std::string> name = source_.find(blueprint_.mesh_name(number));
        if (!name) return source_.note_missing(blueprint_.mesh_name(number));
        ScmMesh level = read_scm(*source_.assets().read(*name), source_.assets().describe(*name));
        std::vector<uint8_t> matches;
        for (const Node& own : level.bones) {
            const int match = bone(own.name);
            matches.push_back(match >= 0 ? match : own.parent >= 0 ? matches[own.parent] : 0);
        }
        for (content::Vertex& vertex : level.mesh.vertices) vertex.joints = u8vec4(matches[vertex.joints.x]);
        add_level(std::move(level.mesh), number);
    }

    ModelSource& source_;
    const Blueprint& blueprint_;
    NodeTree tree_;
    BoneNames bones_;
    std::map<std::string, uint32_t> materials_;
};

} // namespace

content::Model read_blueprint_model(ModelSource& source) {
    const Blueprint blueprint = parse_blueprint(source.bytes(), source.name());
    if (!blueprint.table.is_table()) fail("{}: it holds no UnitBlueprint or PropBlueprint", source.name());
    const std::string mesh = blueprint.mesh_name(0);
    const Bytes bytes = source.require(mesh);
    return Assembler(source, blueprint)
        .assemble(read_scm(bytes, source.assets().describe(*source.find(mesh))), 0, level_count(source, blueprint));
}

content::Model read_scm_model(ModelSource& source) {
    ScmMesh first = read_scm(source.bytes(), source.name());
    const Blueprint blueprint = blueprint_of_mesh(source);
    const std::optional<size_t> level = level_of_source(source, blueprint);
    return Assembler(source, blueprint)
        .assemble(std::move(first), level.value_or(0), level ? level_count(source, blueprint) : 0);
}

} // namespace hg::formats
