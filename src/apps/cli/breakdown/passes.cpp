// The sentences for every pass. A new pass needs a row here.
#include "apps/cli/breakdown/script.h"

namespace hg::cli {
namespace {

// clang-format off
std::vector<Chapter> write_chapters() { return {
{"Who sees whom",
 "A player must learn nothing from the picture that the rules keep secret. So before anything is drawn, the frame works "
 "out what each team can see, and removes the rest from the scene.", {
    {"fog.clear", "Forget the last frame's sight", "Sight is one bit for each cell of the map and each team. All are cleared."},
    {"fog.circles", "Draw circles of sight",
     "One thread for each unit sets the bits within its range, a word of 32 cells at a time."},
    {"fog.merge", "Share and remember",
     "Allies' bits are merged, and whatever is visible now is added to the cells that the team has ever explored."},
    {"fog.hide", "Remove hidden units",
     "The table of units is copied without those that the team cannot see; buildings stay as they were last seen. Every "
     "later pass reads this copy, so not even a shadow or a reflection gives an enemy away."},
    {"symbols.dwindle", "Make way for icons",
     "Units that are too small on screen to be told apart shrink away here, as their icons fade in at the frame's end."}}},

{"Making waves",
 "The sea is thousands of sine waves, each running at the speed that its length dictates. Adding them up for every "
 "pixel is out of the question, but a Fourier transform adds them up for a whole tile of ocean at once. None of this "
 "needs the rest of the scene, so it can run on the second queue.", {
    {"water.fft", "Transform the spectrum",
     "Each wave of the wind's spectrum is turned to its phase at this moment. An inverse FFT along the rows, and another "
     "along the columns, give the displacement of the surface. The long swell is transformed in every frame; the short "
     "chop only once, into a loop."},
    {"water.encode chop", "Compress the chop",
     "The loop's 32 frames are encoded as BC6H, at one byte a texel. Sideways motion goes into one image and height into "
     "another, because a block can only follow one line through its colours."},
    {"water.store chop", "Keep it", "Shaders cannot write compressed images, so the blocks are copied there from a buffer."},
    {"water.decode chop", "Play the chop", "The two frames around this moment are decoded and blended."},
    {"water.gradients", "Find slopes and crests",
     "Differences between neighbours give the slope, which lights the water, and the squeeze, which tells where a crest "
     "pinches and turns white."},
    {"water.mips", "Make the waves' mips",
     "Smaller copies keep the distant sea from sparkling. Slopes that are averaged away come back as roughness."},
    {"water.shore", "Run the surf",
     "Near the camera, a grid solves the shallow-water equations for height and velocity. Waves come in from the deep, "
     "then slow, turn towards the beach, break and run up the sand by themselves, carrying their foam along."}}},

{"Painting the ground",
 "The ground fills most of a strategy game's screen, is made of many layers and hundreds of decals, and hardly ever "
 "changes. So it is painted once, into the pages of a virtual texture, and later frames only read them. A quadtree on "
 "the CPU gives each part of the view as many triangles, and as fine a page, as its distance deserves.", {
    {"terrain.weight mips", "Shrink the weights",
     "Each layer has a map of where it lies. Coarse pages need smaller copies of those maps."},
    {"terrain.bake pages", "Bake pages",
     "A 32-bit word for each square of the map lists the layers that show there, so a texel blends only those. The "
     "map-wide tint and grit go over them, and then the decals. Layers' and decals' normal maps are mixed too, and bent "
     "onto the bicubic surface of the heightmap. A live view bakes a few pages in each frame, and shows a coarser one "
     "until they are ready; the pages unseen for longest make room."},
    {"terrain.page mips", "Make the pages' mips",
     "A compute shader halves each page four times, with one bilinear fetch for each texel."},
    {"terrain.encode pages", "Compress",
     "On a GPU the colours are encoded as BC7, a quarter of their size. A software device reads plain texels far faster, "
     "and keeps those."},
    {"terrain.store pages", "File them", "Each page is copied to its slot in one array of pages."}}},

{"The sky",
 "All light but the sun's and the lamps' comes from the sky, so the sky is computed first, in a cube that is small "
 "because its light is smooth. It is made again only when the hour or the weather changes.", {
    {"sky.clouds", "Make cloud noise", "One tiling picture gives the clouds overhead and the shadows that they drag over the land."},
    {"sky.scatter", "Scatter sunlight",
     "Each texel of a 64² cube follows a ray through the atmosphere, and adds up the light that air and haze turn "
     "towards the eye."},
    {"sky.irradiance", "Measure it",
     "The cube is reduced to nine spherical harmonics: enough to say how much of the sky's light a surface gets, "
     "whichever way it faces."},
    {"sky.filter", "Blur it for reflections",
     "Three levels, each with the sun's disc, serve as reflections for smooth, worn and rough surfaces."}}},

{"The fog of war", "The bits of sight are exact, and would look it.", {
    {"fog.fade", "Soften the edge",
     "The team's bits are blurred into one small channel, which may only change so fast. Lighting reads it, and leaves "
     "a surface as it is, greys it or blacks it out."}}},

{"Lamps",
 "A town at night has thousands of lamps, and a battle a flash for every shot, yet each pixel is reached by only a few. "
 "The view is cut into 32×18×16 clusters, and each gets a list of its own.", {
    {"lamps.clear", "Clear the masks", "Every column, row and slice of clusters has a mask with a bit for each lamp."},
    {"lamps.place", "Place the lamps",
     "Each point or spot light is moved with the unit that carries it and tested against the view. It then sets its bit "
     "in the columns, rows and slices that it touches."},
    {"lamps.list", "List them by cluster",
     "A cluster's candidates are the bits that its three masks share. Those whose sphere or cone really reaches it are "
     "kept."}}},

{"Shadows",
 "Two cameras look down from the sun: one at what is near, one at all that is in view. They share an atlas, and draw "
 "with the same culling and rasteriser as the main view, which is told below. Props are kept from frame to frame, so "
 "mostly only units are drawn. Past a distance, objects cast nothing and cost nothing.", {
    {"shadows.terrain horizon", "Shade behind hills",
     "The ground itself is never drawn into the atlas. A march towards the sun finds, for each place, the height below "
     "which a hill hides it, so a mountain's shadow is one fetch at any distance."},
    {"* shadows*.clear*", "Clear", "Only the strip that panning has exposed, or that an edit has touched, is wiped."},
    {"* shadows*.cull chunks", "Cull groups of casters", "Groups of 64 objects are tested against the sun's camera."},
    {"* shadows*.cull instances", "Cull casters",
     "Each survivor picks a level of detail for the size of a shadow texel, which is often far coarser than on screen."},
    {"* shadows*.pose joints", "Pose the casters", "Units that are large on screen get the same pose here, so their shadows match."},
    {"* shadows*.rasterise", "Draw depths",
     "Each texel keeps the caster nearest to the sun. In a low view the near camera is warped (light-space perspective "
     "shadow mapping), which moves texels from the horizon to the foreground."},
    {"* shadows*.large triangles", "Bin large casters", "Roofs and hulls are too large for one thread, and are listed by tile."},
    {"* shadows*.merge tiles", "Draw large casters", "Each tile draws its list."},
    {"shadows.copy props", "Copy the props' shadows", "Units are drawn over a copy, which leaves the cache clean for the next frame."},
    {"shadows.blur for the ground", "Soften them for the ground",
     "Objects compare a few texels and average the answers. The ground gets softer edges for one fetch: the mean and the "
     "variance of the casters' height, under a Gaussian blur, bound how much sun can pass."}}},

{"The water's mirror",
 "Ships and quays must show in the water, even the parts of them that are off screen. So the scene is drawn a second "
 "time, upside down and at half the size, with the water as its near plane. The steps are those of the main view.", {
    {"mirror.clear*", "Clear", "The mirror has samples and lists of its own."},
    {"mirror.cull *", "Cull", "Whatever lies under the surface, or outside the mirrored view, is dropped."},
    {"mirror.* clusters", "List clusters", "Detail is chosen for pixels twice as large."},
    {"mirror.pose joints", "Pose", "The nearest units are posed for this view."},
    {"mirror.*shade*", "Shade", "The same light and the same shadows fall on the mirrored scene."},
    {"mirror.resolve", "Resolve", "Four samples become one pixel."},
    {"mirror.*", "Rasterise", "The mirrored triangles are drawn, with their winding reversed."},
    {"water.surface", "Find the surface",
     "The sea has no mesh. Each pixel's ray marches to the displaced waves and notes its depth there, so that shading "
     "can tell the samples above the water from those below."}}},

{"What each pixel sees",
 "An army from afar is millions of triangles, most of them smaller than a pixel, which is the worst case for a hardware "
 "rasteriser. Here compute shaders draw them, and write no colour at all: each of a pixel's four samples gets only a "
 "depth and the number of its triangle. The CPU never visits an object. It starts the same few dispatches for ten props "
 "as for a million, and they find their models and textures by index.", {
    {"main.clear", "Clear", "The samples and the lists are emptied. A sample of zero is the sky."},
    {"main.cull chunks", "Cull chunks",
     "Props are stored as instances in chunks of 64 neighbours, so one test against the frustum can discard a grove."},
    {"main.cull instances", "Cull instances",
     "Each instance of the remaining chunks is tested, and picks the coarsest level of detail that strays by less than a "
     "pixel. One that is no larger than a pixel or so is drawn at once, as a splat of its mean colour."},
    {"main.sum clusters", "Add up",
     "A prefix sum gives each chunk its place in the list. Appending would be quicker, but the order, and with it the "
     "picture, would depend on timing."},
    {"main.list clusters", "List clusters",
     "Each instance writes out its clusters of up to 128 triangles. Their number sizes the next dispatch, with no word "
     "to the CPU."},
    {"main.pose joints", "Pose",
     "Units large enough for it to show get their clips blended and their turrets aimed. The rest share baked poses."},
    {"main.rasterise", "Rasterise",
     "One thread sets up each triangle of the clusters and of the ground's patches. If it is small, the thread sweeps it "
     "too: depth and ID share 64 bits, so one atomic maximum is both the depth test and the write. Leaves are cut out by "
     "their alpha here. In a low view this runs twice, and the ground and large things hide what comes after."},
    {"main.large triangles", "Bin large triangles",
     "A large triangle would keep one thread busy while the others wait, so it is listed in each 8×8 tile that it touches."},
    {"main.merge tiles", "Draw the tiles",
     "Each pixel walks its tile's list, which needs no atomics. A tile's farthest depth tells later clusters whether "
     "they are hidden."},
    {"main.clear tiles", "Start again", "The tiles' lists are emptied for the clusters that were not hidden."}}},

{"Light",
 "Only now is anything shaded, and each surface that a pixel shows just once, however many triangles were drawn over "
 "one another to find it.", {
    {"main.clear surfaces", "Clear the list", "Surfaces that are not ground will be queued here."},
    {"main.classify and shade ground", "Sort the samples, and shade the ground",
     "Samples that lie on one smooth surface are merged. The ground is shaded at once, from two fetches of its page; "
     "objects are queued, so that their longer shader runs with every lane busy. Depth, normal and class are written "
     "for the passes that want them."},
    {"main.shade objects", "Shade objects",
     "From an ID, the shader finds the triangle again, and the point within it. A material is an albedo, a normal map "
     "and a mask of reflection, specular, glow and team colour. Sun, sky, the cluster's lamps and haze light it; after "
     "dusk a third of the windows come on."}}},

{"Corners and edges",
 "The sky's light has so far reached everywhere alike. Ambient occlusion takes some of it back from eaves, alleys and "
 "the ground under tanks. It needs only depth, so on the second queue it can run while objects are being shaded.", {
    {"ssao.gather", "Look around",
     "For a quarter of the pixels, a spiral of taps in the depth image estimates how much of the sky is open."},
    {"ssao.blur *", "Blur", "The noise is blurred along rows and then columns, but never across a step in depth."},
    {"ssao.upsample", "Return to full size", "Each pixel takes from those neighbours that lie at its own distance."},
    {"main.resolve", "Resolve",
     "Occlusion dims the ambient part of each sample, and the four are averaged, the bright ones counting less so that "
     "edges stay smooth. Samples under the sea go to an image of their own."}}},

{"Water and glass", "What can be seen through comes last, over a finished opaque scene.", {
    {"water.shade", "Shade the water",
     "The bed is seen displaced by the waves, though never from beyond the screen's edge, and loses red first as the "
     "water deepens. Swell, chop and sliding ripples give the normal, by which the sky, the mirror and the sun are "
     "reflected. Foam comes from crests, the surf, wakes, and sprites that roll towards the coast."},
    {"water.as in the game", "Shade the water as the game does",
     "The map's own surface colour, reflection and glint are mixed over the bed, on stored values."},
    {"blended.nearest", "Find the nearest pane", "The hardware rasteriser draws the depth of blended materials."},
    {"blended.layers", "Shade the panes", "The nearest layer is kept apart, and those behind it are averaged."},
    {"blended.composite", "Lay them over", "Both go over the scene, in order."},
    {"blended.*", "List blended triangles", "They are picked out of the visible clusters, in a fixed order."}}},

{"Fire and smoke",
 "No particle is simulated. Its whole life was worked out when its effect was loaded, and a frame only looks up its "
 "age. So time can jump or run backwards, and any number of systems takes the same few dispatches.", {
    {"particles.clear", "Clear", "The screen is cut into tiles of 16×16 pixels, each with a list."},
    {"particles.cull", "Cull systems", "Each system is placed, through the unit and joint that carry it, and tested against the view."},
    {"particles.place", "Place particles",
     "A thread for each particle reads its birth, colour, position, rotation and scale from five textures, then projects "
     "and lights it."},
    {"particles.count", "Count", "Each particle counts itself in the tiles that it covers, and a prefix sum lays out the lists."},
    {"particles.list", "List", "It then enters those lists."},
    {"particles.sort", "Sort", "Each list is merge-sorted by depth, with a thread for each entry."},
    {"particles.blend", "Blend",
     "Each pixel blends its tile's particles from front to back, and stops once nothing behind could show. Motion maps "
     "slide one frame of a flipbook into the next, and normal maps let the sun model the smoke."}}},

{"Developing the picture",
 "Until here the picture has held light, in half floats, with flames and glints many times brighter than a screen.", {
    {"bloom.source", "Pick what blooms",
     "Whatever is very bright passes, and so does whatever its material marks as glowing, which has travelled in alpha. "
     "That lets an engine shine at noon while a white wall does not."},
    {"bloom.pyramid", "Shrink it", "Each level is half the size of the one before."},
    {"bloom.blur *", "Blur it", "A Gaussian runs along the rows and then the columns of all levels. The smallest gives the widest halo."},
    {"bloom.sum", "Add the levels", "Together they make a sharp core with a long tail."},
    {"composite", "Tone map and grade",
     "Bloom is added, and a filmic curve rolls the highlights off into the screen's range. A lookup table grades the "
     "colours if the scene has one, and a trace of noise hides the steps of eight bits."}}},

{"For the player",
 "The rest is not part of the world, so it is drawn after the tone map, in exactly the colours that were asked for.", {
    {"stamps.clear", "Clear the stamps", "Outlines, silhouettes and ghosts are first stamped into masks."},
    {"stamps.list", "Find what is marked", "The visible clusters of selected and hidden things are picked out."},
    {"stamps.draw", "Stamp them", "Their triangles are drawn once more, and compared with the scene's depth."},
    {"ghosts.*", "Stamp the ghosts", "Buildings that are yet to be placed are culled and drawn apart, so they cast no shadow."},
    {"overlays.clear", "Clear the overlays' tiles", "Each tile of the screen has a bit for each ring, mark and line."},
    {"overlays.place", "Place rings and lines", "Each shape finds the unit that it follows, and the tiles that it may touch."},
    {"overlays.draw", "Draw the overlays",
     "Each pixel works out from its depth which point of the world it shows, and how far that is from its tile's shapes. So "
     "ranges and orders lie on hills and waves alike, and keep their width at any zoom. Outlines follow the stamps' edges."},
    {"pick.*", "Find what is under the cursor",
     "A few pixels around the cursor are drawn again, keeping which object is nearest. The answer arrives a frame or two later."},
    {"symbols.clear", "Clear", "The screen is divided into cells of a few pixels."},
    {"symbols.place", "Bid for room",
     "As the camera rises, icons take over from the models. Each unit bids for its cell, and the most important wins."},
    {"symbols.list", "List the winners", "Each cell notes what its winner looks like."},
    {"symbols.thin", "Thin the crowd", "In five rounds, icons give way to greater ones that they would touch."},
    {"symbols.draw", "Draw icons and bars", "Each pixel evaluates the shapes around it: the icons, and the health bars of damaged units."},
    {"minimap.clear", "Clear the dots", "The minimap has a cell for each dot."},
    {"minimap.dots", "Place the dots", "Each unit that the player may see marks its cell."},
    {"minimap.ground", "Keep the minimap's ground", "The result is kept, and drawn again only where the map is edited."},
    {"minimap.draw", "Draw the minimap", "Ground, fog, dots and the outline of the camera's view are put together."},
    {"minimap.*", "Draw the map from above", "The minimap's ground is one more view of the scene, without its units."},
    {"ui", "Draw the interface",
     "Panels, sprites and text take one dispatch, over only the tiles that they touch. Panels are cut in nine, so their "
     "corners keep their size while their sides stretch or repeat. Glyphs are multi-channel distance fields, sharp at "
     "any size. All come from one atlas, which is packed anew when it fills."}}},

{"Taking stock", "The device has counted its own work all along.", {
    {"counts", "Gather the counters", "The lengths of the lists are copied to one buffer."},
    {"read back", "Send them home",
     "The CPU reads them a frame or two later, without waiting. If a list overflowed, later frames get a longer one."}}, true},

{"The forward way",
 "The opaque scene can also be drawn as most games draw it, by the hardware rasteriser. Devices without 64-bit atomics "
 "need that, and it is the reference against which the visibility buffer is tested.", {
    {"main.clear offsets", "Clear the offsets", "Triangles will be listed by their class."},
    {"main.select triangles", "Select triangles", "Compute marks those that face the camera and can cover a sample."},
    {"main.sum triangles", "Add up", "A prefix sum lays out the lists, and fills in the indirect draws."},
    {"main.list triangles", "List triangles", "They are written in a fixed order."},
    {"main.prepass", "Prepass",
     "Depth is drawn first, with normals, and with each object's class in the stencil. Alpha becomes coverage, so the "
     "edges of leaves are antialiased too."},
    {"main.*tile depths", "Find what hides", "Each tile's farthest depth is kept, to cull the clusters behind it."},
    {"main.gather", "Gather", "The samples become one depth, normal and class for each pixel."},
    {"main.color", "Colour",
     "The same triangles are drawn again where their depth is equal, and shaded into four samples of RGBA16F."}}},
}; }
// clang-format on

} // namespace

std::span<const Chapter> chapters() {
    static const std::vector<Chapter> all = write_chapters();
    return all;
}

bool matches(std::string_view pattern, std::string_view name) {
    const size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    for (size_t rest = star; rest <= name.size(); ++rest)
        if (matches(pattern.substr(star + 1), name.substr(rest))) return true;
    return false;
}

std::pair<const Chapter*, const PassText*> find_text(const std::string& pass) {
    for (const Chapter& chapter : chapters()) {
        for (const PassText& text : chapter.passes)
            if (matches(text.pattern, pass)) return {&chapter, &text};
    }
    return {};
}

} // namespace hg::cli
