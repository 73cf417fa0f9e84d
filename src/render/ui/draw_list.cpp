#include "render/ui/draw_list.h"

#include "core/error.h"

namespace hg::render {

void DrawList::add(glsl::UiPrimitive primitive, UiSource source) {
    primitive.bounds = overlap(primitive.bounds, clips_.back());
    if (is_empty(primitive.bounds)) return;
    items_.push_back({primitive, source, anchor_depth_ > 0 ? int(anchors_.size()) - 1 : -1});
}

void DrawList::keep(std::shared_ptr<const void> owner) {
    if (owners_.empty() || owners_.back() != owner) owners_.push_back(std::move(owner));
}

void DrawList::push_clip(ivec4 bounds) {
    clips_.push_back(overlap(bounds, clips_.back()));
}

void DrawList::pop_clip() {
    if (clips_.size() == 1) fail("there is no clip to pop");
    if (clips_.size() == anchor_depth_) fail("the anchor must be popped before a clip that was pushed earlier");
    clips_.pop_back();
}

void DrawList::push_anchor(Position position) {
    if (anchor_depth_ > 0) fail("anchors do not nest");
    anchors_.push_back({position, clips_.back()});
    clips_.push_back(everything);
    anchor_depth_ = clips_.size();
}

void DrawList::pop_anchor() {
    if (anchor_depth_ == 0) fail("there is no anchor to pop");
    if (clips_.size() != anchor_depth_) fail("a clip must be popped before an anchor that was pushed earlier");
    clips_.pop_back();
    anchor_depth_ = 0;
}

void DrawList::clear() {
    items_.clear();
    anchors_.clear();
    owners_.clear();
    clips_.resize(1);
    anchor_depth_ = 0;
}

} // namespace hg::render
