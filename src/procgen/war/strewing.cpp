#include "procgen/war/strewing.h"

#include "procgen/ground_cover.h"
#include "procgen/herbs.h"
#include "procgen/props.h"
#include "procgen/war/litter.h"
#include "procgen/war/theatre.h"

#include <array>
#include <map>

namespace hg::procgen {
namespace {

using content::Map, theatre::Soil;

/// What grows or lies there in peace. These kinds follow those of the litter.
enum class Wild : uint8_t { Stone = litter_count, GreenBush, Snag, Tussock };

/// What stands in the armies' way is low enough to be driven over.
class Strewer {
public:
    Strewer(Map& map, const Noise& noise, const theatre::Chart& chart, uint32_t seed)
        : map_(map), noise_(noise), chart_(chart), first_kind_(uint32_t(map.prop_kinds.size())), random_(seed) {
        constexpr vec3 stone(0.2f, 0.18f, 0.145f), straw(0.15f, 0.115f, 0.05f), green(0.075f, 0.09f, 0.04f);
        const auto add = [&](const content::SharedModel& model) {
            map.prop_kinds.push_back({model->materials[0].name, model});
        };
        for (size_t litter = 0; litter < litter_count; ++litter) add(make_litter(Litter(litter)));
        const std::array<PropRecipe, 3> recipes{{{Species::Rocks, 0, false, stone},
                                                 {Species::Bush, 1, false, green},
                                                 {Species::DeadTree, 0, false, 0.2f * stone}}};
        for (const content::SharedModel& model : make_props(recipes)) add(model);
        add(make_herbs(Herb::Tussocks, straw, 0));
    }

    /// Stones crop out along the banks, and scrub keeps to the dips. Most lie where the armies meet.
    void follow_folds() {
        constexpr int tries = 10'000;
        for (int i = 0; i < tries; ++i) {
            const vec3 dice = random_.in_cube();
            const theatre::Sector& sector = theatre::sectors()[size_t(i) % theatre::sectors().size()];
            const vec2 xz_m =
                theatre::on_map(sector.point({1300 * dice.x * (0.3f + 0.7f * dice.x * dice.x), 210 * dice.y}));
            const Soil soil = soil_under(xz_m);
            if (!is_dry(xz_m) || soil.wild_m > 10 || soil.holding_m < 0 || noise_.smooth(soil.point, 71) < 0.3f)
                continue;
            const float size = 0.4f + 0.4f * dice.z * dice.z;
            if (soil.wild_m > -4 && soil.embattled() > 0.5f)
                clump(Wild::Snag, xz_m, 0.8f + 0.5f * dice.z, 2);
            else if (map_.terrain.normal_at(xz_m).y < 0.988f)
                clump(Wild::Stone, xz_m, size, 6);
            else if (soil.bare < 0.4f && soil.lush > 0.3f + dice.z && soil.embattled() < 0.2f)
                clump(Wild::GreenBush, xz_m, size, 6);
        }
    }

    /// Around a place in the sector on the coast, where the cameras come close.
    void litter_coast(vec2 middle_m, vec2 reach_m, int tries, float size, bool has_stumps) {
        for (int i = 0; i < tries; ++i) {
            const vec3 dice = random_.in_cube();
            const vec2 xz_m = theatre::on_coast(middle_m + reach_m * vec2(dice));
            const Soil soil = soil_under(xz_m);
            if (!is_dry(xz_m)) continue;
            const bool is_overgrown = noise_.smooth(soil.point, 190) + 2 * (0.5f - soil.bare) > 0.55f + 0.3f * dice.z;
            if (is_overgrown && soil.burnt < 0.6f)
                clump(Wild::Tussock, xz_m, 1.7f * size, 3, 1.5f);
            else if (is_overgrown && dice.z > 0.2f)
                clump(has_stumps && random_.chance(0.15f) ? Litter::Stump : Litter::Bramble, xz_m, 1.2f * size, 2, 3);
            else if (dice.z < soil.embattled() - 1.1f - 0.3f * size + 0.6f * noise_.smooth(soil.point, 150))
                put(random_.chance(0.14f) ? Litter::Scrap : Litter::Clods, xz_m, size * (1 + 0.3f * dice.z));
        }
    }

    void heap_scrap(vec2 xz_m) { clump(Litter::Scrap, xz_m, 2.2f, 3, 1); }

    /// In broken belts on the flanks of each sector, which no file crosses.
    void set_tank_traps() {
        for (const theatre::Sector& sector : theatre::sectors())
            for (int trap = 0; trap < 400; ++trap) {
                const vec3 dice = random_.in_cube();
                const float along_m = 1.5f * float(trap) - 300, flank = trap % 2 == 0 ? 1 : -1;
                const float out_m = sector.width_m / 2 + 9 + 5 * std::sin(along_m / 23) + 3 * float(trap / 2 % 2);
                const vec2 xz_m = theatre::on_map(sector.point(vec2(along_m, flank * out_m) + vec2(dice)));
                if (std::sin(along_m / 17 + flank) > 0.5f * dice.z && map_.terrain.height_at(xz_m) > 1 &&
                    soil_under(xz_m).wild_m < 25)
                    put(Litter::TankTrap, xz_m, 1);
            }
    }

