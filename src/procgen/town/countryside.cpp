// Fields lie between two families of wandering lines. Each corner is the sum of a point of either, so every field is
// a parallelogram, which one decal covers.
#include "procgen/town/blocks.h"
#include "procgen/town/land.h"

namespace hg::procgen::town {
namespace {

constexpr int lines = 44;
constexpr float steepest_field = 0.27f, lowest_field_m = 3.8f, hedge_spacing_m = 2.5f;
constexpr std::array<uint32_t, 9> crops{0xAC9048, 0xA09054, 0xB49C58, 0x607C34, 0x5C4C3A,
                                        0x7C8840, 0xA48844, 0x506C30, 0xA8985C};

std::vector<vec2> wander(Random& random, float heading, float step_m) {
    std::vector<vec2> points{vec2(0)};
    for (int i = 1; i <= lines; ++i)
        points.push_back(points.back() +
                         direction(heading + 0.28f * std::sin(0.7f * float(i))) * step_m * random.between(0.7f, 1.3f));
    const vec2 middle = points[lines / 2];
    for (vec2& point : points) point -= middle;
    return points;
}

bool is_farmland(const Works& works, const Quad& field) {
    const vec2 centre = field.at(vec2(0.5f));
    if (glm::length((centre - vec2(1270, 1450)) / vec2(930, 600)) >
        1 + 0.2f * std::sin(0.013f * (centre.x + 2 * centre.y)))
        return false;
    for (int i = 0; i < 25; ++i) {
        const vec2 point = field.at(vec2(i % 5, i / 5) / 4.0f);
        const vec3 normal = works.town.map.terrain.normal_at(point);
        if (works.height_m(point) < lowest_field_m || glm::length(vec2(normal.x, normal.z)) > steepest_field)
            return false;
    }
    return true;
}

void plant_hedge(Works& works, vec2 from, vec2 to) {
    const int steps = int(glm::distance(from, to) / hedge_spacing_m);
    const auto gate = int(works.random.below(size_t(steps)));
    for (int step = 0; step < steps; ++step) {
        const vec2 point = glm::mix(from, to, float(step) / float(steps)) + works.random.in_square() - 0.5f;
        if (std::abs(step - gate) < 2 || works.use_of({point, vec2(1)}) == Use::Taken) continue;
        const bool is_tree = works.random.chance(0.07f);
        works.plant(is_tree ? Species::Broadleaf : Species::Bush, point, is_tree ? 1.05f : 1);
    }
}

void build_farm(Works& works, const Quad& field) {
    const Plot plot = field.plot();
    works.lay(Cover::Lane, {plot.centre_m, vec2(34, 26), plot.yaw}, lane_color, 8);
    works.try_put(works.any(Kind::Cottage), plot.at({-8, -9}), plot.yaw);
    works.try_put(works.any(Kind::Barn), plot.at({13, -2}), plot.yaw - pi / 2);
    works.try_put(works.any(Kind::Shed), plot.at({-14, 4}), plot.yaw + pi / 2);
    works.try_put(works.any(Kind::StreetLamp), plot.at({0, 0}), 0);
    for (int i = 0; i < 5; ++i)
        works.try_put(works.any(Kind::Haystack), field.at(0.1f + 0.8f * works.random.in_square()), 0);
}

void sow(Works& works, const Quad& field, uint32_t crop) {
    const Quad sown = field.inset(vec4(3));
    const size_t first = works.random.below(2);
    const vec2 across = sown.corners[first + 1] - sown.corners[first],
               along = sown.corners[first] - sown.corners[(first + 3) % 4];
    const vec2 ahead = sown.outward(first);
    works.lay(Cover::Furrows, {sown.at(vec2(0.5f)), {glm::length(across), glm::dot(along, ahead)}, yaw_of(ahead)}, crop,
              2, 0.95f, glm::dot(along, glm::normalize(across)));
}

void farm(Works& works, const Quad& field) {
    const float lot = works.random.unit();
    const vec2 centre = field.at(vec2(0.5f));
    if (lot < 0.1f) {
        build_farm(works, field);
    } else if (lot < 0.15f) {
        works.lay(Cover::Lane, {centre, vec2(22)}, lane_color, 8);
        works.try_put(works.any(Kind::Windmill), centre, -0.6f);
    } else if (lot < 0.23f) {
        for (int tree = 0; tree < 42; ++tree)
            works.plant(Species::Broadleaf, field.at((vec2(tree % 7, tree / 7) + 1.0f) / vec2(8, 7)), 0.55f);
    } else if (lot < 0.36f) {
        for (int sheep = 0; sheep < 22; ++sheep) {
            const vec2 point = field.at(0.2f + 0.6f * works.random.in_square());
            works.put(works.any(Kind::Sheep), point, works.random.angle(), 1.2f);
        }
    } else {
        sow(works, field, crops[works.random.below(crops.size())]);
    }
}

/// What the town leaves of a field is a common with a few cottages and trees.
void leave_as_common(Works& works, const Quad& field) {
    for (int attempt = 0; attempt < 3; ++attempt) {
        const Plot plot{field.at(works.random.in_square()), {15, 14}, field.plot().yaw + works.random.around(0, 0.3f)};
        if (works.use_of(plot) != Use::Wild) continue;
        works.put(works.any(Kind::Cottage), plot.centre_m, plot.yaw);
        works.lay(Cover::Lane, {plot.at({0, 3}), vec2(20), plot.yaw}, lane_color, 6, 0.7f);
        works.lay(Cover::Furrows, {plot.at({11, 0}), {8, 12}, plot.yaw}, crops[3 + size_t(attempt)], 0.6f);
        works.claim(plot, Use::Cleared);
    }
    for (int attempt = 0; attempt < 30; ++attempt) {
        const vec2 point = field.at(works.random.in_square());
        if (works.use_of({point, vec2(6)}) == Use::Wild)
            works.plant(attempt % 2 == 0 ? Species::Broadleaf : Species::Bush, point, 1);
    }
}

/// A heightfield has no edges, so cliffs and peaks get theirs from models.
void raise_crags(Works& works) {
    for (int attempt = 0; attempt < 50'000; ++attempt) {
        const vec2 point = works.random.in_square() * map_side_m;
        const float height_m = works.height_m(point);
        const bool is_near_town = std::abs(to_quay(point).x) < quay_reach + 0.07f && to_quay(point).y < 560;
        if (height_m < 1 || works.town.map.terrain.normal_at(point).y > 0.66f || is_near_town) continue;

        // Inland they gather in bluffs, with bare slopes between.
        const float bluff = std::sin(0.035f * point.x + 2 * std::sin(0.02f * point.y)) + std::sin(0.06f * height_m);
        if (height_m > 45 && bluff < 0.2f) continue;
        const float scale = works.random.between(0.5f, 1.5f) * std::min(0.8f + height_m / 170, 1.5f),
                    yaw = works.random.angle();
        works.put(works.any(Kind::Crag), point, yaw, scale, height_m - 3.5f * scale);
    }
}

} // namespace

void build_countryside(Works& works) {
    raise_crags(works);
    const std::vector<vec2> eastward = wander(works.random, 0.12f, 62),
                            northward = wander(works.random, 0.12f - pi / 2, 50);
    const auto corner = [&](int x, int y) { return vec2(map_side_m / 2) + eastward[size_t(x)] + northward[size_t(y)]; };
    const auto field_at = [&](int x, int y) {
        return Quad{{corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)}};
    };

