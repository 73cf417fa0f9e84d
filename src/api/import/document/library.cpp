#include "api/import/document/library.h"

#include "core/jobs.h"
#include "core/text.h"
#include "formats/images/images.h"
#include "formats/map_package.h"
#include "formats/model_file.h"
#include "procgen/decals.h"
#include "procgen/names.h"
#include "procgen/woods.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace hg::document {
namespace fs = std::filesystem;
namespace {

using procgen::Ground, procgen::Species;

// Scene files hold these names, so none may change.

struct GroundName {
    std::string_view name;
    Ground ground;
};
constexpr GroundName ground_names[] = {
    {"grass", Ground::Grass},
    {"dry grass", Ground::DryGrass},
    {"forest floor", Ground::ForestFloor},
    {"dirt", Ground::Dirt},
    {"cracked mud", Ground::CrackedMud},
    {"sand", Ground::Sand},
    {"gravel", Ground::Gravel},
    {"rock", Ground::Rock},
    {"cliff", Ground::Cliff},
    {"snow", Ground::Snow},
    {"ice", Ground::Ice},
    {"lava", Ground::Lava},
    {"paving", Ground::Paving},
};

struct SpeciesName {
    std::string_view name;
    Species species;
    std::string_view blueprint;
};
constexpr SpeciesName species_names[] = {
    {"pine", Species::Pine, "/env/evergreen/props/trees/pine06_prop.bp"},
    {"broadleaf", Species::Broadleaf, "/env/evergreen/props/trees/oak01_s1_prop.bp"},
    {"birch", Species::Birch, "/env/evergreen/props/trees/brch01_prop.bp"},
    {"palm", Species::Palm, "/env/tropical/props/trees/palm02_s3_prop.bp"},
    {"dead tree", Species::DeadTree, "/env/lava/props/trees/dead01_s2_prop.bp"},
    {"bush", Species::Bush, "/env/swamp/props/bush/sw_bush01_prop.bp"},
    {"fern", Species::Fern, "/env/swamp/props/bush/sw_fern01_prop.bp"},
    {"cactus", Species::Cactus, ""},
    {"rocks", Species::Rocks, "/env/evergreen/props/rocks/rock01_prop.bp"},
    {"boulder", Species::Boulder, "/env/desert/props/rocks/des_boulder02_prop.bp"},
    {"ice", Species::Ice, ""},
    {"log", Species::Log, "/env/evergreen/props/logs/log01_prop.bp"},
    {"wreck", Species::Wreck, ""},
    {"vent", Species::Vent, ""},
};

constexpr std::array<std::string_view, 7> colored_decals{"dirt",   "moss",   "gravel", "rock",
                                                         "paving", "scorch", "tracks"};
constexpr std::array<std::string_view, 3> relief_decals{"crater", "erosion", "dunes"};

/// Those that play in one place.
constexpr std::array<std::string_view, 6> placed_effects{"fire",   "chimney_smoke", "dust",
                                                         "splash", "explosion",     "shield"};

std::string variant_name(std::string_view name, uint32_t variant) {
    return variant == 0 ? std::string(name) : fmt::format("{} {}", name, variant + 1);
}

std::optional<std::pair<const SpeciesName*, uint32_t>> find_species(std::string_view name) {
    const std::string wanted = lower_case(trimmed(name));
    for (const SpeciesName& entry : species_names)
        for (uint32_t variant = 0; variant < procgen::woodland_variants; ++variant)
            if (variant_name(entry.name, variant) == wanted) return {{&entry, variant}};
    return {};
}

Ground find_ground(std::string_view name) {
    if (is_game_path(name)) return procgen::ground_named(name).value_or(Ground::Dirt);
    const auto* found = std::ranges::find(ground_names, lower_case(trimmed(name)), &GroundName::name);
    if (found != std::end(ground_names)) return found->ground;
    std::vector<std::string_view> names;
    std::ranges::transform(ground_names, std::back_inserter(names), &GroundName::name);
    fail("there is no texture {:?}: use a file, a game's path, or one of {}", name, fmt::join(names, ", "));
}

std::string_view name_of(Ground ground) {
    const auto* found = std::ranges::find(ground_names, ground, &GroundName::ground);
    return found == std::end(ground_names) ? "dirt" : found->name;
}

DecalArt art_of(const content::DecalKind& kind, const content::Decal& example) {
    DecalArt art{kind, std::nullopt, example.feather, example.tint};
    if (example.repeats != vec2(1))
        art.repeats_per_m = example.repeats / vec2(glm::length(example.u_axis_m), glm::length(example.v_axis_m));
    return art;
}

/// The stand-in that a map's missing decal of that name would get on bare earth.
DecalArt generate_decal(const std::string& name, float detail_scale) {
    const bool is_relief = std::ranges::count(relief_decals, name) > 0;
    content::Map map{.terrain = {content::Grid<float>({2, 2}), 1000},
                     .detail_scale = detail_scale,
                     .decal_kinds = {{.name = name, .missing = true, .changes_normal = is_relief}},
                     .decals = {{}}};
    procgen::replace_missing_decals(map, procgen::make_ground_layers(procgen::grounds_for_decals(map), detail_scale),
                                    content::Grid<vec3>({1, 1}, procgen::ground_color(Ground::Dirt)));
    return art_of(map.decal_kinds[0], map.decals[0]);
}

bool is_absent(const fs::path& file) {
    std::error_code ignored;
    return !file.empty() && !fs::exists(file, ignored);
}

} // namespace

