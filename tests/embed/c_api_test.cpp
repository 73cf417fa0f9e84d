#include "support/rendering.h"

#include <highground/import.hpp>
#include <highground/vulkan.h>

#include <gmock/gmock.h>

#include <sstream>

namespace hg::test {
namespace {

#define ASSERT_OK(call) ASSERT_EQ(call, HG_OK) << hg_error_message()

/// A live object of each kind, on the tests' device.
class CApi : public testing::Test {
public:
    template <typename Handle> Handle& live() { return std::get<Handle>(objects_); }
    template <typename Handle> static constexpr bool is_handle = requires(Handle handle) { handle.id; };

protected:
    void SetUp() override {
        const gpu::Handles& shared = device().handles();
        const hg_host_device host{shared.instance, shared.physical_device, shared.device, shared.main.queue,
                                  shared.main.family};
        ASSERT_OK(hg_adopt_device(&host, nullptr, &live<hg_renderer>()));

        const std::vector<float> heights(65 * 65, 0);
        hg_layer_desc grey;
        hg_map_desc map;
        ASSERT_OK(hg_default_layer_desc(&grey));
        ASSERT_OK(hg_default_map_desc(&map));
        grey.tint = {0.4f, 0.4f, 0.4f, 1};
        map.samples = {65, 65};
        map.cell_m = 4;
        map.heights_m = {heights.data(), heights.size()};
        map.layers = {&grey, 1};
        ASSERT_OK(hg_map_create(&map, &live<hg_map>()));

        const hg_mesh_desc mesh{.vertex_count = 3, .positions = {corners}, .indices = {indices, 3}};
        const hg_model_desc model{.meshes = {&mesh, 1}};
        ASSERT_OK(hg_model_create(&model, &live<hg_model>()));
        const uint8_t red[] = {255, 0, 0, 255};
        ASSERT_OK(hg_picture_create({1, 1}, red, 4, &live<hg_picture>()));
        ASSERT_OK(hg_sprite_create(live<hg_picture>(), &live<hg_sprite>()));
        ASSERT_OK(hg_renderer_create_scene(live<hg_renderer>(), live<hg_map>(), &live<hg_scene>()));
        ASSERT_OK(hg_renderer_create_view(live<hg_renderer>(), nullptr, &live<hg_view>()));
        ASSERT_OK(hg_camera_controller_create(live<hg_scene>(), {96, 64}, &live<hg_camera_controller>()));
        ASSERT_OK(hg_settings_create(&live<hg_settings>()));
        ASSERT_OK(hg_built_in_effect("explosion", &live<hg_effect>()));
        ASSERT_OK(hg_built_in_font(&live<hg_font>()));
        ASSERT_OK(hg_canvas_create(1, &live<hg_canvas>()));
        ASSERT_OK(hg_overlays_create(1, &live<hg_overlays>()));
    }

    void TearDown() override {
        std::apply([](auto... handles) { (hg_destroy(handles.id), ...); }, objects_);
    }

