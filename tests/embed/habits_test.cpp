// Surface shaders, packed files, budgets, limits, logs and threads.
#include "apps/process.h"
#include "core/files.h"
#include "core/text.h"
#include "support/rendering.h"

#include <highground/import.hpp>

#include <gmock/gmock.h>

#include <future>

namespace hg::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr, testing::ThrowsMessage;

const Shot shot{.camera = Camera::orbit({128, 0, 128}, 60, 0, 0.8f), .size = {96, 64}};

Bytes crystal() {
    return read_file(fs::path(highground({})[0]).replace_filename("crystal.surface"));
}

Limit limit_named(const Scene& scene, std::string_view name) {
    const std::vector<Limit> limits = scene.limits();
    const auto found = std::ranges::find(limits, name, &Limit::name);
    return found == limits.end() ? Limit() : *found;
}

/// Three grey walls under an even sky, where radiance is albedo: with the bands of crystal.glsl, without, and blended.
TEST(SurfaceShader, PaintsOnlyItsOwnMaterialsInBothModes) {
    Scene scene = renderer().create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight{.sun = {0, 0, 0}, .sky = {1, 1, 1}, .ground = {1, 1, 1}, .exposure = 1}});
    scene.set_team_color(0, {0.8f, 0, 0});
    MaterialDesc grey{.color = {0.2f, 0.2f, 0.2f}, .specular = 0};
    const Model wall = make_box({2, 4, 1}, grey);
    grey.alpha = MaterialDesc::Alpha::Blend;
    grey.surface_function = 1;
    scene.add_props(std::array{PropDesc{scene.add_model(wall, {.surface_function = 1}), {126, 0, 128}},
                               PropDesc{scene.add_model(wall), {128, 0, 128}},
                               PropDesc{scene.add_model(make_box({2, 4, 1}, grey)), {130, 0, 128}}});

    Shot front{.camera = {{128, 2, 150}, {128, 2, 128}, 0.6f, Vec2{6, 4}}, .size = {48, 32}};
    front.settings.shadows = false;
    scene.set_surface_shader(crystal());
    for (const Shading shading : {Shading::Visibility, Shading::Forward}) {
        front.settings.shading = shading;
        const Picture picture = renderer().render_still(scene, front, {.layer = Layer::Radiance});
        for (int metre = 0; metre < 4; ++metre) {
            const int row = 28 - 8 * metre;
            const double banded = metre % 2 == 0 ? 0.8 : 0.2;
            EXPECT_NEAR(value_at(picture, 8, row), banded, 0.02) << metre;
            EXPECT_NEAR(value_at(picture, 24, row), 0.2, 0.02) << metre;
            EXPECT_NEAR(value_at(picture, 40, row), banded, 0.02) << metre;
        }
    }
}

TEST(SurfaceShader, ThatIsDamagedOrOfAnotherVersionIsRefused) {
    Scene scene = renderer().create_scene(flat_map());
    const Bytes whole = crystal();
    for (const size_t size : {size_t(1), size_t(60), size_t(400), whole.size() - 4})
        EXPECT_THROW(scene.set_surface_shader(std::span(whole).first(size)), Error) << size;
    Bytes other = whole;
    other[30] = 'x';
    EXPECT_THAT([&] { scene.set_surface_shader(other); }, ThrowsMessage<Error>(HasSubstr("another version")));
    EXPECT_THROW(scene.add_model(make_box({1, 1, 1}), {.surface_function = 16}), Error);
}

/// Moves a folder's files into memory, under "Data/".
ImportOptions pack(const ScratchFolder& folder) {
    const auto packed = std::make_shared<PackedFiles>();
    std::map<std::string, Bytes> files;
    for (const fs::path& path : fs::directory_iterator(folder.path())) {
        files[packed->names.emplace_back("Data/" + path.filename().string())] = read_file(path);
        fs::remove(path);
    }
    packed->read = [files](const std::string& name) { return files.at(name); };
    return {.packed = packed};
}

TEST(PackedFiles, GiveWhatTheDiskGives) {
    const ScratchFolder folder;
    Picture slope{.size = {17, 17}};
    for (int i = 0; i < 17 * 17; ++i)
        slope.rgba.insert(slope.rgba.end(), {uint8_t(i / 2), uint8_t(i / 2), uint8_t(i / 2), 255});
    save_picture(slope, folder / "Alps.png");
    save_picture(slope, folder / "alps_snow.png");
    write_file(folder / "sheet.obj",
               as_bytes("mtllib sheet.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"));
    write_file(folder / "sheet.mtl", as_bytes("newmtl a\nmap_Kd ALPS.png\nmap_Bump absent.png\n"));
    write_file(folder / "puff.toml", as_bytes("[[emitter]]\nflipbook = { color = \"alps.png\" }\n"));
    const FileInfo map = inspect(folder / "Alps.png"), model = load_model(folder / "sheet.obj").info();
    const ImportOptions options = pack(folder);

    EXPECT_EQ(load_picture("data\\alps.PNG", options).rgba, slope.rgba);
    EXPECT_EQ(inspect("Data/Alps.png", options).height_range, map.height_range);
    EXPECT_EQ(inspect("Data/Alps.png", options).layers, 2);
    const FileInfo packed = load_model("Data/sheet.obj", options).info();
    EXPECT_EQ(packed.triangles, 1);
    EXPECT_EQ(packed.missing_assets.size(), model.missing_assets.size());
    EXPECT_THAT(packed.missing_assets, testing::Each(HasSubstr("absent")));
    EXPECT_EQ(load_effect("Data/puff.toml", options).emitters.at(0).flipbook->color.rgba, slope.rgba);

    EXPECT_THAT([&] { load_model("Data/tank.glb", options); }, ThrowsMessage<Error>(HasSubstr("Data/tank.glb")));
    EXPECT_THAT([&] { load_picture("../x.png", options); }, ThrowsMessage<Error>(HasSubstr("leads out")));
    EXPECT_THAT([&] { load_map("Data", options); }, ThrowsMessage<Error>(HasSubstr("no .scmap")));
}

