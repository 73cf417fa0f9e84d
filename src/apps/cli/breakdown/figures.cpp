// The pictures and the counts that go with each pass.
#include "apps/cli/breakdown/script.h"

namespace hg::cli {
namespace {

using Kind = Source::Kind;

Source output(const char* name, Paint paint = Paint::AsItIs) {
    return {Kind::Output, name, paint};
}

Source light(const char* name) {
    return output(name, Paint::Radiance);
}

/// A slider between the frame without something and the frame as it is.
Figure without(const char* pass, const char* setting, std::string_view caption) {
    return {pass, caption, {{Kind::SettingOff, setting}, {Kind::Frame}}, "Without", "With"};
}

// clang-format off
std::vector<Figure> list_figures() { return {
    {"water.fft", "One tile of the swell. Red and blue push the surface sideways, and green lifts it.",
     {output("water.fft/wave displacement", Paint::Channels)}},
    {"water.decode chop", "The chop, back from BC6H.", {output("water.decode chop/*", Paint::Channels)}},
    {"water.gradients", "Height and slopes of the swell, and of the chop.",
     {output("water.gradients/swell", Paint::Channels), output("water.gradients/chop", Paint::Channels)}},
    {"water.shore", "The state of the surf, and what shading takes from it: height in blue, foam in white, wet ground in brown.",
     {output("water.shore/shore flow", Paint::Channels), output("water.shore/shore", Paint::Surf)}},
    without("water.shore", "shore", "What the simulation adds to the coast."),

    {"terrain.bake pages", "What spans the map: its heights and, where it has them, a ground picture, a tint, and grit along the coast.",
     {output("inspect/heights"), output("inspect/ground picture"), output("inspect/tint"), output("inspect/grit")}},
    {"terrain.bake pages", "The first layers, each with its albedo, its normal map and its weights. A layer without weights covers everything.",
     {output("inspect/layers")}},
    {"terrain.bake pages", "Some kinds of decal. Those in lilac change only the normal.", {output("inspect/decals")}},
    {"terrain.bake pages", "Some of this frame's pages. Each has 256² texels, whether it spans a yard or a province.",
     {output("inspect/albedo pages")}},
    {"terrain.bake pages", "Their relief: the normal's two level components in red and green, and specular in blue.",
     {output("inspect/normal pages")}},
    {"terrain.bake pages", "Where the pages lie, one colour each. They grow with distance, so a texel stays about a pixel wide.",
     {output("inspect/main pages")}},
    without("terrain.bake pages", "decals", "Decals are part of the pages, so they cost nothing once baked."),
    {"terrain.page mips", "One page's five levels, as the sampler reads them.", {output("inspect/page levels")}},

    {"sky.clouds", "The cloud noise.", {output("sky.clouds/*", Paint::Share)}},
    {"sky.filter", "The faces (east, west, up, down, south, north) at 64², 32² and 16². The first two lie on their sides.", {output("inspect/sky levels")}},
    {"fog.fade", "The whole map: visible in white, explored in grey, unknown in black.", {output("fog.fade/*", Paint::Share)}},
    without("fog.fade", "fog", "A spectator's view, and the player's."),
    {"lamps.list", "How many lamps each pixel must try: none where it is dark, and from one in blue to 32 or more in white.",
     {output("inspect/lamp counts", Paint::Heat)}},
    without("lamps.list", "lamps", "The light of the lamps."),

    {"shadows.terrain horizon", "The height below which the sun is hidden. Each ridge is smeared away from the sun.",
     {output("shadows.terrain horizon/*", Paint::Nearness)}},
    {"* shadows*.rasterise", "The two halves of the atlas, near and wide. Brighter is nearer to the sun.",
     {output("inspect/near shadows", Paint::Nearness), output("inspect/wide shadows", Paint::Nearness)}},
    without("* shadows*.rasterise", "shadows", "Shadows are what sets things on the ground."),
    without("* shadows*.rasterise", "warped_shadows", "The warp: look at the edges of the nearest shadows."),
    {"shadows.blur for the ground", "The casters' blurred height above the ground, for both cameras.",
     {output("shadows.blur for the ground/*", Paint::Nearness)}},
    without("shadows.blur for the ground", "soft_ground_shadows", "The blur."),

    {"mirror.resolve", "What a perfectly calm sea would reflect.", {light("mirror.resolve/color")}},
    without("mirror.resolve", "reflections", "Without the mirror, water reflects only the sky."),

    without("main.cull chunks", "props", "The props."),
    {"main.cull instances", "What became of each sample: ground in slate, meshes in amber, splats in pink.", {output("inspect/main kinds")}},
    {"main.cull instances", "The same scene from the street to the whole map. Detail follows the size on screen, so each view costs about the same.",
     {{Kind::Camera, "street"}, {Kind::Camera, "battle"}, {Kind::Camera, "strategic"}, {Kind::Camera, "overview"}}},
    {"main.list clusters", "Clusters, and the ground's patches of 8×8 squares, one colour each.", {output("inspect/main clusters")}},
    {"main.rasterise", "The visibility buffer, with a colour for each triangle. Near or far, they are of much the same size on screen.",
     {output("inspect/main triangles"), {Kind::Frame}}, "IDs", "Finished"},

    {"main.classify and shade ground", "Depth; nearer is brighter.", {output("main.*/depth", Paint::Nearness)}},
    {"main.classify and shade ground",
     "Classes: boats in orange, which keep the sea off their decks; sea in blue; buildings in red and their ponds in cyan; "
     "icons in yellow.", {{Kind::Classes, "", Paint::Classes}}},
    {"main.shade objects", "Normals, after normal maps: east is red, up is green and south is blue.",
     {output("main.*/normal and class", Paint::Normals)}},
    {"main.shade objects", "The same view at ten at night. Windows and lamps glow by their materials' masks.",
     {{Kind::Frame}, {Kind::Night}}, "Now", "Night"},

    {"ssao.gather", "The raw estimate.", {output("ssao.gather/*", Paint::Share)}},
    {"ssao.upsample", "Blurred, and at full size.", {output("ssao.upsample/*", Paint::Share)}},
    without("ssao.upsample", "ssao", "Occlusion shows most in the shade, where the sky is the only light."),
    {"main.resolve", "The opaque scene above the water, and below it.",
     {light("main.resolve/color"), output("main.resolve/submerged", Paint::Submerged)}},
    without("water.shade", "water", "The bed, and the sea over it."),
    without("water.as in the game", "water", "The bed, and the sea over it."),
    {"blended.composite", "The scene with its blended surfaces.", {light("blended.composite/*")}},

    {"particles.place", "Some effects' five tables: birth, colour, position, rotation and scale. Within a table, each row is a particle and age runs to the right.",
     {output("inspect/particle tables")}},
    {"particles.blend", "Flipbooks, each with its colours, normals and motion.", {output("inspect/flipbooks")}},
    without("particles.blend", "effects", "The effects."),

    {"bloom.source", "The glow in alpha, and all that will bloom.", {output("main.resolve/color", Paint::Glow), light("bloom.source/*")}},
    {"bloom.blur *", "The four levels, blurred.",
     {light("bloom.blur columns/level 0"), light("bloom.blur columns/level 1"), light("bloom.blur columns/level 2"),
      light("bloom.blur columns/level 3")}},
    without("bloom.sum", "bloom", "Bloom is meant to be missed only when it is gone."),
    {"composite", "The light as it is, clipped to the screen's range, and the developed picture.",
     {output("inspect/radiance"), output("composite/*")}, "Clipped", "Tone mapped"},

    without("overlays.draw", "overlays", "Selections, ranges and orders."),
    without("symbols.draw", "icons", "Strategic icons."),
    without("symbols.draw", "bars", "Health bars."),
    {"minimap.ground", "The minimap's ground.", {light("minimap.ground/*")}},
    {"minimap.draw", "The picture with its minimap.", {output("minimap.draw/*")}},
    {"ui", "The atlas of sprites and glyphs. A glyph's three channels disagree only at its corners, which keeps them sharp.",
     {output("inspect/ui atlas")}},
    without("ui", "ui", "The interface."),
    {"main.color", "Both ways share their vertex, material and light functions, and differ only at edges.",
     {{Kind::Forward}, {Kind::Frame}}, "Forward", "This frame"},
}; }
// clang-format on

template <auto Member> uint64_t counter(const FrameStats& stats) {
    return stats.*Member;
}

constexpr Count all_counts[] = {
    {"terrain.bake pages", "pages", counter<&FrameStats::baked_pages>},
    {"lamps.place", "lamps in view", counter<&FrameStats::visible_lamps>},
    {"lamps.list", "entries in lists", counter<&FrameStats::listed_lamps>},
    {"* shadows*.rasterise", "triangles", counter<&FrameStats::shadow_triangles>},
    {"main.cull instances", "splats", counter<&FrameStats::splats>},
    {"main.list clusters", "clusters", counter<&FrameStats::clusters>},
    {"main.rasterise", "patches of ground", counter<&FrameStats::terrain_patches>},
    {"main.rasterise", "triangles", [](const FrameStats& stats) { return stats.triangles - stats.shadow_triangles; }},
    {"main.rasterise", "hidden clusters", counter<&FrameStats::occluded_clusters>},
    {"main.large triangles", "large triangles", counter<&FrameStats::large_triangles>},
    {"main.shade objects", "surfaces", counter<&FrameStats::listed_surfaces>},
    {"particles.place", "particles", counter<&FrameStats::sprites>},
    {"particles.list", "entries in lists", counter<&FrameStats::sprite_entries>},
    {"ui", "shapes", counter<&FrameStats::ui_primitives>},
    {"ui", "tiles", counter<&FrameStats::ui_tiles>},
};

} // namespace

std::span<const Figure> figures() {
    static const std::vector<Figure> all = list_figures();
    return all;
}

std::span<const Count> counts() {
    return all_counts;
}

} // namespace hg::cli
