// A million units in formations on a generated continent. Each formation marches round a small circle in step.
#include "api/import/map_cameras.h"
#include "api/import/marching.h"
#include "api/import/stages.h"
#include "core/jobs.h"
#include "procgen/landscapes.h"

#include <algorithm>
#include <numeric>

namespace hg::stages {
namespace {

using procgen::UnitKind;

constexpr uint32_t continent_seed = 1;
constexpr size_t unit_count = 1'000'000;
constexpr double ticks_per_s = 5;

// A formation is four companies of eight by eight. Lengths are life-size, and grow with the map's detail scale.
constexpr size_t company_side = 8, company_size = company_side * company_side, formation_size = 4 * company_size;
constexpr size_t formation_count = divide_up(unit_count, formation_size);
constexpr float spacing_m = 11, company_pitch_m = 97, circle_m = 14, field_side_m = 224, flying_height_m = 55;

constexpr std::array ground_kinds{UnitKind::Tank, UnitKind::Walker,    UnitKind::HeavyTank, UnitKind::Walker,
                                  UnitKind::Tank, UnitKind::Artillery, UnitKind::Walker};

/// The map, cut into squares that each have room for one formation.
struct Fields {
    explicit Fields(const content::Map& map)
        : side_m(field_side_m * map.detail_scale), columns(int(map.terrain.size_m().x / side_m)) {}

    size_t count() const { return size_t(columns) * size_t(columns); }
    vec2 centre_m(size_t field) const { return (vec2(int(field) % columns, int(field) / columns) + 0.5f) * side_m; }
    size_t under(vec3 point) const {
        const ivec2 cell = glm::clamp(ivec2(vec2(point.x, point.z) / side_m), 0, columns - 1);
        return size_t(cell.y) * size_t(columns) + size_t(cell.x);
    }

    float side_m;
    int columns;
};

/// The driest, flattest and most open, the nearer to the middle the better.
std::vector<size_t> choose_fields(const content::Map& map, const Fields& fields) {
    constexpr float cost_of_a_prop_m = 25, cost_of_relief = 60, cost_of_water_m = 1e6f;
    std::vector<float> costs_m(fields.count());
    for (const content::Prop& prop : map.props) costs_m[fields.under(prop.position_m)] += cost_of_a_prop_m;
    for (size_t field = 0; field < fields.count(); ++field) {
        Box ground;
        for (int i = 0; i < 49; ++i) {
            const vec2 point = fields.centre_m(field) + (vec2(i % 7, i / 7) / 6.0f - 0.5f) * fields.side_m;
            ground.add({0, map.terrain.height_at(point), 0});
        }
        costs_m[field] += glm::distance(fields.centre_m(field), vec2(map.terrain.size_m()) / 2.0f) +
                          cost_of_relief * ground.size().y + (ground.low.y < map.water->level_m ? cost_of_water_m : 0);
    }
    std::vector<size_t> chosen(fields.count());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::ranges::stable_sort(chosen, {}, [&](size_t field) { return costs_m[field]; });
    chosen.resize(formation_count);
    return chosen;
}

/// Props in the armies' way move next to others, so that their number stays.
void clear_fields(content::Map& map, const Fields& fields, std::span<const size_t> chosen) {
    std::vector<bool> is_chosen(fields.count());
    for (const size_t field : chosen) is_chosen[field] = true;
    const auto in_the_way = std::ranges::partition(
        map.props, [&](const content::Prop& prop) { return !is_chosen[fields.under(prop.position_m)]; });
    const size_t kept = map.props.size() - in_the_way.size();
    for (size_t i = 0; i < in_the_way.size(); ++i) {
        content::Prop& prop = in_the_way[i] = map.props[i * kept / in_the_way.size()];
        const float before_m = map.terrain.height_at(prop.foot_m());
        prop.position_m += prop.rotation * vec3(0, 0, 5 * map.detail_scale);
        prop.position_m.y += map.terrain.height_at(prop.foot_m()) - before_m;
    }
}

class MillionStage : public Stage {
public:
    MillionStage(content::Map continent, std::vector<vec2> centres_m)
        : Stage(Map(std::make_shared<const content::Map>(std::move(continent)))), centres_m_(std::move(centres_m)),
          scale_(map.detail_scale()) {
        const Position focus = surface_point(map, {centres_m_[0].x, centres_m_[0].y});
        const Position turrets{focus.x, focus.y + 4 * scale_, focus.z};
        set_camera(fixed_camera("street", Camera::orbit(turrets, 90 * scale_, 0.6f, 0.2f)));
        set_camera(fixed_camera("battle", Camera::orbit(focus, 480 * scale_, 0.5f, 0.55f)));
        set_camera(fixed_camera("strategic", Camera::orbit(focus, 6000 * scale_, 0, 0.95f)));
    }

