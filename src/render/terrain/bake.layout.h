#ifndef HG_RENDER_TERRAIN_BAKE_LAYOUT_H
#define HG_RENDER_TERRAIN_BAKE_LAYOUT_H

#include "render/common/terrain.layout.h"

BEGIN_SHARED

// As content::LayerBlend.
const uint blend_cover = 0;
const uint blend_height = 1;
const uint blend_alpha = 2;
const uint blend_detail = 3;

/// Decals are listed for each square of this many texels.
const int decal_bin_size = 32;
const int decal_bins = page_size / decal_bin_size;

/// A picture over one page. Texel t of the page lies at `whole + start + t · step`, in repeats of the picture; the
/// whole part is kept apart, so that the far corner of a large map is as exact as its origin.
struct PagePicture {
    ivec2 whole;
    vec2 start;
    vec2 step;
    Texture picture;
    float lod;
};

struct PageLayer {
    PagePicture albedo;
    PagePicture normal;
    vec3 tint;
    uint blend;
    float specular;
    float glow;
    uint is_scattered;
    Texture weights;
    float weights_lod;
    float repeats_per_m;
};
SHARED_ARRAY(PageLayers, PageLayer);

/// Texel t of the page lies at `start + t.x · across + t.y · down`, from 0 to 1 over the decal.
struct PageDecal {
    vec2 start;
    vec2 across;
    vec2 down;
    vec2 repeats;
    vec4 tint;
    vec2 feather; ///< At least a texel.
    Texture albedo;
    Texture normal;
    float albedo_lod;
    float normal_lod;
    float glow;
    uint is_stain;
};
SHARED_ARRAY(PageDecals, PageDecal);

struct MapPicture {
    Texture picture;
    float lod;
};

struct BakeParams {
    PageLayers layers;
    Uints material_map;
    PageDecals decals;
    Uints decal_bins;  ///< Where each bin's indices start and the last one's end, then the indices.
    PagePicture cells; ///< The heights; a "repeat" is one cell.
    PagePicture grain; ///< A lattice of about a life-size metre, for noise.
    ivec2 cell_count;
    float cell_m;
    int material_side;
    uint layer_count;
    uint half_range_weights;
    MapPicture picture;
    MapPicture tint;
    MapPicture grit;
    MapPicture specular;
    MapPicture emission;
    StorageImage albedo; ///< Pages lie one below the other in both.
    StorageImage relief;
    int first_row;
    uint mixes_as_game;
    vec2 shine_from_alpha; ///< As the game mixes, a layer's specular is x + y · alpha.
    uint has_grain;        ///< Whether anything on the page needs noise.
    Apron apron;
    uint has_trees; ///< Whether woods are painted in the apron, and scrub on cliffs.
    float sea_level_m;
};

struct StorePagesParams {
    Uints albedo_texels; ///< Of this level: BC7 blocks or sRGB texels, page after page.
    Texture albedo;
    Texture relief;
    StorageImage normal_pages;
    int level;
    uint slots[8];
};

END_SHARED

#endif
