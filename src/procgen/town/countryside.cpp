// Fields lie between two families of wandering lines. Each corner is the sum of a point of either, so every field is
// a parallelogram, which one decal covers.
#include "procgen/field.h"
#include "procgen/town/blocks.h"
#include "procgen/town/land.h"

namespace hg::procgen::town {
namespace {

constexpr int lines = 44;
constexpr float steepest_field = 0.27f, lowest_field_m = 3.8f, hedge_spacing_m = 2.9f;
constexpr std::array<uint32_t, 9> crops{0xAC9048, 0xA09054, 0xB49C58, 0x607C34, 0x5C4C3A,
                                        0x7C8840, 0xA48844, 0x506C30, 0xA8985C};

constexpr std::array<vec2, 3> hamlets_m{{{640, 1620}, {800, 1850}, {1960, 1400}}};
constexpr float hamlet_radius_m = 72;
constexpr vec2 fort_m{1715, 1700};

std::vector<vec2> wander(Random& random, float heading, float step_m) {
    std::vector<vec2> points{vec2(0)};
    for (int i = 1; i <= lines; ++i)
        points.push_back(points.back() + direction(heading + 0.28f * std::sin(0.7f * float(i))) * step_m *
                                             random.between(0.55f, 1.55f));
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
        const bool is_tree = works.random.chance(0.09f);
        works.plant(is_tree ? Species::Broadleaf : Species::Bush, point, is_tree ? 1.15f : 1.4f);
    }
}

void build_farm(Works& works, const Quad& field) {
    const Plot plot = field.plot();
    works.lay(Cover::Lane, {plot.centre_m, vec2(34, 26), plot.yaw}, lane_color, 8);
    works.try_put(works.any(Kind::Cottage), plot.at({-8, -9}), plot.yaw);
    works.try_put(works.any(Kind::Barn), plot.at({13, -2}), plot.yaw - pi / 2);
    works.try_put(works.any(Kind::Shed), plot.at({-14, 4}), plot.yaw + pi / 2);
    works.try_put(works.any(Kind::StreetLamp), plot.at({0, 0}), 0);
    for (int i = 0; i < 5; ++i) {
        const vec2 point = field.at(0.1f + 0.8f * works.random.in_square());
        works.try_put(works.any(Kind::Haystack), point, 0);
    }
}

void sow(Works& works, const Quad& field, uint32_t crop) {
    const Quad sown = field.inset(vec4(1.5f));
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
            const float yaw = works.random.angle();
            works.put(works.any(Kind::Sheep), point, yaw, 1.2f);
        }
    } else {
        const uint32_t strips = field.plot().size_m.x > 60 ? 1 + works.random.below(3) : 1;
        for (uint32_t strip = 0; strip < strips; ++strip) {
            const float from = float(strip) / float(strips), to = float(strip + 1) / float(strips);
            sow(works, {{field.at({from, 0}), field.at({to, 0}), field.at({to, 1}), field.at({from, 1})}},
                crops[works.random.below(crops.size())]);
        }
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

/// A heightfield has no edges, so sea cliffs get theirs from models, and so do the stacks that have fallen from them.
void raise_crags(Works& works) {
    for (int attempt = 0; attempt < 60'000; ++attempt) {
        const vec2 point = works.random.in_square() * map_side_m;
        const float height_m = works.height_m(point);
        const bool is_near_town = std::abs(to_bay(point).x) < town_reach + 0.07f && to_bay(point).y < 560;
        if (height_m < 1 || height_m > 32 || is_near_town) continue;
        const vec3 normal = works.town.map.terrain.normal_at(point);
        if (normal.y > 0.55f) continue;
        const float scale = works.random.between(0.45f, 1.1f), out_m = works.random.between(8, 40);
        const vec2 downhill = glm::normalize(vec2(normal.x, normal.z)), stack = point + out_m * downhill;
        works.put(works.any(Kind::Crag), point - 3 * scale * downhill, yaw_of(downhill), scale, height_m - 6 * scale);
        const float any_yaw = std::fmod(out_m, 2 * pi);
        if (works.height_m(stack) < 0)
            works.put(works.any(Kind::Crag), stack, any_yaw, 6 * scale / out_m + 0.1f, -0.5f);
    }
}

/// Likewise the mountain's ribs, from whose flanks the same slabs break out. They are sunk, so the ridges stay whole.
void raise_buttresses(Works& works) {
    for (int attempt = 0; attempt < 4500; ++attempt) {
        const vec2 point = works.random.in_square() * vec2(1100, 480) + vec2(800, 560);
        const float height_m = works.height_m(point);
        if (height_m < 125) continue;
        const vec3 normal = works.town.map.terrain.normal_at(point);
        const vec2 aside = 9.0f * glm::normalize(vec2(normal.z, 1e-6f - normal.x));
        const float rib_m = height_m - (works.height_m(point + aside) + works.height_m(point - aside)) / 2;
        if (normal.y > 0.6f || rib_m < 0.6f) continue;
        const float scale = 0.4f + 1.8f * std::pow(works.random.unit(), 3.0f) * ramp(260, 180, height_m);
        works.put(works.any(Kind::Crag), point, works.random.around(-0.4f, 0.9f), scale, height_m - 9 * scale);
    }
}

/// The lane along the west of the bay, with fishermen's cottages inland and their boats on the sand.
void lay_coast_road(Works& works) {
    constexpr int pieces = 48;
    std::vector<vec2>& road = works.town.new_road_m;
    for (int i = 0; i <= pieces; ++i)
        road.push_back(
            from_bay(-town_reach + 0.012f - 0.0105f * float(i), 58 + 0.5f * float(i) + 9 * std::sin(0.19f * float(i))));
    for (size_t i = 0; i < pieces; ++i) {
        const Plot piece = Plot::between(road[i], road[i + 1], new_road_width_m);
        works.lay(Cover::Lane, {piece.centre_m, piece.size_m + vec2(3.5f, 6), piece.yaw}, 0x8C7050, 2.2f);
        works.claim(piece, Use::Taken);
    }
    for (size_t i = 2; i < pieces; ++i) {
        const Plot piece = Plot::between(road[i], road[i + 1], 0);
        if (i % 4 == 2 && works.try_put(works.any(Kind::Cottage), piece.at({-12, 0}), piece.yaw + pi / 2))
            works.lay(Cover::Furrows, {piece.at({-24, 0}), {10, 13}, piece.yaw}, crops[i % crops.size()], 0.8f);
        if (i % 5 == 0) works.put(works.any(Kind::StreetLamp), piece.at({-4.4f, 0}), 0);
        if (i % 8 < 5) works.put(works.any(Kind::Fence), piece.at({4.6f, 0}), piece.yaw + pi / 2, 1.2f);
        if (i % 8 != 6) continue;
        const Plot path = Plot::between(piece.centre_m, piece.at({42, works.random.around(0, 14)}), 3.4f);
        works.lay(Cover::Lane, path, 0xA8946C, 1.5f);
        works.claim(path, Use::Taken);
        for (const Kind kind : {Kind::Shed, Kind::Laundry, Kind::Cargo}) {
            const vec2 place = works.random.in_square(), point = path.at({4 + 8 * place.x, 24 * place.y - 8});
            if (works.height_m(point) > 1) works.try_put(works.any(kind), point, path.yaw + place.x);
        }
    }
}

/// Scrub holds the crests of the dunes.
void plant_dunes(Works& works) {
    for (int attempt = 0; attempt < 200'000; ++attempt) {
        const vec2 point = works.random.in_square() * map_side_m;
        const float height_m = works.height_m(point);
        if (height_m < 1.8f || height_m > 5.5f) continue;
        const float around_m = (works.height_m(point + 5.0f) + works.height_m(point - 5.0f)) / 2;
        if (height_m > around_m + 0.12f && works.use_of({point, vec2(2)}) == Use::Wild)
            plant(works.town.map, Species::Bush, point, works.random.between(0.4f, 1), works.random);
    }
}

/// Copses, gorse and stones, in drifts over the open grass.
void scatter_heath(Works& works) {
    for (int drift = 0; drift < 3400; ++drift) {
        const vec2 centre = works.random.in_square() * map_side_m, along = direction(works.random.angle());
        const float lot = works.random.unit(), reach_m = works.random.between(6, 26);
        for (int i = 0; i < int(reach_m); ++i) {
            const vec3 offset = works.random.in_cube();
            const vec2 point =
                centre + reach_m * offset.z * (offset.x * along + 0.5f * offset.y * vec2(along.y, -along.x));
            if (works.height_m(point) < lowest_field_m || works.town.map.terrain.normal_at(point).y < 0.85f ||
                works.use_of({point, vec2(4)}) != Use::Wild)
                continue;
            const Species species = lot < 0.2f                  ? Species::Rocks
                                    : lot > 0.65f && i % 4 == 0 ? Species::Broadleaf
                                                                : Species::Bush;
            plant(works.town.map, species, point, 1.1f - 0.5f * std::abs(offset.z), works.random);
        }
    }
}

void build_fort(Works& works) {
    works.put(works.any(Kind::Fort), fort_m, -0.8f, 1, works.height_m(fort_m));
    works.claim({fort_m, vec2(90), -0.8f}, Use::Cleared);
    for (const float yaw : {-0.8f, 0.0f}) works.lay(Cover::Lane, {fort_m, vec2(98, 84), yaw}, 0x7C6C50, 12);
    const Plot approach = Plot::between(fort_m, from_bay(town_reach, 170), 7);
    works.lay(Cover::Lane, approach, lane_color, 2);
    works.claim(approach, Use::Taken);
    walk_round({Plot{fort_m, {58, 46}, -0.8f}.corners()}, 6, [&](vec2 point, vec2) {
        const float scale = works.random.between(0.3f, 0.7f), yaw = works.random.angle();
        works.put(works.any(Kind::Crag), point, yaw, scale, works.height_m(point) - 2 * scale);
    });
}

/// The field that holds a hamlet's heart has its chapel, and those around it have cottages.
void settle_or_farm(Works& works, const Quad& field) {
    const Plot plot = field.plot();
    float apart_m = infinity;
    for (const vec2 hamlet_m : hamlets_m) {
        if (holds(field, {hamlet_m})) {
            works.put(works.town.catalogue.find(Kind::Church, 1), plot.centre_m, plot.yaw, 0.55f);
            return fill_lot(works, {field.inset(vec4(3)), Quarter::Cottages});
        }
        apart_m = std::min(apart_m, glm::distance(hamlet_m, plot.centre_m));
    }
    if (apart_m > hamlet_radius_m) return farm(works, field);
    fill_lot(works, {field.inset(vec4(3)), Quarter::Cottages});
    works.try_put(works.any(Kind::StreetLamp), plot.centre_m, 0);
}

} // namespace

