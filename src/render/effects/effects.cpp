#include "render/effects/effects.h"

#include "render/common/marked_ground.h"
#include "render/common/prefix_sum.h"
#include "render/effects/effects.layout.h"
#include "render/effects/shaders.h"

#include <bit>

namespace hg::render {
namespace {

static_assert(glsl::effect_ages == content::effect_ages);

constexpr size_t max_particles_in_view = 1 << 22;

} // namespace

bool shows_effects(const world::World& world, const Shot& shot) {
    return shot.settings.effects && !world.effects.all_over_by(shot.time_s);
}

void add_effects(Graph& graph, world::World& world, const EffectsRequest& request, const SceneImages& scene) {
    const glsl::EffectTables effects = world.effects.upload(request.shot.time_s);
    if (!shows_effects(world, request.shot)) return;

    // Powers of two let frames reuse each other's buffers.
    const auto capacity = uint32_t(std::min(std::bit_ceil(world.effects.particle_count()), max_particles_in_view));
    const size_t slots = std::bit_ceil(effects.chunk_count) * size_t(glsl::systems_per_chunk);
    const BufferId placed = graph.create_buffer("placed systems", slots * sizeof(glsl::PlacedSystem));
    const BufferId first_particles = graph.create_buffer("first particles", slots * sizeof(uint32_t));
    const BufferId chunks =
        graph.create_buffer("particles of chunks", slots / glsl::systems_per_chunk * sizeof(uint32_t));
    const BufferId sprites = graph.create_buffer("particles", capacity * sizeof(glsl::Sprite));
    SpriteTiles tiles(graph, "particles", request.view.size, capacity, request.budget);

    Pass& cull = graph.pass("particles.cull");
    cull.dispatch(shaders::cull_systems, size_t(effects.system_count),
                  glsl::CullSystemsParams{request.tables, effects, cull.write(placed), cull.write(first_particles),
                                          cull.write(chunks), request.view});
    add_prefix_sum(graph, "particles.cull", chunks, effects.chunk_count, tiles.counts(),
                   offsetof(glsl::SpriteCounts, sprites), glsl::sprite_group_size);

    Pass& place = graph.pass("particles.place");
    place.dispatch_indirect(shaders::place_particles, tiles.counts(), offsetof(glsl::SpriteCounts, sprites),
                            glsl::PlaceParticlesParams{.tables = request.tables,
                                                       .effects = effects,
                                                       .tiles = tiles.bind_footprints(place),
                                                       .placed = place.read(placed),
                                                       .first_particles = place.read(first_particles),
                                                       .first_of_chunks = place.read(chunks),
                                                       .sprites = place.write(sprites),
                                                       .lighting = request.lighting.bind(place),
                                                       .view = request.view});
    tiles.add_lists(request.stats);

    // In place, so that a tile without particles costs next to nothing.
    Pass& blend = graph.pass("particles.blend");
    blend.dispatch(shaders::blend_particles, request.view.size,
                   glsl::BlendParticlesParams{.tiles = tiles.bind_lists(blend),
                                              .sprites = blend.read(sprites),
                                              .view = request.view,
                                              .ground = marked_ground(world, request.shot.settings, request.view),
                                              .depth = blend.sample(scene.depth),
                                              .color = blend.sample(scene.color),
                                              .target = blend.write(scene.color)});
}

} // namespace hg::render