    static constexpr hg_vec3 corners[] = {{0, 1, 9}, {9, 1, -9}, {-9, 5, -9}};
    static constexpr uint32_t indices[] = {0, 1, 2};

private:
    std::tuple<hg_renderer, hg_scene, hg_view, hg_settings, hg_map, hg_model, hg_picture, hg_effect, hg_canvas,
               hg_sprite, hg_font, hg_overlays, hg_camera_controller>
        objects_{};
};

/// Live handles, pointers to zeros, and counts of one.
template <typename T> T sound_argument(CApi& objects) {
    static std::array<uint64_t, 256> zeros{};
    if constexpr (CApi::is_handle<T>)
        return objects.live<T>();
    else if constexpr (std::is_pointer_v<T>)
        return reinterpret_cast<T>(zeros.data());
    else if constexpr (std::is_same_v<T, size_t>)
        return 1;
    else
        return T{};
}

/// Spoils each pointer and each handle in turn, and returns how many calls that made.
template <typename... Parameters>
int spoil_each(CApi& objects, hg_status (*function)(Parameters...), const std::string& name, const char* declared) {
    hg_settings destroyed;
    hg_flipbook other_kind;
    hg_settings_create(&destroyed);
    hg_destroy(destroyed.id);
    hg_built_in_flipbook("smoke", &other_kind);

    const std::tuple<Parameters...> sound{sound_argument<Parameters>(objects)...};
    auto arguments = sound;
    std::istringstream texts(declared);
    int calls = 0;
    const auto spoil = [&]<typename T>(T& argument) {
        std::string text;
        std::getline(texts, text, ',');
        const auto expect = [&](T bad, hg_status status) {
            argument = bad;
            EXPECT_EQ(std::apply(function, arguments), status) << name << ": " << text << ": " << hg_error_message();
            arguments = sound;
            ++calls;
        };
        const bool is_required = text.find("HG_OPTIONAL") == std::string::npos;
        if constexpr (CApi::is_handle<T>) {
            for (const uint64_t id : {destroyed.id, other_kind.id, ~uint64_t(0)}) expect({id}, HG_STALE_HANDLE);
            if (is_required) expect({0}, HG_STALE_HANDLE);
        } else if constexpr (std::is_pointer_v<T>) {
            if (is_required) expect(nullptr, HG_NULL_POINTER);
        }
    };
    std::apply([&](auto&... each) { (spoil(each), ...); }, arguments);
    EXPECT_EQ(hg_destroy(other_kind.id), HG_OK);
    return calls;
}

TEST_F(CApi, EveryFunctionRefusesNullPointersAndStaleHandles) {
    std::vector<std::string> unspoiled;
    int functions = 0;
#define C_FUNCTION(name, parameters)                                                                                   \
    if (++functions; spoil_each(*this, name, #name, parameters) == 0) unspoiled.emplace_back(#name);
#include "c_functions.inc"
    EXPECT_GT(functions, 170);
    EXPECT_THAT(unspoiled, testing::ElementsAre("hg_destroy"));

    ASSERT_OK(hg_destroy(live<hg_view>().id));
    EXPECT_EQ(hg_destroy(live<hg_view>().id), HG_STALE_HANDLE);
    EXPECT_EQ(hg_view_wait(live<hg_view>()), HG_STALE_HANDLE);
    EXPECT_THAT(hg_error_message(), testing::HasSubstr("hg_view does not exist"));
}

TEST_F(CApi, ChecksWhatDescriptorsHold) {
    hg_map map{};
    const hg_map_desc holed{.samples = {2, 2}, .heights_m = {nullptr, 4}};
    EXPECT_EQ(hg_map_create(&holed, &map), HG_NULL_POINTER);
    EXPECT_EQ(map.id, 0);

    const hg_shot shot{.canvas = {live<hg_font>().id}};
    EXPECT_EQ(hg_view_render(live<hg_view>(), live<hg_scene>(), &shot, {}), HG_STALE_HANDLE);

    hg_model_id model;
    ASSERT_OK(hg_scene_add_model(live<hg_scene>(), live<hg_model>(), nullptr, &model));
    const hg_symbols symbols{.icon = 256 + HG_ICON_CIRCLE};
    EXPECT_EQ(hg_scene_set_symbols(live<hg_scene>(), model, &symbols), HG_BAD_INPUT);
    const hg_unit_id removed{3, 1};
    EXPECT_EQ(hg_scene_remove_units(live<hg_scene>(), &removed, 1), HG_BAD_INPUT);
    EXPECT_THAT(hg_error_message(), testing::HasSubstr("unit does not exist"));
    ASSERT_OK(hg_scene_remove_units(live<hg_scene>(), nullptr, 0));
}

TEST_F(CApi, ObjectsMayBeDestroyedInAnyOrder) {
    for (const uint64_t id : {live<hg_renderer>().id, live<hg_map>().id, live<hg_scene>().id})
        ASSERT_OK(hg_destroy(id));
    ASSERT_OK(hg_camera_controller_zoom(live<hg_camera_controller>(), {48, 32}, 2));
    ASSERT_OK(hg_camera_controller_update(live<hg_camera_controller>(), 0.1));
    ASSERT_OK(hg_view_wait(live<hg_view>()));
}

TEST_F(CApi, ReadsPackedFiles) {
    static constexpr std::string_view text = "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
    const hg_packed_file files[] = {{"broken.cube", 5}, {"plain.cube", text.size()}};
    const hg_import_options options{.packed = {files, 2}, .read_packed = [](void*, size_t index, void* bytes) {
                                        return index == 1 && text.copy(static_cast<char*>(bytes), text.size()) > 0;
                                    }};
    hg_color_lut lut;
    ASSERT_OK(hg_load_color_lut("plain.cube", &options, &lut));
    ASSERT_OK(hg_destroy(lut.id));
    EXPECT_EQ(hg_load_color_lut("broken.cube", &options, &lut), HG_BAD_INPUT);
    EXPECT_THAT(hg_error_message(), testing::StartsWith("broken.cube"));
}

TEST_F(CApi, ABriefingShowsARememberedBuilding) {
    const hg_scene scene = live<hg_scene>();
    EXPECT_EQ(hg_brief_team(scene, 0), HG_BAD_INPUT) << "there is no fog";

    hg_model_id model;
    hg_unit_id unit;
    const hg_position place{128, 0, 128};
    const uint8_t enemy = 1;
    const hg_unit_states states{.count = 1, .ids = {&unit}, .positions = {&place}, .teams = {&enemy}};
    const hg_model_sight sight{.is_remembered = true};
    const hg_fog_desc fog{.cells = 128, .team_count = 2, .starts_explored = true};
    ASSERT_OK(hg_scene_add_model(scene, live<hg_model>(), nullptr, &model));
    ASSERT_OK(hg_scene_set_sight(scene, model, &sight));
    ASSERT_OK(hg_scene_set_fog(scene, &fog));
    ASSERT_OK(hg_scene_add_units(scene, model, 1, 1, &unit));
    ASSERT_OK(hg_scene_submit_tick(scene, 0, &states));
    ASSERT_OK(hg_settings_set(live<hg_settings>(), "shadows", "off"));

    hg_shot shot{.size = {96, 64}, .settings = live<hg_settings>()};
    ASSERT_OK(hg_camera_orbit(place, 60, 0.2f, 0.8f, &shot.camera));
    const auto still = [&] {
        hg_picture picture;
        hg_pixels pixels;
        EXPECT_EQ(hg_renderer_render_still(live<hg_renderer>(), scene, &shot, HG_LAYER_COLOR, &picture), HG_OK);
        if (hg_picture_pixels(picture, &pixels) != HG_OK) return std::vector<uint8_t>();
        const std::vector bytes(pixels.rgba, pixels.rgba + 4 * 96 * 64);
        hg_destroy(picture.id);
        return bytes;
    };
    const std::vector<uint8_t> unaware = still();
    EXPECT_EQ(still(), unaware);
    ASSERT_OK(hg_brief_team(scene, 0));
    EXPECT_NE(still(), unaware);
}

TEST_F(CApi, MakesGradesPortraitsAndTheSkin) {
    const std::array<hg_vec3, 8> greys{};
    hg_daylight daylight;
    ASSERT_OK(hg_default_daylight(&daylight));
    EXPECT_EQ(hg_color_lut_create(2, greys.data(), 7, &daylight.grade), HG_BAD_INPUT);
    ASSERT_OK(hg_color_lut_create(2, greys.data(), 8, &daylight.grade));
    ASSERT_OK(hg_scene_set_daylight(live<hg_scene>(), &daylight));
    ASSERT_OK(hg_destroy(daylight.grade.id));

    hg_model tank;
    hg_picture portrait;
    ASSERT_OK(hg_built_in_model("slabs/tank", &tank));
    EXPECT_EQ(hg_built_in_portrait(tank, 8, {0, 0, 1, 1}, &portrait), HG_BAD_INPUT);
    EXPECT_EQ(hg_built_in_portrait(live<hg_model>(), 32, {0, 0, 1, 1}, &portrait), HG_BAD_INPUT);
    ASSERT_OK(hg_built_in_portrait(tank, 32, {0, 0, 1, 1}, &portrait));
    for (const uint64_t id : {tank.id, portrait.id}) ASSERT_OK(hg_destroy(id));

    hg_skin skin;
    ASSERT_OK(hg_built_in_skin(1, &skin));
    EXPECT_GT(skin.panel.left, 0);
    ASSERT_OK(hg_canvas_panel(live<hg_canvas>(), &skin.panel, {0, 0, 40, 40}, skin.text));
    for (const hg_sprite sprite : {skin.panel.sprite, skin.inset.sprite, skin.button.sprite, skin.button_hovered.sprite,
                                   skin.button_pressed.sprite, skin.button_disabled.sprite, skin.bar.sprite, skin.gold,
                                   skin.metal, skin.energy, skin.wood, skin.people, skin.shield})
        ASSERT_OK(hg_destroy(sprite.id));
}

TEST_F(CApi, DrawsTheSameBytesAsCpp) {
    const Vec3 cpp_corners[] = {{0, 1, 9}, {9, 1, -9}, {-9, 5, -9}};
    Scene scene = renderer().create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight{.exposure = 1.2f}});
    const Model model(ModelDesc{.meshes = {{.vertex_count = 3, .positions = cpp_corners, .indices = indices}}});
    const Position place{128, 0, 128};
    const float yaw = 0.7f;
    scene.submit_tick(
        0, {.count = 1, .ids = scene.add_units(scene.add_model(model), 1).data(), .positions = &place, .yaws = &yaw});
    scene.add_road({.points = {{100, 110}, {160, 120}}});
    Canvas canvas;
    canvas.rectangle({2, 3, 10, 5}, {0, 1, 0});
    Shot shot{.camera = Camera::orbit(place, 60, 0.2f, 0.8f), .size = {96, 64}, .canvas = &canvas};
    shot.settings.shadows = false;
    const Picture expected = renderer().render_still(scene, shot);

    const hg_scene c_scene = live<hg_scene>();
    hg_plain_light plain;
    hg_daylight daylight;
    ASSERT_OK(hg_default_plain_light(&plain));
    ASSERT_OK(hg_default_daylight(&daylight));
    plain.exposure = 1.2f;
    daylight.plain = &plain;
    ASSERT_OK(hg_scene_set_daylight(c_scene, &daylight));

    hg_model_id c_model;
    hg_unit_id unit;
    const hg_position c_place{128, 0, 128};
    const hg_unit_states states{.count = 1, .ids = {&unit}, .positions = {&c_place}, .yaws = {&yaw}};
    ASSERT_OK(hg_scene_add_model(c_scene, live<hg_model>(), nullptr, &c_model));
    ASSERT_OK(hg_scene_add_units(c_scene, c_model, 1, 1, &unit));
    ASSERT_OK(hg_scene_submit_tick(c_scene, 0, &states));

    const hg_map_point points[] = {{100, 110}, {160, 120}};
    hg_road_desc road;
    hg_decal_id decal;
    ASSERT_OK(hg_default_road_desc(&road));
    road.points = {points, 2};
    ASSERT_OK(hg_scene_add_road(c_scene, &road, &decal));
    ASSERT_OK(hg_canvas_rectangle(live<hg_canvas>(), {2, 3, 10, 5}, {0, 1, 0, 1}));
    ASSERT_OK(hg_settings_set(live<hg_settings>(), "shadows", "off"));

    hg_shot c_shot{.size = {96, 64}, .settings = live<hg_settings>(), .canvas = live<hg_canvas>()};
    hg_picture picture;
    hg_pixels pixels;
    ASSERT_OK(hg_camera_orbit(c_place, 60, 0.2f, 0.8f, &c_shot.camera));
    ASSERT_OK(hg_renderer_render_still(live<hg_renderer>(), c_scene, &c_shot, HG_LAYER_COLOR, &picture));
    ASSERT_OK(hg_picture_pixels(picture, &pixels));
    EXPECT_EQ(std::vector(pixels.rgba, pixels.rgba + 4 * 96 * 64), expected.rgba);
    ASSERT_OK(hg_destroy(picture.id));

    size_t total = 0;
    std::array<hg_limit, 3> limits{};
    ASSERT_OK(hg_scene_limits(c_scene, limits.data(), 2, &total));
    EXPECT_EQ(total, scene.limits().size());
    EXPECT_STREQ(limits[0].name, "models");
    EXPECT_EQ(limits[2].name, nullptr);

    hg_size seen{};
    const hg_host_frame frame{
        .after_scene = [](void* user, const hg_host_pass* pass) { *static_cast<hg_size*>(user) = pass->size; },
        .user = &seen};
    ASSERT_OK(hg_render_frame(live<hg_view>(), c_scene, &c_shot, &frame, {}));
    EXPECT_EQ(seen.width, 96);
}

} // namespace
} // namespace hg::test
