#pragma once

#include <highground/camera.hpp>
#include <highground/canvas.hpp>
#include <highground/scene.hpp>
#include <highground/settings.hpp>

#include <functional>

namespace hg {

class Overlays;   // In overlays.hpp.
struct PickQuery; // These two are in picking.hpp.
struct Pick;

/// What one frame shows.
struct Shot {
    Camera camera;
    double time_s = 0;
    Size size{1920, 1080};
    Settings settings;
    const Canvas* canvas = nullptr; ///< Drawn over the picture. It is read only during the call that renders.

    std::optional<int> team;        ///< Whose fog of war it shows; by default the fog's player's.
    std::optional<Minimap> minimap; ///< Drawn over icons and under the canvas.

    const Overlays* overlays = nullptr; ///< Drawn under icons. It is read only during the call that renders.
};

struct PassTime {
    std::string name;
    bool is_async = false;
    double start_ms = 0;
    double duration_ms = 0;
    uint32_t dispatches = 0;    ///< And draws.
    uint64_t read_bytes = 0;    ///< The size of the images and buffers that it only reads, however little of them.
    uint64_t written_bytes = 0; ///< Likewise of those that it writes.
};

/// The work of one frame.
struct FrameStats {
    uint64_t triangles = 0;        ///< Offered to the rasterisers, in all views.
    uint64_t shadow_triangles = 0; ///< The shadow cameras' part of that.
    uint32_t large_triangles = 0;  ///< These and the next five count the main view only.
    uint32_t clusters = 0;
    uint32_t occluded_clusters = 0;
    uint32_t splats = 0;
    uint32_t terrain_patches = 0;
    uint32_t listed_surfaces = 0; ///< Shaded apart from the pixel's ground.
    uint32_t overflows = 0;       ///< Entries that did not fit a list. Later frames get more room, or less detail.

    uint32_t visible_lamps = 0;
    uint32_t listed_lamps = 0;  ///< Summed over the view's 32×18×16 clusters, as is the next.
    uint32_t dropped_lamps = 0; ///< The faintest of clusters that were full.

    uint32_t sprites = 0;        ///< The particles, alive or not, of the systems in view.
    uint32_t sprite_entries = 0; ///< One for each tile of the screen that a live one touches.

    uint32_t baked_pages = 0;
    uint32_t pending_pages = 0; ///< Shown from a coarser page for now.
    uint32_t resident_pages = 0;

    uint32_t waiting_edits = 0; ///< Held back by the fog of war.
    uint32_t minimap_redrawn_px = 0;

    uint32_t ui_primitives = 0;
    uint32_t ui_tiles = 0;   ///< Of 16×16 pixels, that the canvas touches.
    uint32_t ui_repacks = 0; ///< Of its atlas.

    uint32_t dispatches = 0; ///< And draws.
    uint32_t barriers = 0;
    uint32_t pipelines = 0; ///< Built since the renderer was made.
    uint64_t uploaded_bytes = 0;
    uint64_t device_bytes = 0; ///< Allocated by the renderer in all.
    double cpu_ms = 0;         ///< Spent building and submitting it, waits excluded.

    std::vector<PassTime> passes; ///< If Settings::time_passes is set.
};

struct ViewDesc {
    /// Makes the window's VkSurfaceKHR from the given VkInstance; the view destroys it. If absent, the view draws to
    /// memory.
    std::function<uint64_t(void* instance)> create_surface;
    bool vsync = true;
};

/// A stream of frames, in a window or in memory. It keeps what one frame can pass on to the next.
class HG_API View {
public:
    View(View&&) noexcept;
    View& operator=(View&&) noexcept;
    ~View();

    /// Submits a frame, and waits only if two are already under way. A window's picture is stretched to
    /// `window_size`, which by default is the shot's. Nothing is shown while the window is minimised.
    void render(Scene& scene, const Shot& shot, Size window_size = {});

    /// A frame of the canvas alone, over black: a menu, or panels around another view's `sprite`.
    void render(const Canvas& canvas, Size size);

    /// Asks about the next frame that this view renders; at most `max_picks_per_frame` times for each.
    void pick(const PickQuery& query);

    /// The answers of the frames that have finished since the last call, in the order of asking. It never waits.
    std::vector<Pick> take_picks();

    /// Until all submitted frames have finished.
    void wait();

    /// Waits, and returns the last frame, as eight-bit RGBA.
    Picture read_picture();

    /// Always shows this view's latest frame, with no copy, in the canvases of the renderer's other views and stills:
    /// a minimap or a portrait. The view must have drawn a frame. It shows nothing once the view is gone.
    Sprite sprite() const;

    /// Of the latest frame that has finished.
    const FrameStats& stats() const;

    /// For the library's own use.
    struct HG_INTERNAL State;
    explicit View(std::unique_ptr<State> state);
    State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

} // namespace hg