    /// Sends the ticks on either side of the time, unless the scene has them.
    void advance(Scene& scene, double time_s) override {
        const double before = std::floor(time_s * ticks_per_s);
        if (last_tick_ == before + 1) return;
        if (last_tick_ != before) tick(scene, before);
        tick(scene, before + 1);
    }

private:
    static UnitKind kind_of(size_t company) {
        constexpr size_t companies_per_wing = 23;
        return company % companies_per_wing == companies_per_wing - 1 ? UnitKind::Aircraft
                                                                      : ground_kinds[company % ground_kinds.size()];
    }

    void populate(Scene& scene) override {
        std::array<ModelId, procgen::basic_unit_kind_count> models;
        for (size_t kind = 0; kind < models.size(); ++kind) models[kind] = add_unit_model(scene, UnitKind(kind));

        troops_ = {};
        last_tick_.reset();
        for (size_t company = 0; company < unit_count / company_size; ++company) {
            const vec2 side = centres_m_[company / 4] - centres_m_[0];
            const auto team = uint8_t((side.y < 0 ? 1 : 0) + (side.x > 12 * field_side_m * scale_ ? 2 : 0));
            troops_.add(scene, models[size_t(kind_of(company))], company_size, team, scale_);
            for (size_t i = 0; i < company_size; ++i) add_gait(troops_, kind_of(company), procgen::walker_speed_mps);
        }
        troops_.aims.resize(unit_count);
    }

    void place_company(size_t company, double time_s) {
        const size_t formation = company / 4;
        const double angle = double(formation) + time_s * procgen::walker_speed_mps / circle_m;
        const auto yaw = float(std::remainder(angle, 2.0 * pi));
        const vec2 corner = (vec2(company & 1, company >> 1 & 1) - 0.5f) * company_pitch_m -
                            spacing_m * float(company_side - 1) / 2 + circle_m * vec2(-std::cos(yaw), std::sin(yaw));
        const float altitude_m = kind_of(company) == UnitKind::Aircraft ? flying_height_m * scale_ : 0;
        const content::Heightfield& terrain = map.content()->terrain;
        for (size_t i = 0; i < company_size; ++i) {
            const size_t unit = company * company_size + i;
            const vec2 at =
                centres_m_[formation] + scale_ * (corner + spacing_m * vec2(i % company_side, i / company_side));
            troops_.positions[unit] = {at.x, terrain.height_at(at) + altitude_m, at.y};
            troops_.yaws[unit] = yaw;
            troops_.aims[unit] = scanning_aim(unit, time_s);
        }
    }

    void tick(Scene& scene, double number) {
        parallel_for(unit_count / company_size, [&](size_t company) { place_company(company, number / ticks_per_s); });
        troops_.submit(scene, number / ticks_per_s);
        last_tick_ = number;
    }

    std::vector<vec2> centres_m_; ///< Of the formations.
    float scale_;
    Troops troops_;
    std::optional<double> last_tick_;
};

} // namespace

std::unique_ptr<Stage> make_million() {
    content::Map continent = procgen::make_continent(continent_seed);
    const Fields fields(continent);
    const std::vector<size_t> chosen = choose_fields(continent, fields);
    clear_fields(continent, fields, chosen);
    std::vector<vec2> centres_m(chosen.size());
    std::ranges::transform(chosen, centres_m.begin(), [&](size_t field) { return fields.centre_m(field); });
    return std::make_unique<MillionStage>(std::move(continent), std::move(centres_m));
}

} // namespace hg::stages
