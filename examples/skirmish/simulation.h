#pragma once

#include "game.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace skirmish {

/// Ticks a game by the clock, on a thread of its own. While no frame comes, as when the window is minimised, it pauses.
class Simulation {
public:
    Simulation(hg::Scene& scene, const Art& art, const Land& land);

    /// Runs before the next tick.
    void command(std::function<void(Game&)> command);

    struct Moment {
        World world;
        std::vector<std::string> news; ///< Since the last call.
        double display_time_s;         ///< One tick ago, so that the frame lies between the last two ticks.
    };

    /// Once for each frame. It also does the scene's waiting work.
    Moment catch_up(hg::Scene& scene);

private:
    using Clock = std::chrono::steady_clock;

    void run(const std::stop_token& stop);

    Game game_;

    std::mutex mutex_; ///< Guards all from here to the thread, and is never held during a tick or a frame.
    std::condition_variable_any caught_up_;
    Clock::time_point start_ = Clock::now();
    double shown_s_ = 0;
    std::vector<std::function<void(Game&)>> commands_;
    std::vector<std::function<void(hg::Scene&)>> scene_work_;
    std::vector<std::string> news_;
    World world_;
    std::exception_ptr failure_;

    std::jthread thread_;
};

} // namespace skirmish