void build_countryside(Works& works) {
    raise_crags(works);
    raise_buttresses(works);
    lay_coast_road(works);
    build_fort(works);
    const std::vector<vec2> eastward = wander(works.random, 0.12f, 62),
                            northward = wander(works.random, 0.12f - pi / 2, 50);
    const auto corner = [&](int x, int y) { return vec2(map_side_m / 2) + eastward[size_t(x)] + northward[size_t(y)]; };
    const auto field_at = [&](int x, int y) {
        return Quad{{corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)}};
    };

    enum Tenure : uint8_t { Wild, Common, Farmed };
    content::Grid<Tenure> tenures(ivec2(lines), Wild);
    for (int y = 0; y < lines; ++y)
        for (int x = 0; x < lines; ++x)
            if (is_farmland(works, field_at(x, y)))
                tenures.at(x, y) = works.use_of(field_at(x, y).plot()) == Use::Wild ? Farmed : Common;

    // Lanes come first, so that hedges leave them open.
    for (int y = 1; y < lines; ++y)
        for (int x = 1; x < lines; ++x)
            for (int axis = 0; axis < 2; ++axis) {
                if ((axis == 0 ? y % 4 : x % 6) != 0 ||
                    std::max(tenures.at(x, y), tenures.at(x - axis, y - 1 + axis)) != Farmed)
                    continue;
                const Plot lane = Plot::between(corner(x, y), corner(x + 1 - axis, y + axis), 5);
                works.lay(Cover::Lane, {lane.centre_m, lane.size_m + vec2(1.5f, 4), lane.yaw}, lane_color, 1.6f);
                works.claim(lane, Use::Taken);
            }
    for (int y = 1; y < lines; ++y)
        for (int x = 1; x < lines; ++x) {
            const Quad field = field_at(x, y);
            if (tenures.at(x, y) == Common) leave_as_common(works, field);
            if (std::max(tenures.at(x, y), tenures.at(x, y - 1)) == Farmed)
                plant_hedge(works, corner(x, y), corner(x + 1, y));
            if (std::max(tenures.at(x, y), tenures.at(x - 1, y)) == Farmed)
                plant_hedge(works, corner(x, y), corner(x, y + 1));
            if (tenures.at(x, y) != Farmed) continue;
            works.claim(field.inset(vec4(-3)).plot(), Use::Cleared);
            settle_or_farm(works, field);
        }
    scatter_heath(works);
    plant_dunes(works);
}

} // namespace hg::procgen::town
