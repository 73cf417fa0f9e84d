// What keeps a game's frame rate even: the CPU's time for a frame and for a tick, and the worst frames.
#include "jobs.h"

#include "apps/cli/zoom_path.h"

#include <highground/highground.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace hg::features {
namespace {

struct FrameTimes {
    double whole_ms = 0; ///< From the call of `render` until the device has finished.
    double cpu_ms = 0;
    double stage_ms = 0; ///< The stage's own simulation, and its calls of the API.
};

/// Draws a built-in stage, a frame at a time.
class Player {
public:
    Player(Workshop& shop, const std::string& name)
        : frames(shop.is_small ? 4 : 60), stage_(shop.stage(name)), scene_(stage_.create_scene(shop.renderer)),
          view_(shop.renderer.create_view()), size_(shop.frame_size()) {}

    Camera camera(const std::string& name, int frame = 0) const {
        if (name == "zoom") return cli::zoom_path(camera("strategic"), camera("street"), frame, frames);
        return stage_.camera(name, size_, 0);
    }

    FrameTimes draw(const Camera& camera, bool shows_decals = true) {
        Shot shot{camera, time_s_ += stage_.frame_step_s, size_, stage_.settings};
        shot.settings.decals = shows_decals;
        const Stopwatch simulation;
        stage_.prepare(scene_, shot);
        const double stage_ms = simulation.ms();
        const Stopwatch frame;
        view_.render(scene_, shot);
        view_.wait();
        return {frame.ms(), view_.stats().cpu_ms, stage_ms};
    }

    /// Leaves the pages of this camera, and no others.
    void start_at(const Camera& camera) {
        draw(camera, false);
        for (int quiet = 0; quiet < 3;) quiet = (draw(camera), view_.stats().pending_pages == 0) ? quiet + 1 : 0;
    }

    Scene& scene() { return scene_; }
    uint32_t pipelines() const { return view_.stats().pipelines; }

