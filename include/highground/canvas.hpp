// The interface's drawing layer. Coordinates are in logical units from the top left, with y down.
#pragma once

#include <highground/picture.hpp>
#include <highground/text.hpp>

#include <optional>
#include <span>

namespace hg {

struct UiRect {
    float x = 0, y = 0, width = 0, height = 0;
};

struct TexelRect {
    int x = 0, y = 0, width = 0, height = 0;
};

/// A picture that any canvas can draw. Copies share it.
class HG_API Sprite {
public:
    /// Nothing: it cannot be drawn, but gives triangles plain white.
    Sprite() = default;

    /// The picture is eight-bit, not premultiplied, and at most 4096 texels a side.
    explicit Sprite(const Picture& picture);

    explicit operator bool() const { return state_ != nullptr; }
    Size size() const;

    /// Overwrites the texels from (x, y) on, for all frames rendered from now.
    void update(const Picture& patch, int x = 0, int y = 0);

    /// For the library's own use.
    struct HG_INTERNAL State;
    explicit Sprite(std::shared_ptr<State> state) : state_(std::move(state)) {}
    const std::shared_ptr<State>& state() const { return state_; }

private:
    std::shared_ptr<State> state_;
};

struct SpriteStyle {
    Color tint;
    float rotation = 0;              ///< Clockwise, about the centre.
    std::optional<TexelRect> source; ///< By default all of the sprite.
};

/// A sprite cut in nine. The corners keep their size, and shrink only if they do not fit.
struct NineSlice {
    Sprite sprite;
    int left = 0, top = 0, right = 0, bottom = 0; ///< The borders, in texels.
    float texels_per_unit = 1;                    ///< The display scale for which it was drawn.
    bool repeats = false;                         ///< Sides and middle are repeated instead of stretched.
};

/// Laid out as Dear ImGui's ImDrawVert.
struct UiVertex {
    Vec2 position;
    Vec2 uv;                     ///< From 0 to 1 across the sprite.
    uint32_t color = 0xFFFFFFFF; ///< sRGB, as 0xAABBGGRR.
};

/// A list of things to draw over a frame, later ones on top; point `Shot::canvas` at it. All of it takes one draw.
/// It belongs to no renderer, and keeps alive the sprites and fonts that it uses. Bad input throws Error.
class HG_API Canvas {
public:
    /// `scale` is the pixels in a unit, from 0.25 to 16. Upright edges are snapped to whole pixels.
    explicit Canvas(float scale = 1);
    Canvas(Canvas&&) noexcept;
    Canvas& operator=(Canvas&&) noexcept;
    ~Canvas();

    /// Forgets all that was drawn and pushed. It may be called as soon as `render` has returned.
    void clear();
    void clear(float new_scale);
    float scale() const;

    void rectangle(UiRect rect, Color color = {});

    /// A border just inside the rectangle, at least a pixel wide.
    void frame(UiRect rect, float width, Color color = {});

    /// Antialiased, with round ends.
    void line(Vec2 from, Vec2 to, float width, Color color = {});

    void sprite(const Sprite& sprite, UiRect rect, const SpriteStyle& style = {});
    void panel(const NineSlice& slices, UiRect rect, Color tint = {});
    TextMetrics text(const Font& font, std::string_view text, Vec2 at, const TextStyle& style = {});

    /// Three indices for each triangle, of either winding. They are neither snapped nor antialiased.
    void triangles(std::span<const UiVertex> vertices, std::span<const uint16_t> indices, const Sprite& sprite = {});

    /// Until it is popped, drawing stays inside this rectangle and all that were pushed before it.
    void push_clip(UiRect rect);
    void pop_clip();

    /// Until it is popped, coordinates count from where the shot's camera sees that position, and the class layer
    /// shows what is drawn as SurfaceClass::Icon. Nothing is drawn if it is behind the camera. Anchors do not nest.
    void push_anchor(Position position);
    void pop_anchor();

    /// For the library's own use.
    struct HG_INTERNAL State;
    const State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

} // namespace hg
