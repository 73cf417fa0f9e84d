// A model alone, on plain grey ground.
#include "api/import/input.h"
#include "api/import/map_cameras.h"
#include "api/import/marching.h"
#include "api/import/stages.h"
#include "content/pose.h"
#include "core/error.h"
#include "core/math.h"
#include "formats/model_file.h"

#include <highground/document.hpp>

namespace hg::stages {
namespace {

/// Models outside this range are scaled into it.
constexpr double least_radius_m = 0.5, most_radius_m = 200;

constexpr double ground_side_radii = 128;
constexpr float three_quarter_heading = -0.6f;

Map plain_ground(double radius_m) {
    constexpr int cells = 64;
    const std::vector<float> heights_m(size_t(cells + 1) * (cells + 1));
    return Map({.samples = {cells + 1, cells + 1},
                .heights_m = heights_m,
                .cell_m = ground_side_radii * radius_m / cells,
                .layers = {{.name = "ground", .tint = {0.2f, 0.2f, 0.2f}}},
                .detail_scale = float(radius_m / 5)});
}

/// Fits a sphere into the picture, and then moves away by the factor `room`.
NamedCamera framing(std::string name, Position centre, double radius_m, float pitch, double room) {
    return {std::move(name), [=](Size picture, double) {
                const double narrowing = std::min(1.0, double(picture.width) / picture.height);
                const double half_angle = std::atan(std::tan(Camera().fov_y / 2.0) * narrowing);
                return Camera::orbit(centre, room * radius_m / std::sin(half_angle), three_quarter_heading, pitch);
            }};
}

/// Each clip gets whole laps, of at least this long together.
constexpr double least_turn_s = 3;

/// The clip whose turn it is.
ClipPlay clip_at(const std::vector<ClipInfo>& clips, std::optional<int> chosen, double time_s) {
    std::vector<std::pair<int, double>> turns;
    double round_s = 0;
    for (int clip = 0; clip < int(clips.size()); ++clip) {
        if (chosen && clip != chosen) continue;
        const double lap_s = clips[size_t(clip)].duration_s;
        const bool repeats = clips[size_t(clip)].loops && lap_s > 0;
        round_s += turns.emplace_back(clip, repeats ? std::ceil(least_turn_s / lap_s) * lap_s : lap_s + 1).second;
    }
    if (turns.empty()) return {};
    double start_s = std::floor(time_s / round_s) * round_s;
    size_t turn = 0;
    while (turn + 1 < turns.size() && time_s >= start_s + turns[turn].second) start_s += turns[turn++].second;
    return {.clip = turns[turn].first, .start_s = std::min(start_s, time_s)};
}

/// Widens the box by where some of the vertices go in some of the frames.
void add_travel(Box& box, const content::Model& model, const content::Clip& clip) {
    constexpr int most_frames = 24;
    constexpr size_t most_vertices = 256;
    for (int frame = 0; frame < clip.poses.size.y; frame += divide_up(clip.poses.size.y, most_frames)) {
        const std::vector<mat4> model_from_mesh = content::model_from_meshes(model, content::frame_pose(clip, frame));
        for (const content::Mesh& mesh : model.levels[0].meshes) {
            for (size_t i = 0; i < mesh.vertices.size(); i += divide_up(mesh.vertices.size(), most_vertices)) {
                const content::Vertex& vertex = mesh.vertices[i];
                box.add(content::skin_matrix(vertex, model_from_mesh) * vec4(vertex.position, 1));
            }
        }
    }
}

/// The model at rest and in the clips that will play. It stands where it does at rest.
Box room_for(const Model& model, std::optional<int> chosen) {
    const auto [low, high] = model.bounds();
    Box box{vec3(low.x, low.y, low.z), vec3(high.x, high.y, high.z)};
    const content::Model& source = *model.content();
    for (size_t clip = 0; clip < source.clips.size() && !source.joints.empty(); ++clip) {
        if (!chosen || int(clip) == chosen) add_travel(box, source, source.clips[clip]);
    }
    box.low.y = float(low.y);
    return box;
}

class LoneModelStage : public Stage {
public:
    LoneModelStage(Model model, std::optional<int> clip, dvec3 low, dvec3 high, double radius_m)
        : Stage(plain_ground(radius_m)), model_(std::move(model)), clip_(clip) {
        const double scale = low == high ? 1 : 2 * radius_m / glm::distance(low, high);
        const dvec3 half = scale * (high - low) / 2.0;

        // The gap keeps a flat model from sharing the ground's plane.
        const dvec3 centre(ground_side_radii * radius_m / 2, half.y + radius_m / 500, ground_side_radii * radius_m / 2);
        origin_ = centre - scale * (low + high) / 2.0;
        scale_ = float(scale);

        const double reach = std::max(1.15 * std::max(half.x, half.z), radius_m / 4);
        bounds = {{centre.x - reach, 0, centre.z - reach}, {centre.x + reach, centre.y + half.y, centre.z + reach}};
        const Position target{centre.x, centre.y, centre.z};
        set_camera(framing("overview", target, radius_m, 0.42f, 1));
        set_camera(fixed_camera("top", Camera::top(bounds)));
        set_camera(framing("street", target, radius_m, 0.12f, 1));
        set_camera(framing("battle", target, radius_m, 0.7f, 3));
        set_camera(framing("strategic", target, radius_m, 0.95f, 10));
    }

    void advance(Scene& scene, double time_s) override {
        const Position origin{origin_.x, origin_.y, origin_.z};
        const ClipPlay play = clip_at(model_.clips(), clip_, time_s);
        const Aim aim = scanning_aim(0, time_s);
        scene.submit_tick(time_s, {.count = 1, .ids = &unit_, .positions = &origin, .aims = &aim, .clips = &play});
    }

private:
    void populate(Scene& scene) override { unit_ = scene.add_units(scene.add_model(model_), 1, scale_).front(); }

    Model model_;
    std::optional<int> clip_;
    dvec3 origin_{0};
    float scale_ = 1;
    UnitId unit_;
};

std::unique_ptr<Stage> stage_of(Model model, const std::filesystem::path& path, const ImportOptions& options) {
    std::optional<int> clip;
    try {
        if (!options.clip.empty()) clip = model.clip(options.clip);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
    const Box box = room_for(model, clip);
    const dvec3 low(box.low), high(box.high);
    const double radius_m = glm::clamp(glm::distance(low, high) / 2, least_radius_m, most_radius_m);
    return std::make_unique<LoneModelStage>(std::move(model), clip, low, high, radius_m);
}

} // namespace

std::unique_ptr<Stage> open_lone_model(const std::filesystem::path& path, const ImportOptions& options) {
    return stage_of(load_model(path, options), path, options);
}

} // namespace hg::stages

std::unique_ptr<hg::Stage> hg::open_stage(const std::filesystem::path& input, const ImportOptions& options,
                                          std::vector<std::filesystem::path>& companions) {
    companions.clear();
    if (std::error_code ignored; !formats::is_model_file(input) || !std::filesystem::is_regular_file(input, ignored))
        return open_stage(input, options);
    const Model model(formats::read_model(input, options.game_folders, api::storage_of(options), &companions));
    return stages::stage_of(model, input, options);
}
