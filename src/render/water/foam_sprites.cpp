#include "render/water/foam_sprites.h"

#include "render/water/find_ground.h"
#include "world/fixed_point.h"

#include <numeric>

namespace hg::render {
namespace {

// At life size.
constexpr double breaker_spacing_m = 11;
constexpr float surf_width_m = 17, steepest_beach = 0.45f;

// A breaker that is fewer pixels wide is left out.
constexpr float least_breaker_px = 5;

/// From 0 to 1, and the same for a place on every run.
float dice(vec2 place) {
    const uvec2 bits = glm::floatBitsToUint(place);
    const uint32_t mixed = (bits.x * 0x9E3779B1u ^ bits.y) * 0x85EBCA6Bu;
    return float(((mixed ^ mixed >> 15) * 0xC2B2AE35u) >> 8) / 16777216.0f;
}

/// For a square of the map that the waterline crosses.
std::optional<content::WaveGenerator> generator_near(const world::World& world, dvec2 point, double spacing_m) {
    const content::Heightfield& field = world.heights.field();
    const float level_m = world.map->water->level_m, scale = world.map->detail_scale;
    const auto height_at = [&](double x, double z) { return field.height_at(point + dvec2(x, z) * spacing_m); };
    const dvec2 rise =
        dvec2(height_at(0.5, 0) - height_at(-0.5, 0), height_at(0, 0.5) - height_at(0, -0.5)) / spacing_m;
    const double slope = glm::length(rise), inland_m = (height_at(0, 0) - level_m) / slope;
    if (!(std::abs(inland_m) < spacing_m / 2) || slope > steepest_beach) return {};

    const dvec2 inland = rise / slope;
    const float luck = dice(point), run_m = surf_width_m * scale * (0.7f + 0.5f * luck), lifetime_s = 6 + 2 * luck;
    const dvec2 start = point - inland * (inland_m + run_m);
    if (field.height_at(start) > level_m - 0.15f * scale) return {};
    return content::WaveGenerator{.position_m = start,
                                  .velocity_mps = vec2(inland) * run_m / lifetime_s,
                                  .lifetime_s = lifetime_s,
                                  .period_s = lifetime_s * 1.1f,
                                  .size_m = vec2(2.2f, 3.2f) * float(spacing_m)};
}

void find_generators(const world::World& world, const Box& region, std::vector<content::WaveGenerator>& found) {
    const float level_m = world.map->water->level_m;
    const double cell_m = world.heights.field().cell_m, leaf_m = world::HeightTree::patch_quads * cell_m;
    const double spacing_m = std::max(breaker_spacing_m * world.map->detail_scale, cell_m / 4);
    const auto margin_m = float(2 * spacing_m + 2 * surf_width_m * world.map->detail_scale);
    const auto is_stale = [&](const content::WaveGenerator& generator) {
        return region.reaches_on_map({generator.position_m.x, 0, generator.position_m.y}, margin_m);
    };
    std::erase_if(found, is_stale);

    // Refusing every leaf makes the search visit them all.
    any_ground(world.heights, [&](const Box& box) {
        const float reach_m = 2 * margin_m + box.size().x + box.size().z;
        if (box.low.y > level_m || box.high.y < level_m || !region.reaches_on_map(box.centre(), reach_m)) return false;
        if (std::max(box.size().x, box.size().z) > 1.01 * leaf_m) return true;
        const ivec2 first = glm::ceil(dvec2(box.low.x, box.low.z) / spacing_m);
        const ivec2 end = glm::ceil(dvec2(box.high.x, box.high.z) / spacing_m);
        for (ivec2 at = first; at.y < end.y; ++at.y) {
            for (at.x = first.x; at.x < end.x; ++at.x) {
                const std::optional generator = generator_near(world, dvec2(at) * spacing_m, spacing_m);
                if (generator && is_stale(*generator)) found.push_back(*generator);
            }
        }
        return false;
    });
}

} // namespace

std::span<const content::WaveGenerator> Breakers::generators(const world::World& world) {
    if (!world.map->water->wave_generators.empty()) return world.map->water->wave_generators;
    if (!revision_) {
        revision_ = world.heights.changes().revision();
        find_generators(world, world.heights.bounds(), along_coast_);
    }
    for (const Box& region : world.heights.changes().catch_up(*revision_)) find_generators(world, region, along_coast_);
    return along_coast_;
}

FoamSpriteList::FoamSpriteList(const glsl::View& view, float level_m, float heave_m)
    : view_(view), origin_m_(world::from_fixed(view.origin).x, world::from_fixed(view.origin).z),
      level_m_(float(level_m - world::from_fixed(view.origin).y)), heave_m_(heave_m),
      tiles_(divide_up(view.size, glsl::sprite_tile_size)) {}

bool FoamSpriteList::may_show(vec2 point, float radius_m) const {
    return std::ranges::all_of(view_.planes, [&](vec4 plane) {
        return glm::dot(plane, vec4(point.x, level_m_, point.y, 1)) > -radius_m - heave_m_;
    });
}

void FoamSpriteList::add(const glsl::FoamSprite& sprite, float left_m, float right_m) {
    const float length_m = glm::distance(sprite.from, sprite.to);
    if (!(length_m > 0) || !may_show(sprite.from, length_m + 1.2f * std::max(left_m, right_m))) return;
    const vec2 along = (sprite.to - sprite.from) / length_m, side(-along.y, along.x);
    const vec2 overlap = along * (0.1f * std::max(left_m, right_m));

    vec2 low(infinity), high(-infinity);
    for (int corner = 0; corner < 8; ++corner) {
        const vec2 point =
            (corner & 1 ? sprite.to + overlap : sprite.from - overlap) + side * (corner & 2 ? left_m : -right_m);
        const vec4 screen =
            view_.screen_from_relative * vec4(point.x, level_m_ + (corner & 4 ? heave_m_ : -heave_m_), point.y, 1);
        low = screen.w > 0 ? glm::min(low, vec2(screen) / screen.w) : vec2(-infinity);
        high = screen.w > 0 ? glm::max(high, vec2(screen) / screen.w) : vec2(infinity);
    }
    const auto tile_of = [&](vec2 pixel) {
        return ivec2(glm::clamp(pixel, vec2(0), vec2(view_.size - 1))) / glsl::sprite_tile_size;
    };
    sprites_.push_back(sprite);
    covered_tiles_.emplace_back(tile_of(low), tile_of(high));
}

void FoamSpriteList::add_breakers(std::span<const content::WaveGenerator> generators, double time_s,
                                  const std::function<float(dvec2)>& strength_at) {
    for (const content::WaveGenerator& generator : generators) {
        const float speed_mps = glm::length(generator.velocity_mps);
        const float largest_m = std::max(generator.size_m.x, generator.size_m.y);
        const vec2 start = dvec2(generator.position_m) - origin_m_;
        const float distance_m = glm::length(vec3(start, level_m_));
        const float width_px = largest_m / (view_.pixel_m.x + view_.pixel_m.y * distance_m);
        if (!(speed_mps > 0 && generator.lifetime_s > 0 && width_px > least_breaker_px) ||
            !may_show(start, largest_m + speed_mps * generator.lifetime_s)) {
            continue;
        }

        // At most two of a generator's breakers live at once.
        const double period_s = std::max(generator.period_s, generator.lifetime_s / 2);
        const float strength = strength_at(generator.position_m) * std::min(width_px / least_breaker_px - 1, 1.0f);
        const double youngest_s = glm::fract(time_s / period_s + dice(generator.position_m)) * period_s;
        for (const double age_s : {youngest_s, youngest_s + period_s}) {
            const auto age = float(age_s / generator.lifetime_s);
            if (age >= 1 || strength <= 0) continue;
            const float size_m = glm::mix(generator.size_m.x, generator.size_m.y, age), trail_m = 0.22f * size_m;
            const vec2 centre = start + generator.velocity_mps * float(age_s);
            const vec2 half = vec2(generator.velocity_mps.y, -generator.velocity_mps.x) * (size_m / 2 / speed_mps);
            add({.from = centre - half,
                 .to = centre + half,
                 .ages = vec2(age),
                 .width_m = trail_m,
                 .strength = strength},
                0.5f * trail_m, 1.5f * trail_m);
        }
    }
}

void FoamSpriteList::add_wake(const world::Wake& wake, double time_s) {
    constexpr float full_speed_froude = 0.3f;
    using Mark = world::Wake::Mark;
    std::optional<double> bow_sailed_m;
    for (size_t i = wake.marks.size() - 1; i > 0; --i) {
        const Mark& older = wake.marks[i - 1];
        Mark newer = wake.marks[i];
        if (older.time_s >= time_s) continue;
        const double speed_mps = (newer.sailed_m - older.sailed_m) / (newer.time_s - older.time_s);
        if (newer.time_s > time_s) {
            const double share = (time_s - older.time_s) / (newer.time_s - older.time_s);
            newer = {glm::mix(older.bow_m, newer.bow_m, share), time_s,
                     glm::mix(older.sailed_m, newer.sailed_m, share)};
        }
        if (!bow_sailed_m) bow_sailed_m = newer.sailed_m;

        const vec2 behind_m = *bow_sailed_m - dvec2(newer.sailed_m, older.sailed_m);
        const float arm_m = glsl::wake_spread * std::min(behind_m.y, glsl::wake_arm_lengths * wake.length_m);
        const float froude = float(speed_mps) / std::sqrt(world::gravity_mps2 * wake.length_m);
        add({.from = newer.bow_m - origin_m_,
             .to = older.bow_m - origin_m_,
             .ages = (time_s - dvec2(newer.time_s, older.time_s)) / world::Wake::lifetime_s,
             .behind_m = behind_m,
             .width_m = wake.beam_m,
             .length_m = wake.length_m,
             .strength = std::sqrt(std::min(froude / full_speed_froude, 1.0f))},
            arm_m + 2 * wake.beam_m, arm_m + 2 * wake.beam_m);
    }
}

std::vector<uint32_t> FoamSpriteList::tile_lists() const {
    const auto for_each_entry = [&](auto visit) {
        for (size_t sprite = 0; sprite < sprites_.size(); ++sprite) {
            const ivec4 tiles = covered_tiles_[sprite];
            for (int y = tiles.y; y <= tiles.w; ++y) {
                for (int x = tiles.x; x <= tiles.z; ++x)
                    visit(size_t(y) * size_t(tiles_.x) + size_t(x), uint32_t(sprite));
            }
        }
    };
    std::vector<uint32_t> lists(size_t(tiles_.x) * size_t(tiles_.y) + 1);
    lists[0] = uint32_t(lists.size());
    for_each_entry([&](size_t tile, uint32_t) { ++lists[tile]; });
    std::partial_sum(lists.begin(), lists.end(), lists.begin());
    lists.resize(lists.back());
    for_each_entry([&](size_t tile, uint32_t sprite) { lists[--lists[tile]] = sprite; });
    return lists;
}

} // namespace hg::render