    /// A small one's is a single model. Clods lie in rays around a great one.
    void raise_rim(const Crater& crater) {
        if (crater.radius_m < least_dug_radius_m)
            return put(Litter::Rim, crater.centre_m, crater.radius_m / rim_radius_m);
        bank_up(crater.centre_m, crater.radius_m, 0.55f + 0.035f * crater.radius_m);
        for (int ray = 0; ray < int(0.5f * crater.radius_m); ++ray) {
            const vec2 out = direction(random_.angle()) * crater.radius_m;
            for (const float reach : {0.6f, 1.35f, 1.8f})
                put(Litter::Clods, crater.centre_m + reach * out, 2.6f - reach);
        }
    }

    /// A ring of spoil, with gaps.
    void bank_up(vec2 centre_m, float radius_m, float size, float least_bearing = 0, float arc = 2 * pi) {
        const float step = 0.75f * size * spoil_length_m / radius_m;
        for (int piece = 0; float(piece) * step < arc; ++piece) {
            const float bearing = least_bearing + float(piece) * step;
            const vec3 dice = random_.in_cube();
            if (dice.z < 0.75f)
                put(Litter::Spoil, centre_m + direction(bearing) * (radius_m + size * dice.x),
                    size * (1 + 0.3f * dice.z), pi / 2 - bearing + 0.25f * dice.y);
        }
    }

private:
    Soil soil_under(vec2 xz_m) const { return soil_at(noise_, chart_.at(xz_m / theatre::half_side_m - 1.0f)); }
    bool is_dry(vec2 xz_m) const { return map_.terrain.height_at(xz_m) > 3; }

    /// It leans with the ground.
    template <typename Kind> void put(Kind kind, vec2 xz_m, float size, std::optional<float> yaw = {}) {
        const quat lean(vec3(0, 1, 0), map_.terrain.normal_at(xz_m));
        map_.props.push_back({first_kind_ + uint32_t(kind),
                              {xz_m.x, map_.terrain.height_at(xz_m), xz_m.y},
                              lean * yaw_rotation(yaw.value_or(random_.angle())),
                              size});
    }

    /// The largest lies in the middle.
    template <typename Kind> void clump(Kind kind, vec2 centre_m, float size, int count, float spread = 9) {
        for (int i = 0; i < count; ++i) {
            const float out = spread * std::sqrt(float(i) / float(count));
            put(kind, centre_m + size * out * direction(random_.angle()), size / (1 + out / 3));
        }
    }

    Map& map_;
    const Noise& noise_;
    const theatre::Chart& chart_;
    uint32_t first_kind_;
    Random random_;
};

/// Crags on the cliffs around the sector on the coast.
void break_cliffs(Map& map) {
    constexpr size_t tier = cover_tiers.size() - 1;
    constexpr int reach = 2;
    std::vector<const content::Layer*> layers;
    layers.reserve(map.layers.size());
    for (const content::Layer& layer : map.layers) layers.push_back(&layer);
    const GroundCover cover(map, map.terrain, std::move(layers));
    const ivec2 middle(theatre::on_coast({-150, -400}) / float(cover_tiers[tier].tile_m));
    std::map<uint32_t, uint32_t> kinds;
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x)
            for (content::Prop prop : cover.plant(tier, middle + ivec2(x, y), {})) {
                const auto [kind, is_new] = kinds.try_emplace(prop.kind, uint32_t(map.prop_kinds.size()));
                if (is_new) map.prop_kinds.push_back({"crag", cover.make_model(prop.kind)});
                prop.kind = kind->second;
                map.props.push_back(prop);
            }
}

} // namespace

void strew_battlefield(Map& map, const Noise& noise, const theatre::Chart& chart, std::span<const Crater> craters,
                       uint32_t seed) {
    break_cliffs(map);
    Strewer strewer(map, noise, chart, seed);
    strewer.follow_folds();
    strewer.litter_coast({90, 25}, {260, 135}, 2000, 1, true);
    strewer.litter_coast({112, 88}, {36, 38}, 420, 0.62f, false);
    for (const vec2 place_m : theatre::blazes) strewer.heap_scrap(theatre::on_coast(place_m));
    strewer.set_tank_traps();
    for (const Crater& crater : craters) strewer.raise_rim(crater);
    for (const theatre::Holding& holding : theatre::holdings()) {
        if (holding.use == theatre::Holding::Camp) continue;
        // The armies march out of a base's front, and an outpost is entered from behind.
        const bool is_outpost = holding.use == theatre::Holding::Outpost;
        const float first = holding.bearing - theatre::heading + (is_outpost ? -2 : 1.15f);
        strewer.bank_up(theatre::on_map(holding.centre), holding.radius_m + (is_outpost ? 2 : 26),
                        is_outpost ? 1.8f : 4, first, 4);
    }
}

} // namespace hg::procgen
