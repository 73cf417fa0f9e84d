#include "api/settings.h"

#include "core/error.h"
#include "core/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace hg {
namespace {

using Names = std::vector<std::string>;

/// A switch or an enumeration, with a name for each value.
template <typename T> struct Choice {
    T& value;
    Names names;

    std::string text() const { return names.at(size_t(value)); }
    Names choices() const { return names; }

    void parse(std::string_view key, const std::string& word) const {
        const auto found = std::ranges::find(names, word);
        if (found == names.end()) fail("{} must be {}, not '{}'", key, fmt::join(names, " or "), word);
        value = T(found - names.begin());
    }
    void check(std::string_view key) const {
        if (size_t(value) >= names.size()) fail("{} has no value {}", key, size_t(value));
    }
};

template <typename T> struct Number {
    T& value;
    double least;
    double most;

    std::string text() const { return fmt::to_string(value); }
    Names choices() const { return {}; }

    void parse(std::string_view key, const std::string& word) const {
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
        if (error != std::errc() || end != word.data() + word.size()) fail("{} must be a number, not '{}'", key, word);
    }
    void check(std::string_view key) const {
        if (!(value >= least && value <= most)) fail("{} must be from {} to {}, not {}", key, least, most, value);
    }
};

Choice<bool> toggle(bool& value) {
    return {value, {"off", "on"}};
}

/// A switch that may be left to the renderer.
struct Automatic {
    std::optional<bool>& value;

    int index() const { return value ? int(*value) : 2; }
    std::string text() const { return choices()[size_t(index())]; }
    static Names choices() { return {"off", "on", "auto"}; }

    void parse(std::string_view key, const std::string& word) const {
        int chosen = 0;
        Choice<int>{chosen, choices()}.parse(key, word);
        value = chosen == 2 ? std::nullopt : std::optional(chosen == 1);
    }
    void check(std::string_view /*key*/) const {}
};

/// The members that presets differ in.
auto preset_members(auto& settings) {
    return std::tie(settings.ssao, settings.bloom, settings.ssao_samples, settings.lod_error_px, settings.anisotropy,
                    settings.shadow_size);
}

/// Reads as the preset that the settings match, or else as "custom", which changes nothing.
struct Preset {
    Settings& settings;
    static constexpr int custom = int(Quality::Ultra) + 1;

    std::string text() const {
        for (int index = 0; index < custom; ++index) {
            const Settings preset = Settings::preset(Quality(index));
            if (preset_members(preset) == preset_members(settings)) return choices()[size_t(index)];
        }
        return choices().back();
    }
    static Names choices() { return {"low", "medium", "high", "ultra", "custom"}; }

    void parse(std::string_view key, const std::string& word) const {
        int chosen = 0;
        Choice<int>{chosen, choices()}.parse(key, word);
        if (chosen != custom) settings.set_quality(Quality(chosen));
    }
    void check(std::string_view /*key*/) const {}
};

/// The one list of settings.
void for_each_setting(Settings& settings, const auto& visit) {
    visit("quality", Preset{settings});
    visit("look", Choice<MapLook>{settings.look, {"natural", "game"}});
    visit("terrain", toggle(settings.terrain));
    visit("props", toggle(settings.props));
    visit("decals", toggle(settings.decals));
    visit("ui", toggle(settings.ui));
    visit("overlays", toggle(settings.overlays));
    visit("fog", toggle(settings.fog));
    visit("icons", toggle(settings.icons));
    visit("bars", toggle(settings.bars));
    visit("icon_px", Number<int>{settings.icon_px, 6, 64});
    visit("water", toggle(settings.water));
    visit("shore", toggle(settings.shore));
    visit("reflections", toggle(settings.reflections));
    visit("effects", toggle(settings.effects));
    visit("shadows", toggle(settings.shadows));
    visit("lamps", toggle(settings.lamps));

    visit("ssao", Automatic{settings.ssao});
    visit("bloom", Automatic{settings.bloom});
    visit("dither", Automatic{settings.dither});
    visit("ssao_samples", Number<int>{settings.ssao_samples, 4, 64});

    visit("lod_error_px", Number<float>{settings.lod_error_px, 0, 64});
    visit("anisotropy", toggle(settings.anisotropy));
    visit("shadow_size", Number<int>{settings.shadow_size, 256, 8192});
    visit("warped_shadows", toggle(settings.warped_shadows));
    visit("soft_ground_shadows", toggle(settings.soft_ground_shadows));

    visit("shading", Choice<Shading>{settings.shading, {"automatic", "visibility", "forward"}});
    visit("culling", toggle(settings.culling));
    visit("occlusion", toggle(settings.occlusion));
    visit("async_compute", toggle(settings.async_compute));
    visit("barriers_everywhere", toggle(settings.barriers_everywhere));
    visit("large_triangles", Choice<LargeTriangles>{settings.large_triangles, {"tiles", "hardware"}});
    visit("small_triangle_px", Number<int>{settings.small_triangle_px, -1, 64});
    visit("time_passes", toggle(settings.time_passes));
}

} // namespace

void api::check_settings(Settings settings) {
    for_each_setting(settings, [](std::string_view key, const auto& setting) { setting.check(key); });
    if (!std::has_single_bit(unsigned(settings.shadow_size))) fail("shadow_size must be a power of two");
}

Settings Settings::preset(Quality quality) {
    switch (quality) {
    case Quality::Low:
        return {.ssao = false, .bloom = false, .lod_error_px = 2, .anisotropy = false, .shadow_size = 1024};
    case Quality::Medium: return {.ssao_samples = 8, .anisotropy = false};
    case Quality::High: return {};
    case Quality::Ultra: return {.ssao_samples = 24, .lod_error_px = 0.5f, .shadow_size = 4096};
    }
    fail("quality has no value {}", int(quality));
}

void Settings::set_quality(Quality quality) {
    const Settings chosen = preset(quality);
    preset_members(*this) = preset_members(chosen);
}

void Settings::set(std::string_view key, std::string_view value) {
    std::string wanted = lower_case(key);
    std::ranges::replace(wanted, '-', '_');

    Settings changed = *this;
    Names keys;
    for_each_setting(changed, [&](std::string_view name, const auto& setting) {
        if (keys.emplace_back(name) == wanted) setting.parse(name, lower_case(value));
    });
    if (std::ranges::count(keys, wanted) == 0)
        fail("there is no setting '{}'; there are {}", key, fmt::join(keys, ", "));
    api::check_settings(changed);
    *this = changed;
}

std::vector<Settings::Entry> Settings::entries() const {
    Settings copy = *this;
    std::vector<Entry> all;
    for_each_setting(copy, [&](std::string_view key, const auto& setting) {
        all.push_back({std::string(key), setting.text(), setting.choices()});
    });
    return all;
}

} // namespace hg
