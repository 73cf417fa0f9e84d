// The benchmark's scene, under the rules of bench/README.md.
#include "api/import/benchmark_files.h"
#include "api/import/stages.h"
#include "api/import/troops.h"
#include "core/convert.h"
#include "core/error.h"

#include <algorithm>

namespace hg::stages {
namespace {

/// Consecutive units that differ only in the centres of their circles, so that they share their trigonometry.
struct Squad {
    float radius_m;
    float phase;
    float rate;
    size_t model;
    uint8_t team;

    bool operator==(const Squad&) const = default;
};

PlainLight read_light(const BenchmarkFiles& files) {
    const vec3 toward_sun = vector_at(files["sun"], "toward");
    return {.toward_sun = {toward_sun.x, toward_sun.y, toward_sun.z},
            .sun = to_color(vector_at(files["sun"], "irradiance") / pi),
            .sky = to_color(vector_at(files["ambient"], "sky")),
            .ground = to_color(vector_at(files["ambient"], "ground")),
            .background = to_color(files["background"].numbers(vec3(0))),
            .exposure = number_at(files["image"], "exposure")};
}

NamedCamera read_camera(const Json& entry, vec3 origin_m) {
    const dvec3 eye = origin_m + vector_at(entry, "eye"), target = origin_m + vector_at(entry, "target");
    const dvec3 pan_mps = vector_at(entry, "pan_mps");
    const Camera lens{.fov_y = glm::radians(number_at(entry, "fov_y_deg")),
                      .near_m = number_at(entry, "near_m"),
                      .shadow_distance_m = number_at(entry, "shadow_far_m")};
    return {std::string(entry["name"].text()), [=](Size, double time_s) {
                const dvec3 from = eye + pan_mps * time_s, to = target + pan_mps * time_s;
                Camera camera = lens;
                camera.eye = {from.x, from.y, from.z};
                camera.target = {to.x, to.y, to.z};
                return camera;
            }};
}

class BenchmarkStage : public Stage {
public:
    explicit BenchmarkStage(BenchmarkFiles& files)
        : Stage(Map(std::make_shared<const content::Map>(files.read_map()))) {
        const Json image = files["image"];
        size = {int(image["width"].whole()), int(image["height"].whole())};
        if (size.width <= 0 || size.height <= 0) fail("{}: the image's size is out of range", image.file());
        frame_step_s = number_at(image, "frame_step_s");
        settings.lod_error_px = number_at(image, "lod_error_px");
        settings.shadow_size = int(files["sun"]["shadow_size"].whole());
        settings.warped_shadows = settings.soft_ground_shadows = false;
        settings.anisotropy = false;
        daylight.plain = read_light(files);
        for (const Json& entry : files["cameras"].items()) set_camera(read_camera(entry, files.origin_m()));
        for (const Json& color : files["teams"].items()) team_colors_.push_back(to_color(color.numbers(vec3(0))));
        read_units(files);
    }

    void advance(Scene& scene, double time_s) override {
        size_t first = 0;
        for (const auto& [squad, count] : squads_) {
            const auto yaw = float(std::remainder(squad.phase + squad.rate * time_s, 2 * std::numbers::pi));
            std::fill_n(&troops_.yaws[first], count, yaw);
            place_on_ground(first, count, squad.radius_m * vec2(-std::cos(yaw), std::sin(yaw)));
            first += count;
        }
        troops_.submit(scene, time_s);
    }

private:
    void read_units(const BenchmarkFiles& files) {
        const content::Grid<float> table = files.read_table("units", 7);
        const vec3 origin_m = files.origin_m();
        for (int y = 0; y < table.size.y; ++y) {
            const float* row = &table.at(0, y);
            const Squad squad{row[2], row[3], row[4], files.checked_index(row[5], map.content()->prop_kinds.size()),
                              uint8_t(files.checked_index(row[6], team_colors_.size()))};
            if (squads_.empty() || squads_.back().first != squad) squads_.emplace_back(squad, 0);
            ++squads_.back().second;
            centres_m_.emplace_back(origin_m.x + row[0], origin_m.z + row[1]);
        }
    }

    /// The rules ask for bilinear heights. This is inside the timed frame, so it calls nothing.
    void place_on_ground(size_t first, size_t count, vec2 offset_m) {
        const content::Heightfield& terrain = map.content()->terrain;
        const float* heights_m = terrain.heights_m.values.data();
        const int row = terrain.heights_m.size.x;
        const auto cells_per_m = float(1 / terrain.cell_m);
        const float last_cell = std::nextafter(float(row - 1), 0.0f);
        const vec2* centres_m = &centres_m_[first];
        Vec3* positions = &troops_.positions[first];

        for (size_t i = 0; i < count; ++i) {
            const float x_m = centres_m[i].x + offset_m.x, z_m = centres_m[i].y + offset_m.y;
            const float u = std::min(std::max(x_m * cells_per_m, 0.0f), last_cell);
            const float v = std::min(std::max(z_m * cells_per_m, 0.0f), last_cell);
            const float* corner = heights_m + ptrdiff_t(int(v)) * row + int(u);
            const float east = u - float(int(u)), south = v - float(int(v));
            const float north_m = corner[0] + east * (corner[1] - corner[0]);
            const float south_m = corner[row] + east * (corner[row + 1] - corner[row]);
            positions[i] = {x_m, north_m + south * (south_m - north_m), z_m};
        }
    }

    void populate(Scene& scene) override {
        for (size_t team = 0; team < team_colors_.size(); ++team) scene.set_team_color(int(team), team_colors_[team]);
        const std::vector<content::PropKind>& kinds = map.content()->prop_kinds;
        std::vector<ModelId> models(kinds.size());
        troops_ = {};
        for (const auto& [squad, count] : squads_) {
            if (!models[squad.model]) models[squad.model] = scene.add_model(Model(kinds[squad.model].model));
            troops_.add(scene, models[squad.model], count, squad.team);
        }
    }

    std::vector<Color> team_colors_;
    std::vector<std::pair<Squad, size_t>> squads_; ///< Each with its count of units.
    std::vector<vec2> centres_m_;
    Troops troops_;
};

} // namespace

std::unique_ptr<Stage> open_benchmark(const std::filesystem::path& path, const ImportOptions& /*options*/) {
    BenchmarkFiles files(path);
    return std::make_unique<BenchmarkStage>(files);
}

} // namespace hg::stages