std::string generated_model_name(std::string_view name, uint32_t variant) {
    const auto exact = find_species(name);
    const auto* alike = std::ranges::find(species_names, procgen::species_named(name), &SpeciesName::species);
    const std::string_view species = exact                              ? exact->first->name
                                     : alike == std::end(species_names) ? "rocks"
                                                                        : alike->name;
    return variant_name(species, variant % procgen::woodland_variants);
}

std::string generated_texture_name(std::string_view name) {
    return std::string(name_of(procgen::ground_named(name).value_or(Ground::Dirt)));
}

std::string_view stock_blueprint(std::string_view model_name) {
    const auto found = find_species(model_name);
    return found ? found->first->blueprint : "";
}

Library::Library(std::shared_ptr<const Origin> origin, ImportOptions options)
    : origin_(std::move(origin)), options_(std::move(options)) {
    if (origin_->is_game_map()) return;
    for (content::Layer layer : origin_->map.layers) {
        const bool is_as_generated = layer.scattered && layer.name == generated_texture_name(layer.name);
        layer.weights = {};
        if (is_as_generated) grounds_.emplace(layer.name, layer);
    }
}

void Library::prepare(std::span<const GroundLayer> layers, std::span<const Asset> models) {
    std::vector<Ground> grounds;
    for (const GroundLayer& look : layers) {
        const auto* known = std::ranges::find(ground_names, look.texture.name, &GroundName::name);
        if (known != std::end(ground_names) && !grounds_.contains(known->name)) grounds.push_back(known->ground);
    }
    const std::vector<content::Layer> painted = procgen::make_ground_layers(grounds, origin_->map.detail_scale);
    for (size_t i = 0; i < grounds.size(); ++i) grounds_.emplace(name_of(grounds[i]), painted[i]);

    std::vector<std::optional<ModelArt>> made(models.size());
    parallel_for(models.size(), [&](size_t i) { made[i] = make_model(models[i]); });
    for (size_t i = 0; i < models.size(); ++i)
        if (const std::optional<ModelArt>& art = made[i]) models_.emplace(models[i], *art);
}

content::SharedImage Library::picture(const fs::path& file) {
    if (file.empty()) return nullptr;
    if (const auto found = pictures_.find(file); found != pictures_.end()) return found->second;
    const auto bytes = std::make_shared<const Bytes>(read_file(file));
    const auto image = std::make_shared<const content::Image>(formats::decode_image(*bytes, file.string()));
    picture_files_[file] = bytes;
    return pictures_[file] = image;
}

content::SharedImage Library::game_picture(const std::string& name) {
    if (const auto found = pictures_.find(name); found != pictures_.end()) return found->second;
    if (!game_assets_) {
        formats::Assets assets;
        for (const fs::path& folder : options_.game_folders) assets.mount_game(folder);
        game_assets_ = std::move(assets);
    }
    const bool is_own = lower_case(name).starts_with("/maps/");
    const std::string own = is_own ? origin_->copy.find(name.substr(name.find('/', 6) + 1)) : "";
    const content::SharedImage image =
        own.empty() ? game_assets_->image(name)
                    : std::make_shared<const content::Image>(formats::decode_image(origin_->copy.files.at(own), own));
    if (!image) missing_.insert(name);
    return pictures_[name] = image;
}

content::Layer Library::ground(std::string_view name) {
    const std::array kind{find_ground(name)};
    const std::string_view key = name_of(kind[0]);
    if (!grounds_.contains(key)) grounds_.emplace(key, procgen::make_ground_layers(kind, origin_->map.detail_scale)[0]);
    return grounds_.find(key)->second;
}

content::Layer Library::layer(const GroundLayer& look) {
    const Asset& texture = look.texture;
    content::Layer layer{.albedo = texture.file.empty() && is_game_path(texture.name) ? game_picture(texture.name)
                                                                                      : picture(texture.file)};
    if (!layer.albedo) layer = ground(texture.name);
    if (!look.normal.empty()) layer.normal = picture(look.normal);
    layer.name = texture.file.empty() ? texture.name : texture.file.filename().string();
    layer.albedo_repeat_m = layer.normal_repeat_m = vec2(look.repeat_m);
    layer.tint = {look.tint.r, look.tint.g, look.tint.b};
    return layer;
}

