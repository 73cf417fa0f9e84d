#pragma once

#include "api/import/document/origin.h"
#include "formats/assets.h"
#include "formats/scene/scene_file.h"

#include <set>

namespace hg::document {

struct ModelArt {
    Model model;
    float scale = 1;
    std::vector<std::filesystem::path> companions; ///< What its file refers to.
};

struct DecalArt {
    content::DecalKind kind;
    std::optional<vec2> repeats_per_m; ///< If absent, the picture is stretched over the decal.
    vec2 feather{0};
    vec4 tint{1};

    vec2 repeats(Vec2 size_m) const { return repeats_per_m ? *repeats_per_m * vec2(size_m.x, size_m.y) : vec2(1); }
};

/// Finds, reads or generates a document's assets, each once. A name that means nothing throws Error, which lists those
/// that do; a file or a game's asset that is not there gets a stand-in, and is listed as missing.
class Library {
public:
    Library(std::shared_ptr<const Origin> origin, ImportOptions options);

    /// Works on all cores, which asking for them one by one does not.
    void prepare(std::span<const GroundLayer> layers, std::span<const Asset> models);

    content::Layer layer(const GroundLayer& look); ///< Without weights.
    content::Layer ground(std::string_view name);  ///< Generated; for a game's path, its stand-in.
    const ModelArt& model(const Asset& asset);
    const DecalArt& decal(const Asset& asset);
    const EffectDesc& effect(const Asset& asset);

    std::vector<std::string> names(Item::Kind kind) const;
    std::vector<std::string> texture_names() const;
    const formats::PictureFiles& picture_files() const { return picture_files_; }
    std::vector<std::string> missing();

private:
    content::SharedImage picture(const std::filesystem::path& file);
    content::SharedImage game_picture(const std::string& name);
    ModelArt make_model(const Asset& asset) const;
    DecalArt make_decal(const Asset& asset);

    std::shared_ptr<const Origin> origin_;
    ImportOptions options_;
    std::optional<formats::Assets> game_assets_;
    formats::PictureFiles picture_files_;
    std::map<std::filesystem::path, content::SharedImage> pictures_;
    std::map<std::string, content::Layer, std::less<>> grounds_;
    std::map<Asset, ModelArt> models_;
    std::map<Asset, DecalArt> decals_;
    std::map<Asset, EffectDesc> effects_;
    std::set<std::string> missing_;
};

/// The nearest generated one to what any name suggests.
std::string generated_model_name(std::string_view name, uint32_t variant);
std::string generated_texture_name(std::string_view name);

/// The blueprint of Supreme Commander's own that is most like a generated model; empty if it has none.
std::string_view stock_blueprint(std::string_view model_name);

/// Such as "/env/evergreen/layers/grass.dds".
inline bool is_game_path(std::string_view name) {
    return name.starts_with('/');
}

} // namespace hg::document