    const int frames;

private:
    Stage& stage_;
    Scene scene_;
    View view_;
    Size size_;
    double time_s_ = 0;
};

Figures cpu_of_frames(Workshop& shop, const std::string& stage, const std::string& camera) {
    Player player(shop, stage);
    player.start_at(player.camera(camera));
    std::vector<double> cpu_ms, stage_ms;
    for (int frame = 0; frame < player.frames; ++frame) {
        const FrameTimes times = player.draw(player.camera(camera, frame));
        cpu_ms.push_back(times.cpu_ms);
        stage_ms.push_back(times.stage_ms);
    }
    return {{"ms", median(cpu_ms)}, {"most_ms", std::ranges::max(cpu_ms)}, {"stage_ms", median(stage_ms)}};
}

/// Plays the same frames three times and takes the least time of each, so that other programs' work does not count.
Figures worst_frame(Player& player, const Camera& start, int frames, const std::function<Camera(int)>& prepare_frame) {
    std::vector least(static_cast<size_t>(frames), FrameTimes{.whole_ms = HUGE_VAL});
    player.start_at(start);
    const uint32_t pipelines = player.pipelines();
    double first_worst_ms = 0; // Only the first round pays for what grows or is sent once.
    for (int round = 0; round < 3; ++round) {
        player.start_at(start);
        for (int frame = 0; frame < frames; ++frame) {
            const FrameTimes times = player.draw(prepare_frame(frame));
            if (round == 0) first_worst_ms = std::max(first_worst_ms, times.whole_ms);
            if (times.whole_ms < least[size_t(frame)].whole_ms) least[size_t(frame)] = times;
        }
    }
    const auto worst = std::ranges::max_element(least, {}, &FrameTimes::whole_ms);
    std::vector<double> whole_ms(least.size());
    std::ranges::transform(least, whole_ms.begin(), &FrameTimes::whole_ms);
    return {{"ratio", worst->whole_ms / median(whole_ms)},
            {"median_ms", median(whole_ms)},
            {"worst_ms", worst->whole_ms},
            {"first_worst_ms", first_worst_ms},
            {"worst_cpu_ms", worst->cpu_ms},
            {"worst_frame", double(worst - least.begin())},
            {"new_pipelines", double(player.pipelines() - pipelines)}};
}

Figures worst_of_zoom(Workshop& shop, const std::string& stage) {
    Player player(shop, stage);
    return worst_frame(player, player.camera("zoom"), player.frames,
                       [&](int frame) { return player.camera("zoom", frame); });
}

Figures worst_of_jump(Workshop& shop, const std::string& stage) {
    Player player(shop, stage);
    return worst_frame(player, player.camera("strategic"), player.frames, [&](int) { return player.camera("street"); });
}

/// A scorched crater in the middle of the picture, into which the props sink.
Figures worst_of_edit(Workshop& shop, const std::string& stage) {
    Player player(shop, stage);
    const Camera camera = player.camera("battle");
    const DecalKindId scorch = player.scene().add_decal_kind({});
    return worst_frame(player, camera, player.frames / 2, [&](int frame) {
        if (frame > 0) return camera;
        const MapPoint centre{camera.target.x, camera.target.z};
        const DecalDesc decal{scorch, centre, {60, 60}};
        player.scene().raise_ground({centre, 30}, -2);
        player.scene().add_decals({&decal, 1});
        return camera;
    });
}

/// A game's own array of units.
struct Soldier {
    UnitId id;
    Position position;
    float yaw = 0;
    Aim aim;
    float damage = 0;
};

enum class TickKind : uint8_t { Places, AimsAndDamage, Shuffled };

Figures tick(Workshop& shop, size_t count, TickKind kind) {
    Bench bench = shop.island();
    std::vector<Soldier> army;
    for (const UnitId id : bench.scene.add_units(bench.add_box_model(), shop.scaled(count))) {
        const MapPoint point = spread(army.size(), bench.scene.bounds());
        army.push_back({id, {point.x, -500, point.z}, float(point.x)});
    }
    if (kind == TickKind::Shuffled) std::ranges::shuffle(army, std::minstd_rand(1)); // NOLINT(*-random-generator-seed)

    UnitStates states{.count = army.size(),
                      .ids = {&army[0].id, sizeof(Soldier)},
                      .positions = {&army[0].position, sizeof(Soldier)},
                      .yaws = {&army[0].yaw, sizeof(Soldier)}};
    if (kind == TickKind::AimsAndDamage) {
        states.aims = {&army[0].aim, sizeof(Soldier)};
        states.damage = {&army[0].damage, sizeof(Soldier)};
    }
    bench.shot.size = {64, 64};
    const auto submit = [&] { bench.scene.submit_tick(bench.shot.time_s += 0.1, states); };
    for (int warm_up = 0; warm_up < 4; ++warm_up) submit(), bench.draw();
    return shop.time(submit, [&] { bench.draw(); });
}

void check(hg_status status) {
    if (status != HG_OK) throw std::runtime_error(hg_error_message());
}

/// The C API's own cost shows in its cheapest call, and in a tick, which reads the game's arrays as they are.
Figures through_c(Workshop& shop) {
    hg_renderer renderer;
    hg_map map;
    hg_model tank;
    hg_scene scene;
    hg_view view;
    hg_model_id model;
    check(hg_renderer_create(nullptr, &renderer));
    check(hg_built_in_map("island", 1, &map));
    check(hg_built_in_model("slabs/tank", &tank));
    check(hg_renderer_create_scene(renderer, map, &scene));
    check(hg_renderer_create_view(renderer, nullptr, &view));
    check(hg_scene_add_model(scene, tank, nullptr, &model));
    std::vector<hg_unit_id> ids(shop.scaled(100'000));
    const std::vector<hg_position> positions(ids.size(), {-5000, 0, -5000});
    const std::vector<float> yaws(ids.size());
    check(hg_scene_add_units(scene, model, ids.size(), 1, ids.data()));

    const hg_unit_states states{
        .count = ids.size(), .ids = {ids.data()}, .positions = {positions.data()}, .yaws = {yaws.data()}};
    hg_shot shot{.size = {64, 64}};
    check(hg_camera_orbit({1000, 0, 1000}, 200, 0, 1, &shot.camera));
    const auto submit = [&] { check(hg_scene_submit_tick(scene, shot.time_s += 0.1, &states)); };
    const auto draw = [&] { check(hg_view_render(view, scene, &shot, shot.size)); };
    const auto finish = [&] { draw(), check(hg_view_wait(view)); };
    for (int warm_up = 0; warm_up < 4; ++warm_up) submit(), finish();
    Figures figures = shop.time(submit, finish);
    figures.emplace_back("render_ms", shop.time(draw, finish)[0].second);
    const auto ask_heights = [&] {
        float height_m = 0;
        for (int i = 0; i < 1000; ++i) check(hg_scene_ground_height(scene, {double(i), 1000}, &height_m));
    };
    figures.emplace_back("1000_heights_ms", shop.time(ask_heights)[0].second);
    for (const uint64_t id : {view.id, scene.id, tank.id, map.id, renderer.id}) check(hg_destroy(id));
    return figures;
}

} // namespace

std::vector<Job> pace_jobs() {
    std::vector<Job> jobs;
    for (const std::string stage : {"harbour", "battle"}) {
        for (const std::string camera : {"street", "battle", "strategic", "zoom"}) {
            jobs.push_back({fmt::format("cpu_frame_{}_{}", stage, camera),
                            [=](Workshop& shop) { return cpu_of_frames(shop, stage, camera); }, 0.3});
        }
        jobs.push_back({"worst_zoom_" + stage, [=](Workshop& shop) { return worst_of_zoom(shop, stage); }, 2});
        jobs.push_back({"worst_jump_" + stage, [=](Workshop& shop) { return worst_of_jump(shop, stage); }, 2});
        jobs.push_back({"worst_edit_" + stage, [=](Workshop& shop) { return worst_of_edit(shop, stage); }, 2});
    }
    const auto ticks = [](size_t count, TickKind kind) {
        return [=](Workshop& shop) { return tick(shop, count, kind); };
    };
    jobs.insert(jobs.end(), {{"tick_1k", ticks(1000, TickKind::Places)},
                             {"tick_100k", ticks(100'000, TickKind::Places), 1},
                             {"tick_100k_aims_and_damage", ticks(100'000, TickKind::AimsAndDamage), 1},
                             {"tick_100k_shuffled", ticks(100'000, TickKind::Shuffled), 1},
                             {"tick_100k_from_c", through_c, 1},
                             {"tick_1m", ticks(1'000'000, TickKind::Places)}});
    return jobs;
}

} // namespace hg::features
