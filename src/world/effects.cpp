#include "world/effects.h"

#include "core/convert.h"
#include "world/fixed_point.h"
#include "world/units.h"

#include <algorithm>

namespace hg::world {
namespace {

static_assert(uint32_t(ParticleShape::Dome) == glsl::shape_dome);

// Later than any time, yet any time can be subtracted from it.
constexpr int64_t never = std::numeric_limits<int64_t>::max() / 2;

// A loop that has always run started this long before time zero.
constexpr double always_s = 1e6;

// Keeps every sum over the particles of a frame within 32 bits.
constexpr size_t max_particles = size_t(1) << 31;

constexpr float vast_m = 1e18f;

gpu::Image upload_table(gpu::Device& device, const content::Grid<vec4>& table) {
    gpu::Image image(device, {table.size, gpu::Format::Rgba32F, gpu::Usage::Sampled});
    device.upload(image, {}, gpu::bytes_of(table.values));
    return image;
}

glsl::Emitter emitter_record(const EmitterDesc& emitter, const glsl::Flipbook& flipbook, bool loops) {
    return {.flipbook = flipbook,
            .origin_m = to_glm(emitter.origin_m),
            .shape = uint32_t(emitter.shape),
            .direction = glm::normalize(to_glm(emitter.direction)),
            .flags = emitter.lit * glsl::emitter_lit | emitter.team_colored * glsl::emitter_team_colored |
                     emitter.random_roll * glsl::emitter_random_roll | emitter.left_behind * glsl::emitter_left_behind |
                     (emitter.path == ParticlePath::Trail) * glsl::emitter_trails,
            .acceleration_mps2 = to_glm(emitter.acceleration_mps2),
            // Rounded down, so that a particle which fills it leaves no gap.
            .period = loops ? uint32_t(std::ldexp(emitter.life_s.high, glsl::time_fraction_bits)) : 0,
            .aspect = emitter.aspect,
            .streak_s = emitter.streak_s,
            .additive = emitter.additive,
            .softness = emitter.softness};
}

/// The fixed time that passes while a system's own clock counts that many seconds, rounded up.
int64_t scene_time(const glsl::System& system, double own_s) {
    return to_fixed_time(std::ldexp(own_s, glsl::speed_fraction_bits) / system.speed) + 1;
}

uint32_t default_seed(const glsl::System& system) {
    uint32_t seed = system.unit;
    for (const int64_t value :
         {system.start, int64_t(system.position.x), int64_t(system.position.y), int64_t(system.position.z)}) {
        seed = (seed ^ uint32_t(value)) * 0x9E3779B1u;
        seed ^= seed >> 15;
    }
    return seed;
}

/// A lamp's id from another scene may have matched a system's light, and removed it.
void unless_removed(const std::function<void()>& change_light) try { change_light(); } catch (const Error&) {
    return;
}

} // namespace

uint32_t Effects::add(const EffectDesc& effect, const content::BakedEffect& baked,
                      std::span<const glsl::Flipbook> flipbooks) {
    Kind kind{.tables = {upload_table(device_, baked.birth), upload_table(device_, baked.color),
                         upload_table(device_, baked.position), upload_table(device_, baked.rotation),
                         upload_table(device_, baked.scale)},
              .light = effect.light,
              .loops = effect.loops,
              .leaves_trail = std::ranges::any_of(effect.emitters, &EmitterDesc::left_behind),
              .duration_s = std::max(baked.duration_s, effect.light ? effect.light->duration_s : 0)};
    effects_.add({.birth = kind.tables[0].texture(),
                  .color = kind.tables[1].texture(),
                  .position = kind.tables[2].texture(),
                  .rotation = kind.tables[3].texture(),
                  .scale = kind.tables[4].texture(),
                  .first_emitter = uint32_t(emitters_.size()),
                  .rows = uint32_t(baked.birth.size.y),
                  .copies = effect.weather ? uint32_t(effect.weather->copies) : 1,
                  .reach_m = baked.reach_m,
                  .longest_life_s = baked.longest_life_s,
                  .weather_cube = effect.weather ? to_fixed(effect.weather->cube_m) : 0});
    for (size_t i = 0; i < flipbooks.size(); ++i)
        emitters_.add(emitter_record(effect.emitters[i], flipbooks[i], effect.loops));
    kinds_.push_back(std::move(kind));
    return uint32_t(kinds_.size() - 1);
}

glsl::System Effects::record_of(const SystemDesc& system) const {
    const Kind& kind = kinds_[system.effect.index];
    const vec4 turn = glm::normalize(vec4(system.rotation.x, system.rotation.y, system.rotation.z, system.rotation.w));
    glsl::System record{
        .start = to_fixed_time(system.time_s.value_or(kind.loops ? -always_s : 0)),
        .stop = never,
        .rotation = {glm::packSnorm2x16({turn.x, turn.y}), glm::packSnorm2x16({turn.z, turn.w})},
        .position = to_fixed(to_glm(system.position)),
        .scale = system.scale,
        .end = to_fixed(to_glm(system.end.value_or(Position()))),
        .arc_m = system.arc_m,
        .tint = {glm::packHalf2x16({system.tint.r, system.tint.g}), glm::packHalf2x16({system.tint.b, system.tint.a})},
        .effect = system.effect.index,
        .unit = system.unit ? units_.slot(system.unit, system.joint) + 1 : 0,
        .joint = system.joint.value_or(-1),
        .speed = uint32_t(std::lround(std::ldexp(system.speed, glsl::speed_fraction_bits))),
        .team_and_has_end = system.team | uint32_t(system.end.has_value()) << 8};
    record.seed = system.seed.value_or(default_seed(record));
    record.over = kind.loops ? never : record.start + scene_time(record, kind.duration_s);

    // Loops that have always run would otherwise all beat in step.
    if (kind.loops && !system.time_s) record.start -= record.seed >> 8;
    return record;
}

size_t Effects::particles_of(const glsl::System& system) const {
    return size_t(effects_[system.effect].rows) * effects_[system.effect].copies;
}

std::vector<SystemId> Effects::start(std::span<const SystemDesc> systems) {
    std::vector<glsl::System> records(systems.size());
    size_t particles = 0;
    for (size_t i = 0; i < systems.size(); ++i) particles += particles_of(records[i] = record_of(systems[i]));

    while (!endings_.empty() && endings_.begin()->first < latest_frame_) retire(endings_.begin()->second);
    if (systems.size() > max_effect_systems - system_count())
        fail("too many systems: the limit is {}", max_effect_systems);
    if (particles > max_particles - particle_count_) fail("too many particles: the limit is {}", max_particles);

    std::vector<SystemId> ids(systems.size());
    for (SystemId& id : ids) id = slots_.add();
    systems_.grow(slots_.size() - systems_.size());
    carriers_.resize(slots_.size());
    lights_.resize(slots_.size());
    for (size_t i = 0; i < ids.size(); ++i) {
        const uint32_t slot = ids[i].index;
        write(slot, records[i]);
        endings_.emplace(records[i].over, slot);
        carriers_[slot] = systems[i].unit;
        if (systems[i].unit && kinds_[records[i].effect].leaves_trail)
            units_.trails().follow(slot, records[i].unit - 1);
        lights_[slot] = add_light(systems[i]);
        schedule_light(slot);
    }
    particle_count_ += particles;
    return ids;
}

LampId Effects::add_light(const SystemDesc& system) {
    const std::optional<EffectLight>& light = kinds_[system.effect.index].light;
    if (!light || lamps_.is_full()) return {};
    const vec3 offset = glm::normalize(to_glm(system.rotation)) * to_glm(light->origin_m) * system.scale;
    const Color &own = light->color, &tint = system.tint;
    const LampDesc lamp{.position = to_position(to_glm(system.position) + dvec3(offset)),
                        .color = {own.r * tint.r, own.g * tint.g, own.b * tint.b},
                        .range_m = light->range_m * system.scale,
                        .unit = system.unit,
                        .joint = system.joint};
    return lamps_.add({&lamp, 1}, units_).front();
}

void Effects::schedule_light(uint32_t slot) {
    if (!lights_[slot]) return;
    const glsl::System& system = systems_[slot];
    const Kind& kind = kinds_[system.effect];
    const EffectLight light = kind.light.value_or(EffectLight());
    const int64_t fade = scene_time(system, light.duration_s), fades_from = kind.loops ? system.stop : system.start;
    unless_removed([&] {
        lamps_.schedule(lights_[slot], system.start, fades_from == never ? never : fades_from + fade,
                        std::ldexp(float(fade), -glsl::time_fraction_bits), light.flicker);
    });
}

void Effects::stop(std::span<const SystemId> systems, double time_s) {
    for (const SystemId id : systems) {
        if (!slots_.contains(id)) continue;
        glsl::System& system = systems_.edit(id.index);
        endings_.erase({system.over, id.index});
        system.stop = std::min(system.stop, to_fixed_time(time_s));
        system.over = std::min(system.over, system.stop + scene_time(system, effects_[system.effect].longest_life_s));
        endings_.emplace(system.over, id.index);
        schedule_light(id.index);
    }
}

void Effects::remove(std::span<const SystemId> systems) {
    for (const SystemId id : systems) {
        if (slots_.contains(id)) retire(id.index);
    }
}

void Effects::retire(uint32_t slot) {
    endings_.erase({systems_[slot].over, slot});
    particle_count_ -= particles_of(systems_[slot]);
    if (lights_[slot]) unless_removed([&] { lamps_.remove({&lights_[slot], 1}); });
    if (carriers_[slot]) units_.trails().forget(slot);
    write(slot, {});
    carriers_[slot] = {};
    slots_.remove(slot);
}

void Effects::write(uint32_t slot, const glsl::System& system) {
    systems_.edit(slot) = system;
    stale_chunks_.insert(slot / glsl::systems_per_chunk);
}

void Effects::fit_chunk(uint32_t chunk) {
    glsl::SystemChunk fitted{.reach_m = -1};
    const size_t first = size_t(chunk) * glsl::systems_per_chunk;
    for (size_t slot = first; slot < std::min(first + glsl::systems_per_chunk, systems_.size()); ++slot) {
        const glsl::System& system = systems_[slot];
        if (system.scale == 0) continue;
        const glsl::Effect& effect = effects_[system.effect];
        const ivec3 end = system.team_and_has_end >> 8 != 0 ? system.end : system.position;
        if (fitted.reach_m < 0) fitted.low = fitted.high = end;
        fitted.low = glm::min(fitted.low, glm::min(system.position, end));
        fitted.high = glm::max(fitted.high, glm::max(system.position, end));
        const bool is_anywhere = system.unit != 0 || effect.weather_cube != 0;
        fitted.reach_m =
            std::max(fitted.reach_m, is_anywhere ? vast_m : effect.reach_m * system.scale + std::abs(system.arc_m));
    }
    chunks_.edit(chunk) = fitted;
}

bool Effects::all_over_by(double time_s) const {
    return endings_.empty() || endings_.rbegin()->first < to_fixed_time(time_s);
}

glsl::EffectTables Effects::upload(double time_s) {
    for (const size_t slot : units_.find_removed(carriers_, seen_removals_)) retire(uint32_t(slot));
    latest_frame_ = to_fixed_time(time_s);
    chunks_.grow(divide_up(systems_.size(), size_t(glsl::systems_per_chunk)) - chunks_.size());
    for (const uint32_t chunk : std::exchange(stale_chunks_, {})) fit_chunk(chunk);
    return {effects_.upload(device_), emitters_.upload(device_),       systems_.upload(device_),
            chunks_.upload(device_),  units_.trails().upload(device_), uint32_t(systems_.size()),
            uint32_t(chunks_.size())};
}

Limit Effects::particle_limit() const {
    return {"particles", particle_count_, max_particles};
}

} // namespace hg::world
