// Generating, cooking, loading and saving: all that needs no device, and the scene that follows a load.
#include "jobs.h"

#include <highground/document.hpp>
#include <highground/files.hpp>

#include <fmt/format.h>
#include <fmt/os.h>

#include <algorithm>
#include <cmath>

namespace hg::features {
namespace fs = std::filesystem;
namespace {

Document make_hills(int cells) {
    Document document(NewMapDesc{.cells = {cells, cells}, .water_level_m = 18});
    const double side_m = cells * document.cell_m();
    for (size_t i = 0; i < 60; ++i) {
        const Brush brush{spread(i, {{}, {side_m, 0, side_m}}), float(side_m / double(5 + i)), 0};
        document.raise(brush, brush.radius_m * (i % 3 == 0 ? -0.05f : 0.2f));
        document.paint(brush, 1 + i % 3, 0.8f);
    }
    return document;
}

Picture make_picture(Size size) {
    Picture picture{size, std::vector<uint8_t>(4 * size_t(size.width) * size_t(size.height))};
    for (size_t i = 0; i < picture.rgba.size(); ++i)
        picture.rgba[i] = i % 4 == 3 ? 255 : uint8_t(i / 4 % size_t(size.width) / (1 + i % 4) + i * i / 97 % 13);
    return picture;
}

/// A .scmap comes with its folder.
void save_as(Document& document, const fs::path& path) {
    if (Document::is_scene_file(path)) return document.save(path);
    if (path.extension() == ".scmap")
        return document.export_supcom(fs::path(path).replace_extension(), make_picture).write();
    document.export_heights(path);
}

/// A knobbly ball, with twice the square of `rings` in triangles.
fs::path sample_model(const Workshop& shop, int rings) {
    fs::path path = shop.folder / fmt::format("ball-{}.obj", rings);
    fmt::ostream file = fmt::output_file(path.string());
    for (int row = 0; row <= rings; ++row) {
        for (int column = 0; column <= rings; ++column) {
            const double down = M_PI * row / rings, round = 2 * M_PI * column / rings;
            const double radius = 3 + 0.3 * std::sin(9 * down) * std::sin(7 * round);
            file.print("v {:.5f} {:.5f} {:.5f}\n", radius * std::sin(down) * std::cos(round), radius * std::cos(down),
                       radius * std::sin(down) * std::sin(round));
            const int last = row * (rings + 1) + column + 1;
            if (row > 0 && column > 0)
                file.print("f {} {} {} {}\n", last, last - 1, last - rings - 2, last - rings - 1);
        }
    }
    return path;
}

Figures time_map(Workshop& shop, const fs::path& path) {
    std::unique_ptr<Stage> stage;
    Figures figures = shop.time([&] { stage = open_stage(path); }, [&] { stage.reset(); });
    const Stopwatch creation;
    stage->create_scene(shop.renderer);
    figures.emplace_back("create_scene_ms", creation.ms());
    shop.renderer.create_view().wait(); // Frees the scene.
    return figures;
}

Figures time_model(Workshop& shop, const fs::path& path) {
    Figures figures = shop.time([&] { load_model(path); }, [&] { shop.empty_caches(); });
    figures.emplace_back("cached_ms", shop.time([&] { load_model(path); })[0].second);
    return figures;
}

void add_map_jobs(std::vector<Job>& jobs) {
    for (const int cells : {256, 2048}) {
        for (const std::string extension : {".png", ".raw", ".toml", ".scmap"}) {
            const std::string name = fmt::format("map_{}_{}", extension.substr(1), cells);
            const auto side = [=](const Workshop& shop) { return shop.is_small ? cells / 4 : cells; };
            jobs.push_back({"load_" + name,
                            [=](Workshop& shop) { return time_map(shop, sample_map(shop, side(shop), extension)); }});
            jobs.push_back({"save_" + name, [=](Workshop& shop) {
                                Document document = make_hills(side(shop));
                                int run = 0;
                                return shop.time([&] {
                                    save_as(document, shop.folder / fmt::format("{}-{}{}", name, ++run, extension));
                                });
                            }});
        }
    }
}

void add_picture_jobs(std::vector<Job>& jobs) {
    for (const int side : {256, 4096}) {
        for (const std::string extension : {".png", ".jpg", ".exr"}) {
            jobs.push_back({fmt::format("save_picture_{}_{}", extension.substr(1), side), [=](Workshop& shop) {
                                const Picture picture = make_picture({side, shop.is_small ? side / 16 : side});
                                const fs::path path = shop.folder / ("picture" + extension);
                                Figures figures = shop.time([&] { save_picture(picture, path); });
                                if (extension != ".exr")
                                    figures.emplace_back("load_ms", shop.time([&] { load_picture(path); })[0].second);
                                return figures;
                            }});
        }
    }
}

void add_input_jobs(std::vector<Job>& jobs, const fs::path& inputs) {
    const auto add = [&](const fs::path& path, Figures (*time)(Workshop&, const fs::path&)) {
        jobs.push_back(
            {"input_" + fs::relative(path, inputs).generic_string(), [=](Workshop& shop) { return time(shop, path); }});
    };
    for (const FoundMap& map : find_maps(inputs)) add(map.path, time_map);
    std::vector<fs::path> files(fs::recursive_directory_iterator(inputs), {});
    std::ranges::sort(files);
    for (const fs::path& path : files) {
        std::string extension = path.extension().string();
        std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return char(std::tolower(c)); });
        const auto is_one_of = [&](std::initializer_list<std::string_view> all) {
            return std::ranges::count(all, extension) > 0;
        };
        if (is_one_of({".gltf", ".glb", ".obj", ".fbx", ".scm", ".s3o"})) add(path, time_model);
        if (is_one_of({".png", ".jpg", ".dds", ".tga", ".bmp"}))
            add(path, [](Workshop& shop, const fs::path& file) { return shop.time([&] { load_picture(file); }); });
        if (is_one_of({".cube"}))
            add(path, [](Workshop& shop, const fs::path& file) { return shop.time([&] { load_color_lut(file); }); });
    }
}

} // namespace

fs::path sample_map(const Workshop& shop, int cells, std::string_view extension) {
    fs::path path = shop.folder / fmt::format("hills-{}-{}{}", extension.substr(1), cells, extension);
    Document document = make_hills(cells);
    save_as(document, path);
    return extension == ".scmap" ? path.replace_extension() : path;
}

std::vector<Job> file_jobs(const fs::path& inputs) {
    std::vector<Job> jobs;
    for (const std::string& name : built_in_stages())
        jobs.push_back({"generate_" + name, [=](Workshop& shop) { return time_map(shop, name); }});
    for (const int rings : {20, 300}) {
        jobs.push_back({fmt::format("cook_triangles_{}", 2 * rings * rings), [=](Workshop& shop) {
                            return time_model(shop, sample_model(shop, shop.is_small ? rings / 5 : rings));
                        }});
    }
    add_map_jobs(jobs);
    add_picture_jobs(jobs);
    if (!inputs.empty()) add_input_jobs(jobs, inputs);
    return jobs;
}

} // namespace hg::features
