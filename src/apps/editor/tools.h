#pragma once

#include "apps/editor/session.h"

#include <array>
#include <random>

namespace hg::editor {

enum class Tool : uint8_t { Look, Select, Sculpt, Paint, Place, Road, Erase };
inline constexpr std::string_view tool_keys = "LVBPORX";

enum class Sculpting : uint8_t { Raise, Lower, Smooth, Flatten };

/// The tool in hand, and how each is set.
struct Toolbox {
    Tool tool = Tool::Look;
    Sculpting sculpting = Sculpting::Raise;
    float radius_m = 50, hardness = 0.3f, strength = 0.5f;
    size_t layer = 0;

    Item::Kind placing = Item::Kind::Prop;
    std::array<Item, 7> samples; ///< What is placed, by its kind.
    bool varies = true;          ///< Props get a random turn and size.
    bool scatters = false;       ///< Props are brushed on, `spacing_m` apart.
    float spacing_m = 8;
    bool erases_props = true, erases_decals = false, erases_others = false;

    std::optional<ItemId> selection;
    std::vector<MapPoint> road; ///< While one is being laid.

    /// Sized for that map.
    static Toolbox for_document(const Document& document);

    Item& sample(Item::Kind kind) { return samples[size_t(kind)]; }
    bool has_brush() const;
};

/// Turns the pointer over the picture into edits.
class ToolUse {
public:
    ToolUse(Toolbox& box, Session& session, viewer::Viewport& viewport)
        : box_(box), session_(session), viewport_(viewport) {}

    void update();
    void finish_road();

    const std::optional<Position>& ground_under_pointer() const { return ground_; }
    bool is_stroking() const { return stroke_.has_value(); }

private:
    struct Stroke {
        MapPoint last;
        float level_m = 0;
        viewer::Clock::time_point dabbed;
    };

    struct Drag {
        MapPoint start;
        Item item;                    ///< As it was.
        std::optional<size_t> corner; ///< Of a road, if only that moves.
    };

    void read_keys();
    void press(MapPoint point);
    void continue_stroke(MapPoint point);
    void dab(MapPoint point);
    void scatter(Document& document, MapPoint centre);
    void erase(Document& document, MapPoint centre) const;
    Item make_item(MapPoint point);
    void select(MapPoint point);
    void drag(MapPoint point);

    Toolbox& box_;
    Session& session_;
    viewer::Viewport& viewport_;
    std::optional<Position> ground_;
    std::optional<Stroke> stroke_;
    std::optional<Drag> drag_;
    std::mt19937 random_;
};

const char* item_kind_name(Item::Kind kind);

} // namespace hg::editor
