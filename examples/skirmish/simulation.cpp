#include "simulation.h"

#include <algorithm>
#include <utility>

namespace skirmish {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double longest_frame_s = 0.5;

template <typename T> void hand_over(std::vector<T>& from, std::vector<T>& to) {
    std::ranges::move(from, std::back_inserter(to));
    from.clear();
}

} // namespace

Simulation::Simulation(hg::Scene& scene, const Art& art, const Land& land)
    : game_(scene, art, land), world_(game_.world), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Simulation::run(const std::stop_token& stop) try {
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        hand_over(game_.scene_work, scene_work_);
        hand_over(game_.news, news_);
        world_ = game_.world;

        const auto next_tick = std::chrono::duration_cast<Clock::duration>(Seconds(world_.time_s + tick_s));
        const auto is_watched = [&] { return world_.time_s < shown_s_ + longest_frame_s; };
        if (!is_watched()) {
            caught_up_.wait(lock, stop, is_watched);
            start_ = Clock::now() - next_tick;
        }
        caught_up_.wait_until(lock, stop, start_ + next_tick, [] { return false; });
        const auto commands = std::exchange(commands_, {});
        lock.unlock();

        for (const auto& command : commands) command(game_);
        game_.tick();
    }
} catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
}

void Simulation::command(std::function<void(Game&)> command) {
    const std::lock_guard lock(mutex_);
    commands_.push_back(std::move(command));
}

Simulation::Moment Simulation::catch_up(hg::Scene& scene) {
    std::unique_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    shown_s_ = std::min(Seconds(Clock::now() - start_).count() - tick_s, world_.time_s);
    Moment moment{world_, std::exchange(news_, {}), shown_s_};
    const auto work = std::exchange(scene_work_, {});
    lock.unlock();
    caught_up_.notify_one();

    for (const auto& job : work) job(scene);
    return moment;
}

} // namespace skirmish
