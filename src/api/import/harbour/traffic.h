// What goes round the harbour's streets and sky. Where it is depends on the time alone.
#pragma once

#include "api/import/troops.h"
#include "procgen/random.h"
#include "procgen/town/town.h"

namespace hg::stages::harbour {

/// Walkers, carts and gulls.
class Traffic {
public:
    /// `models` are those of the town's designs.
    Traffic(Scene& scene, const procgen::town::Town& town, std::span<const ModelId> models);

    void tick(Scene& scene, double time_s);

private:
    /// A closed way, as points at even steps, with the yaw in w.
    struct Track {
        std::vector<vec4> points;
    };
    struct Traveller {
        size_t track;
        float start; ///< In steps, as is the next.
        float rate;
        float aside_m = 0;
    };

    void add_route(Scene& scene, const procgen::town::Town& town, std::span<const ModelId> models,
                   const procgen::town::Route& route);
    void add_gulls(Scene& scene, ModelId model);

    procgen::Random random_{1};
    std::vector<Track> tracks_;
    std::vector<Traveller> travellers_;
    Troops troops_;
};

} // namespace hg::stages::harbour