TEST(PackedFiles, HoldAGamesMap) {
    SKIP_WITHOUT_SAMPLES();
    const fs::path root = sample("");
    const auto packed = std::make_shared<PackedFiles>();
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root))
        if (entry.is_regular_file()) packed->names.push_back(entry.path().lexically_relative(root).generic_string());
    packed->read = [&](const std::string& name) { return read_file(root / name); };
    for (const std::string_view ending : {".scmap", ".smf"}) {
        const auto name =
            std::ranges::find_if(packed->names, [&](const std::string& n) { return n.ends_with(ending); });
        ASSERT_NE(name, packed->names.end());
        const FileInfo from_disk = inspect(root / *name), from_pack = inspect(*name, {.packed = packed});
        EXPECT_EQ(
            std::tie(from_pack.name, from_pack.height_range, from_pack.start_positions, from_pack.missing_assets),
            std::tie(from_disk.name, from_disk.height_range, from_disk.start_positions, from_disk.missing_assets));
    }
}

TEST(Limits, CountWhatComesAndGoes) {
    Scene scene = renderer().create_scene(flat_map());
    const std::vector<UnitId> units = scene.add_units(scene.add_model(make_box({1, 1, 1})), 70);
    scene.remove_units(std::span(units).first(20));
    scene.add_lamps(std::vector<LampDesc>(max_lamps));
    EXPECT_EQ(limit_named(scene, "units").used, 50);
    EXPECT_EQ(limit_named(scene, "models").used, 1);
    EXPECT_EQ(limit_named(scene, "lamps").used, limit_named(scene, "lamps").capacity);
    EXPECT_THROW(scene.add_lamps(std::array{LampDesc()}), Error);
    for (const Limit& limit : scene.limits()) EXPECT_LE(limit.used, limit.capacity) << limit.name;
}

TEST(Budget, HoldsAndIsLoggedWhenAFrameNeedsMore) {
    std::vector<std::pair<LogLevel, std::string>> log;
    RendererDesc desc = renderer_desc();
    desc.memory_budget_bytes = size_t(256) << 20;
    desc.debug_names = true;
    desc.on_log = [&](LogLevel level, std::string_view message) { log.emplace_back(level, message); };
    Renderer small(desc);
    EXPECT_THAT(log, testing::ElementsAre(testing::Pair(LogLevel::Info, HasSubstr(small.device_name()))));

    Scene scene = small.create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight()});
    View view = small.create_view();
    view.render(scene, shot);
    EXPECT_EQ(limit_named(scene, "device bytes").capacity, desc.memory_budget_bytes);
    EXPECT_THAT(limit_named(scene, "device bytes").used,
                testing::AllOf(testing::Gt(0), testing::Le(desc.memory_budget_bytes)));

    EXPECT_THAT([&] { view.render(scene, {.camera = shot.camera, .size = {4096, 4096}}); },
                testing::Throws<DeviceError>(testing::Property(&DeviceError::cause, DeviceError::Cause::OutOfMemory)));
    EXPECT_THAT(log.back(), testing::Pair(LogLevel::Error, HasSubstr("256 MiB")));
}

TEST(Threads, LoadAndTickWhileFramesGoOn) {
    Scene scene = renderer().create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight()});
    View view = renderer().create_view();
    const ModelId box = scene.add_model(make_box({4, 4, 4}));
    const ScratchFolder folder;

    // The loader cannot finish until frames have been drawn in the middle of its work.
    std::promise<void> has_drawn;
    Bytes file = read_file(write_pyramid(folder, 12));
    const auto packed = std::make_shared<PackedFiles>(PackedFiles{{"pyramid.obj"}});
    packed->read = [&, drawn = has_drawn.get_future().share()](const std::string&) {
        drawn.wait();
        return file;
    };
    auto loading = std::async(std::launch::async, [&] {
        const Position far_away{10, 0, 10};
        scene.submit_tick(0, {.count = 1, .ids = scene.add_units(box, 1).data(), .positions = &far_away});
        return load_model(packed->names[0], {.packed = packed});
    });
    view.render(scene, shot);
    const Picture before = view.read_picture();
    has_drawn.set_value();
    while (loading.wait_for(std::chrono::seconds(0)) != std::future_status::ready) view.render(scene, shot);

    scene.add_props(std::array{PropDesc{scene.add_model(loading.get()), {122, 0, 122}}});
    view.render(scene, shot);
    EXPECT_LT(psnr(view.read_picture(), before), 30);
    EXPECT_EQ(limit_named(scene, "units").used, 1);
}

} // namespace
} // namespace hg::test
