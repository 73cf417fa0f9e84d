#pragma once

#include "api/import/document/state.h"
#include "formats/supcom/scmap.h"

namespace hg::document {

/// A Supreme Commander map in the making. It starts as the document's origin if that is one, and else as a blank map;
/// each step then changes only what the document has changed.
struct SupcomExport {
    SupcomExport(Document::State& document, std::string folder_name);

    void convert_heights();
    void convert_water();
    void convert_layers();
    void convert_props();
    void convert_decals();

    vec2 to_cells(MapPoint point) const { return to_glm(point) / cell_m; }

    /// In cells: the height of the exported ground, and how far it lies above the origin's.
    float height(vec2 cells) const;
    float rise(vec2 cells) const;

    /// Adds a texture to the map's folder, once for each content, and returns its path in the game.
    std::string add_texture(std::string_view subfolder, std::string_view name, const content::Image& image);

    Document::State& state;
    const Origin& origin;
    const bool is_native; ///< The origin is a .scmap.
    const std::string folder;
    formats::MapCopy copy;
    formats::Scmap map;
    double cell_m = 20;
    float lift_m = 0; ///< Added to every height, since none can be negative.

    bool has_new_heights = false, has_new_water = false, has_new_look = false;
    MapExport report;
};

} // namespace hg::document
