#include "formats/effect_file.h"

#include "content/effect.h"
#include "core/text.h"
#include "formats/toml_table.h"

#include <array>

namespace hg::formats {
namespace {

constexpr std::array<std::string_view, 6> shape_names{"billboard", "streak", "beam", "mark", "track", "dome"};
constexpr std::array<std::string_view, 3> path_names{"none", "travel", "trail"};

void convert(const TomlValue& value, bool& target) {
    target = value.flag();
}
void convert(const TomlValue& value, int& target) {
    target = value.whole_number();
}
void convert(const TomlValue& value, float& target) {
    target = float(value.number());
}
void convert(const TomlValue& value, Vec3& target) {
    target = value.vector();
}
void convert(const TomlValue& value, Color& target) {
    target = value.color();
}
void convert(const TomlValue& value, ParticleShape& target) {
    target = ParticleShape(value.choice(shape_names));
}
void convert(const TomlValue& value, ParticlePath& target) {
    target = ParticlePath(value.choice(path_names));
}

/// One number, or two.
void convert(const TomlValue& value, Range& target) {
    const std::vector<double> ends = value.numbers(value.is_list() ? 2 : 1);
    target = {float(ends.front()), float(ends.back())};
}

/// One value, or a list of [age, value].
template <typename T> void convert(const TomlValue& value, Curve<T>& target) {
    const std::vector<TomlValue> items = value.one_or_more();
    const bool is_constant = !items.empty() && !items.front().is_list();
    target.assign(is_constant ? 1 : items.size(), {});
    if (is_constant) return convert(value, target.front().value);
    for (size_t i = 0; i < items.size(); ++i) {
        const std::vector<TomlValue> pair = items[i].one_or_more();
        if (pair.size() != 2) items[i].refuse("each key of a curve must be [age, value]");
        convert(pair[0], target[i].at);
        convert(pair[1], target[i].value);
    }
}

template <typename T> void read(TomlTable& table, std::string_view key, T& target) {
    if (const std::optional<TomlValue> value = table.find(key)) convert(*value, target);
}

/// Gives an Error that knows no line the value's.
template <typename Call> auto at_line_of(const TomlValue& value, const Call& call) {
    try {
        return call();
    } catch (const Error& error) {
        value.refuse(error.what());
    }
}

std::shared_ptr<const Flipbook> read_flipbook(const TomlValue& value, const EffectSources& sources) {
    if (value.is_text())
        return at_line_of(value, [&] { return sources.named_flipbook(lower_case(trimmed(value.text()))); });
    const auto flipbook = std::make_shared<Flipbook>();
    value.read_table([&](TomlTable& table) {
        const auto read_picture = [&](std::string_view key, Picture& target) {
            if (const std::optional<TomlValue> name = table.find(key)) target = sources.picture(name->file());
        };
        read_picture("color", flipbook->color);
        read_picture("normal", flipbook->normal);
        read_picture("motion", flipbook->motion);
        read(table, "columns", flipbook->frames.width);
        read(table, "rows", flipbook->frames.height);
        read(table, "motion_reach", flipbook->motion_reach);
    });
    return flipbook;
}

void read_emitter(TomlTable& table, const EffectSources& sources, EmitterDesc& emitter) {
    if (const std::optional<TomlValue> value = table.find("flipbook"))
        emitter.flipbook = read_flipbook(*value, sources);
    read(table, "shape", emitter.shape);
    read(table, "count", emitter.count);
    read(table, "life_s", emitter.life_s);
    read(table, "birth_s", emitter.birth_s);
    read(table, "origin_m", emitter.origin_m);
    read(table, "direction", emitter.direction);
    read(table, "spread", emitter.spread);
    read(table, "distance_m", emitter.distance_m);
    read(table, "speed_mps", emitter.speed_mps);
    read(table, "drag_per_s", emitter.drag_per_s);
    read(table, "acceleration_mps2", emitter.acceleration_mps2);
    read(table, "path", emitter.path);
    read(table, "left_behind", emitter.left_behind);
    read(table, "width_m", emitter.width_m);
    read(table, "growth", emitter.growth);
    read(table, "aspect", emitter.aspect);
    read(table, "streak_s", emitter.streak_s);
    read(table, "random_roll", emitter.random_roll);
    read(table, "spin_per_s", emitter.spin_per_s);
    read(table, "color", emitter.color);
    read(table, "brightness", emitter.brightness);
    read(table, "glow", emitter.glow);
    read(table, "lit", emitter.lit);
    read(table, "team_colored", emitter.team_colored);
    read(table, "additive", emitter.additive);
    read(table, "softness", emitter.softness);
}

void convert(const TomlValue& value, EffectLight& light) {
    value.read_table([&](TomlTable& table) {
        read(table, "color", light.color);
        read(table, "range_m", light.range_m);
        read(table, "origin_m", light.origin_m);
        read(table, "duration_s", light.duration_s);
        read(table, "flicker", light.flicker);
    });
}

void convert(const TomlValue& value, Precipitation& weather) {
    value.read_table([&](TomlTable& table) {
        read(table, "cube_m", weather.cube_m);
        read(table, "copies", weather.copies);
    });
}

} // namespace

EffectDesc read_effect(const std::filesystem::path& path, const EffectSources& sources) {
    EffectDesc effect;
    TomlValue::read(path, sources.storage).read_table([&](TomlTable& root) {
        read(root, "loops", effect.loops);
        if (const std::optional<TomlValue> light = root.find("light")) convert(*light, effect.light.emplace());
        if (const std::optional<TomlValue> weather = root.find("weather")) convert(*weather, effect.weather.emplace());
        const std::optional<TomlValue> emitters = root.find("emitter");
        if (!emitters) return;
        for (const TomlValue& emitter : emitters->one_or_more())
            emitter.read_table([&](TomlTable& table) { read_emitter(table, sources, effect.emitters.emplace_back()); });
    });
    try {
        content::check_effect(effect);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
    return effect;
}

} // namespace hg::formats