ModelArt Library::make_model(const Asset& asset) const {
    const content::Map& map = origin_->map;
    if (!asset.file.empty() && !is_absent(asset.file)) {
        std::vector<fs::path> companions;
        const Model model(formats::read_model(asset.file, options_.game_folders, {}, &companions));
        const bool has_game_scale = model.info().format == "scm" || model.info().format == "s3o";
        return {model, has_game_scale ? 1 : map.detail_scale, companions};
    }
    const auto kind = std::ranges::find(map.prop_kinds, asset.name, &content::PropKind::name);
    if (origin_->is_game_map() && kind != map.prop_kinds.end() && kind->model) return {Model(kind->model), kind->scale};

    const auto found = find_species(asset.file.empty() ? asset.name : generated_model_name(asset.file.string(), 0));
    if (!found) {
        std::vector<std::string_view> names;
        std::ranges::transform(species_names, std::back_inserter(names), &SpeciesName::name);
        fail("there is no model {:?}: use a file, one of the map's, or one of {}", asset.name, fmt::join(names, ", "));
    }
    return {Model(procgen::make_prop(procgen::woodland_recipe(found->first->species, found->second))),
            map.detail_scale};
}

const ModelArt& Library::model(const Asset& asset) {
    if (!models_.contains(asset)) models_.emplace(asset, make_model(asset));
    if (is_absent(asset.file)) missing_.insert(asset.file.string());
    return models_.at(asset);
}

DecalArt Library::make_decal(const Asset& asset) {
    if (!asset.file.empty()) return {{.name = asset.file.filename().string(), .albedo = picture(asset.file)}};
    const content::Map& map = origin_->map;
    for (const std::optional<content::Decal>& decal : origin_->decals)
        if (decal && map.decal_kinds[decal->kind].name == asset.name)
            return art_of(map.decal_kinds[decal->kind], *decal);

    const std::string name = lower_case(trimmed(asset.name));
    if (std::ranges::count(colored_decals, name) + std::ranges::count(relief_decals, name) > 0)
        return generate_decal(name, map.detail_scale);

    // The map has it, but it shows only where the game is installed.
    if (std::ranges::count(map.decal_kinds, asset.name, &content::DecalKind::name) > 0)
        return {.kind = {.name = asset.name}, .tint = vec4(0)};
    fail("there is no decal {:?}: use a file, one of the map's, or one of {}, {}", asset.name,
         fmt::join(colored_decals, ", "), fmt::join(relief_decals, ", "));
}

const DecalArt& Library::decal(const Asset& asset) {
    if (!decals_.contains(asset)) decals_.emplace(asset, make_decal(asset));
    return decals_.at(asset);
}

const EffectDesc& Library::effect(const Asset& asset) {
    if (const auto found = effects_.find(asset); found != effects_.end()) return found->second;
    EffectDesc effect;
    if (is_absent(asset.file))
        missing_.insert(asset.file.string());
    else
        effect = asset.file.empty() ? built_in_effect(lower_case(trimmed(asset.name))) : load_effect(asset.file);
    effect.loops = true;
    return effects_[asset] = effect;
}

std::vector<std::string> Library::names(Item::Kind kind) const {
    std::vector<std::string> names;
    std::set<std::string> own;
    const content::Map& map = origin_->map;
    if (kind == Item::Kind::Prop) {
        for (const SpeciesName& entry : species_names) names.emplace_back(entry.name);
        for (const content::PropKind& prop : map.prop_kinds)
            if (origin_->is_game_map()) own.insert(prop.name);
    } else if (kind == Item::Kind::Decal || kind == Item::Kind::Road) {
        names.assign(colored_decals.begin(), colored_decals.end());
        names.insert(names.end(), relief_decals.begin(), relief_decals.end());
        for (const std::optional<content::Decal>& decal : origin_->decals)
            if (decal) own.insert(map.decal_kinds[decal->kind].name);
    } else if (kind == Item::Kind::Effect) {
        names.assign(placed_effects.begin(), placed_effects.end());
    }
    names.insert(names.end(), own.begin(), own.end());
    return names;
}

std::vector<std::string> Library::texture_names() const {
    std::vector<std::string> names;
    for (const GroundName& entry : ground_names) names.emplace_back(entry.name);
    for (const content::Layer& layer : origin_->map.layers)
        if (is_game_path(layer.name) && std::ranges::count(names, layer.name) == 0) names.push_back(layer.name);
    return names;
}

std::vector<std::string> Library::missing() {
    missing_.insert(origin_->map.info.missing_assets.begin(), origin_->map.info.missing_assets.end());
    return {missing_.begin(), missing_.end()};
}

} // namespace hg::document