    enum Plan : uint8_t { Wild, Common, Farmed };
    content::Grid<Plan> plans(ivec2(lines), Wild);
    for (int y = 0; y < lines; ++y)
        for (int x = 0; x < lines; ++x)
            if (is_farmland(works, field_at(x, y)))
                plans.at(x, y) = works.use_of(field_at(x, y).plot()) == Use::Wild ? Farmed : Common;

    // Lanes come first, so that hedges leave them open.
    for (int y = 1; y < lines; ++y)
        for (int x = 1; x < lines; ++x)
            for (int axis = 0; axis < 2; ++axis) {
                if ((axis == 0 ? y % 4 : x % 6) != 0 ||
                    std::max(plans.at(x, y), plans.at(x - axis, y - 1 + axis)) != Farmed)
                    continue;
                const Plot lane = Plot::between(corner(x, y), corner(x + 1 - axis, y + axis), 5);
                works.lay(Cover::Lane, {lane.centre_m, lane.size_m + vec2(1.5f, 4), lane.yaw}, lane_color, 1.6f);
                works.claim(lane, Use::Taken);
            }
    for (int y = 1; y < lines; ++y)
        for (int x = 1; x < lines; ++x) {
            const Quad field = field_at(x, y);
            if (plans.at(x, y) == Common) leave_as_common(works, field);
            if (std::max(plans.at(x, y), plans.at(x, y - 1)) == Farmed)
                plant_hedge(works, corner(x, y), corner(x + 1, y));
            if (std::max(plans.at(x, y), plans.at(x - 1, y)) == Farmed)
                plant_hedge(works, corner(x, y), corner(x, y + 1));
            if (plans.at(x, y) != Farmed) continue;
            works.claim(field.inset(vec4(-3)).plot(), Use::Cleared);
            farm(works, field);
        }
}

} // namespace hg::procgen::town
