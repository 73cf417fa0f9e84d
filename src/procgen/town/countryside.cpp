// Fields lie between two families of wandering lines. Each corner is the sum of a point of either, so every field is
// a parallelogram, which one decal covers.
#include "procgen/field.h"
#include "procgen/town/blocks.h"
#include "procgen/town/crofts.h"
#include "procgen/town/land.h"

namespace hg::procgen::town {
namespace {

constexpr int lines = 44;
constexpr float steepest_field = 0.27f, lowest_field_m = 3.8f, hedge_spacing_m = 2.9f;
constexpr std::array<uint32_t, 9> crops{0xAC9048, 0xA09054, 0xB49C58, 0x607C34, 0x5C4C3A,
                                        0x7C8840, 0xA48844, 0x506C30, 0xA8985C};

constexpr std::array<vec2, 3> hamlets_m{{{640, 1620}, {800, 1850}, {1960, 1400}}};
constexpr float hamlet_radius_m = 72;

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
    works.lay(Cover::Earth, {plot.centre_m, vec2(46, 38), plot.yaw}, 0x847050, 12);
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

void plant_orchard(Works& works, const Quad& field) {
    const ivec2 trees(field.plot().size_m / 7.5f);
    for (int tree = 0; tree < trees.x * trees.y; ++tree)
        works.plant(Species::Broadleaf, field.at((vec2(tree % trees.x, tree / trees.x) + 0.5f) / vec2(trees)), 0.5f);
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
        plant_orchard(works, field.inset(vec4(3)));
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
            sow(works, field.part({from, 0}, {to, 1}), crops[works.random.below(crops.size())]);
        }
    }
}

/// What the town leaves of a field is parted into allotments, orchards and copses.
void leave_as_common(Works& works, const Quad& field) {
    for (int i = 0; i < 6; ++i) {
        const vec2 size(1 / 3.0f, 0.5f), first = vec2(i % 3, i / 3) * size;
        const Quad part = field.part(first, first + size);
        const float lot = works.random.unit();
        if (lot < 0.65f && works.use_of(part.plot()) == Use::Wild) {
            if (lot < 0.45f)
                sow(works, part, crops[works.random.below(crops.size())]);
            else
                plant_orchard(works, part);
            enclose(works, part);
            works.claim(part.plot(), Use::Cleared);
        }
        for (int attempt = 0; attempt < 4; ++attempt) {
            const vec2 point = part.at(works.random.in_square());
            if (works.use_of({point, vec2(6)}) == Use::Wild)
                works.plant(attempt % 2 == 0 ? Species::Broadleaf : Species::Bush, point, 1);
        }
    }
}

/// What has fallen from the sea cliffs.
void strew_stacks(Works& works) {
    content::Map& map = works.town.map;
    for (int attempt = 0; attempt < 50'000; ++attempt) {
        const vec2 point = works.random.in_square() * map_side_m;
        const float height_m = works.height_m(point);

        if (height_m < 1 || height_m > 32 || is_in_port(point)) continue;
        const vec3 normal = map.terrain.normal_at(point);
        if (normal.y > 0.55f) continue;
        const float out_m = works.random.between(6, 34);
        const vec2 stack = point + out_m * glm::normalize(vec2(normal.x, normal.z));
        if (works.height_m(stack) > 0) continue;
        works.plant(Species::Boulder, stack, 0.4f + 13 / out_m);
        map.props.back().position_m.y = -0.6f;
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
    const Plot last = Plot::between(road[pieces - 1], road[pieces], 0);
    works.lay(Cover::Earth, {last.at({0, 8}), vec2(36), last.yaw}, 0x847050, 10);
    works.put(works.any(Kind::Barn), last.at({0, 17}), last.yaw + pi);
    for (size_t i = 2; i < pieces; ++i) {
        const Plot piece = Plot::between(road[i], road[i + 1], 0);
        if (i % 4 == 2) line_with_crofts(works, {piece.centre_m, {new_road_width_m + 4, 18}, piece.yaw}, 0.8f);
        if (i % 5 == 0) works.put(works.any(Kind::StreetLamp), piece.at({-4.4f, 0}), 0);

        if (i % 12 != 4) continue;
        const Plot path = Plot::between(piece.centre_m, piece.at({42, works.random.around(0, 14)}), 3.4f);
        lay_track(works, path.at(-path.size_m * vec2(0, 0.5f)), path.at(path.size_m * vec2(0, 0.5f)));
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
            const float height_m = works.height_m(point);
            if (height_m < lowest_field_m || height_m > 1.5f * foothills_m ||
                works.town.map.terrain.normal_at(point).y < 0.85f || works.use_of({point, vec2(4)}) != Use::Wild)
                continue;
            const Species species = lot < 0.2f                  ? Species::Rocks
                                    : lot > 0.65f && i % 4 == 0 ? Species::Broadleaf
                                                                : Species::Bush;
            plant(works.town.map, species, point, 1.1f - 0.5f * std::abs(offset.z), works.random);
        }
    }
}

/// With a track down its ramp to the town.
void build_fort(Works& works) {
    works.put(works.any(Kind::Fort), fort_site.centre_m, fort_site.yaw, 1, fort_level_m);
    works.lay(Cover::Earth, {fort_site.centre_m, fort_site.size_m + 14.0f, fort_site.yaw}, 0x6C6048, 5);
    works.fell({fort_site.centre_m, fort_site.size_m + 64.0f, fort_site.yaw});
    const std::array bends{fort_site.at({31, 0}), fort_site.at({62, 1}), fort_site.at({98, -3}),
                           from_bay(town_reach + 0.06f, 135), from_bay(town_reach - 0.01f, 160)};
    for (size_t i = 1; i < bends.size(); ++i) lay_track(works, bends[i - 1], bends[i]);
    for (size_t i = 3; i < bends.size(); ++i) line_with_crofts(works, Plot::between(bends[i - 1], bends[i], 7), 0.8f);
}

/// The town frays into crofts along its outer lanes, in some places more than in others.
void build_outskirts(Works& works) {
    for (const Street& street : works.plan.streets)
        if (street.way == Way::Lane)
            line_with_crofts(works, street.plot, 0.85f + 0.3f * std::sin(0.021f * street.plot.centre_m.x));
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
    strew_stacks(works);
    lay_coast_road(works);
    build_fort(works);
    build_outskirts(works);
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
                lay_track(works, corner(x, y), corner(x + 1 - axis, y + axis));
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
