// Calls that change or question a scene or a document, or lay out text, each at a small and a large size.
#include "jobs.h"

#include <highground/document.hpp>
#include <highground/skin.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace hg::features {
namespace {

using Work = std::function<void()>;

/// Fills the scene for that size, and returns the call to time.
using SceneEdit = std::function<Work(Bench&, size_t)>;

template <typename Make> auto spread_over(const Scene& scene, size_t count, Make make) {
    std::vector<decltype(make(Position()))> things;
    things.reserve(count);
    for (size_t i = 0; i < count; ++i) {
        const MapPoint point = spread(i, scene.bounds());
        things.push_back(make(Position{point.x, scene.ground_height(point), point.z}));
    }
    return things;
}

/// Adds the crowd, and then in each run takes one away and adds it again.
template <typename Desc> Work replace_one(Scene& scene, const std::vector<Desc>& crowd, auto add, auto remove) {
    return [&scene, add, remove, desc = crowd[0], id = (scene.*add)(crowd)[0]]() mutable {
        (scene.*remove)({&id, 1});
        id = (scene.*add)({&desc, 1})[0];
    };
}

template <typename Desc> Work add_and_remove(Scene& scene, const std::vector<Desc>& crowd, auto add, auto remove) {
    return [&scene, add, remove, crowd] { (scene.*remove)((scene.*add)(crowd)); };
}

/// `make` gives the descriptors of a crowd.
std::vector<std::pair<std::string, SceneEdit>> crowd_edits(const std::string& name, auto make, auto add, auto remove) {
    return {{"add_and_remove_" + name,
             [=](Bench& bench, size_t count) { return add_and_remove(bench.scene, make(bench, count), add, remove); }},
            {"replace_one_of_" + name,
             [=](Bench& bench, size_t count) { return replace_one(bench.scene, make(bench, count), add, remove); }}};
}

std::vector<PropDesc> props(Bench& bench, size_t count) {
    return spread_over(bench.scene, count,
                       [model = bench.add_box_model()](Position at) { return PropDesc{model, at}; });
}

std::vector<DecalDesc> decals(Bench& bench, size_t count) {
    const DecalKindId kind = bench.scene.add_decal_kind({});
    return spread_over(bench.scene, count, [&](Position at) { return DecalDesc{kind, {at.x, at.z}, {4, 4}}; });
}

std::vector<LampDesc> lamps(Bench& bench, size_t count) {
    return spread_over(bench.scene, count, [](Position at) { return LampDesc{at}; });
}

std::vector<SystemDesc> systems(Bench& bench, size_t count) {
    const EffectId smoke = bench.scene.add_effect(built_in_effect("chimney_smoke"));
    return spread_over(bench.scene, count, [&](Position at) { return SystemDesc{smoke, at, 1e5}; });
}

Work units(Bench& bench, size_t count) {
    return [&scene = bench.scene, model = bench.add_box_model(), count] {
        scene.remove_units(scene.add_units(model, count));
    };
}

Work raise_under_props(Bench& bench, size_t count) {
    bench.scene.add_props(props(bench, count));
    return [&scene = bench.scene] { scene.raise_ground({{1000, 1000}, 30}, 0.01f); };
}

Work rays(Bench& bench, size_t count) {
    return [&bench, count] {
        for (size_t i = 0; i < count; ++i) bench.scene.cast_ray(bench.shot.camera.ray(spread_in_square(i), {1, 1}));
    };
}

Work ships(Bench& bench, size_t count) {
    std::vector<Ship> fleet;
    for (const UnitId unit : bench.scene.add_units(bench.add_box_model(), count))
        fleet.push_back({unit, spread(fleet.size(), bench.scene.bounds())});
    return [&bench, fleet] { bench.scene.sail(bench.shot.time_s += 0.1, fleet); };
}

/// The frame after each call pays for whatever the call put off.
Figures time_scene_edit(Workshop& shop, const SceneEdit& edit, size_t size) {
    Bench bench = shop.island();
    bench.shot.size = {64, 64};
    const Work work = edit(bench, size);
    bench.draw();
    Figures figures = shop.time(work, [&] { bench.draw(); });
    figures.emplace_back("next_frame_cpu_ms", bench.draw().cpu_ms);
    return figures;
}

void add_scene_jobs(std::vector<Job>& jobs) {
    std::vector<std::pair<std::string, SceneEdit>> edits{{"add_and_remove_units", units},
                                                         {"raise_under_props", raise_under_props}};
    for (const auto& more : {crowd_edits("props", props, &Scene::add_props, &Scene::remove_props),
                             crowd_edits("decals", decals, &Scene::add_decals, &Scene::remove_decals),
                             crowd_edits("lamps", lamps, &Scene::add_lamps, &Scene::remove_lamps),
                             crowd_edits("systems", systems, &Scene::start_systems, &Scene::remove_systems)})
        edits.insert(edits.end(), more.begin(), more.end());
    const auto add = [&](const std::string& name, const SceneEdit& edit, std::initializer_list<size_t> counts) {
        for (const size_t count : counts) {
            jobs.push_back({fmt::format("scene_{}_{}", name, count),
                            [=](Workshop& shop) { return time_scene_edit(shop, edit, shop.scaled(count)); }});
        }
    };
    for (const auto& [name, edit] : edits) add(name, edit, {1000, 50'000});
    add("rays", rays, {100, 10'000});
    add("ships", ships, {10, 1000});

    const MapPoint middle{1000, 1000};
    const auto by_metres = [&](const std::string& name, const std::function<void(Scene&, float)>& change) {
        const auto edit = [=](Bench& bench, size_t size_m) -> Work {
            return [&bench, change, size_m] { change(bench.scene, float(size_m)); };
        };
        add(name + "_metres", edit, {20, 800});
    };
    by_metres("raise", [=](Scene& scene, float radius_m) { scene.raise_ground({middle, radius_m}, 0.01f); });
    by_metres("paint", [=](Scene& scene, float radius_m) { scene.paint_ground({middle, radius_m}, 2, 0.01f); });
    by_metres("pad", [=](Scene& scene, float side_m) { scene.add_pad({middle, {side_m, side_m}}); });
    by_metres("road", [=](Scene& scene, float length_m) { scene.add_road({{middle, {1000 + length_m, 1100}}}); });
}

void add_document_jobs(std::vector<Job>& jobs) {
    const auto add = [&](const std::string& name, const std::function<void(Document&, const Brush&)>& edit) {
        for (const int cells : {256, 2048}) {
            jobs.push_back({fmt::format("document_{}_{}", name, cells), [=](Workshop& shop) {
                                const int side = shop.is_small ? cells / 8 : cells;
                                Document document(NewMapDesc{.cells = {side, side}});
                                const Brush brush{{2.0 * side, 2.0 * side}, 0.4f * float(side)};
                                return shop.time([&] { document.start_step(name), edit(document, brush); });
                            }});
        }
    };
    add("raise", [](Document& document, const Brush& brush) { document.raise(brush, 1); });
    add("smooth", [](Document& document, const Brush& brush) { document.smooth(brush, 0.5f); });
    add("paint", [](Document& document, const Brush& brush) { document.paint(brush, 1, 0.01f); });
    add("raise_and_undo", [](Document& document, const Brush& brush) { document.raise(brush, 1), document.undo(); });
    add("add_and_find_100_lamps", [](Document& document, const Brush& brush) {
        for (size_t i = 0; i < 100; ++i) {
            const MapPoint point = spread(i, {{}, {brush.centre.x, 0, brush.centre.z}});
            document.add_item({.kind = Item::Kind::Lamp, .point = point});
            document.find_items(point, 5);
        }
    });
}

/// No text comes twice, so that no cache of lines helps.
Figures lay_out_text(Workshop& shop, size_t words) {
    const std::array vocabulary{"harbour ", "Ωμέγα ", "крепость ", "מבצר ", "قلعة ", "1815, "};
    std::string text;
    for (size_t i = 0; i < words; ++i) text += vocabulary[i * i / 7 % vocabulary.size()];
    const Font font = default_font();
    Canvas canvas;
    int run = 0;
    return shop.time([&] { canvas.text(font, std::to_string(run++) + text, {}, {.wrap_width = 600}); },
                     [&] { canvas.clear(); });
}

} // namespace

std::vector<Job> edit_jobs() {
    std::vector<Job> jobs;
    add_scene_jobs(jobs);
    add_document_jobs(jobs);
    for (const size_t words : {10, 5000})
        jobs.push_back({fmt::format("text_words_{}", words),
                        [=](Workshop& shop) { return lay_out_text(shop, shop.scaled(words)); }});
    return jobs;
}

} // namespace hg::features
