#include "scenes/support.h"

#include "core/text.h"
#include "formats/images/dds_writer.h"
#include "formats/supcom/scmap_pictures.h"
#include "support/rendering.h"

namespace hg::test {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view scenario = R"(version = 3 -- keep me
ScenarioInfo = {
    name = "Twin Hills",
    map = '/maps/twin_hills.v0002/Twin.scmap',
    save = '/maps/twin_hills.v0002/Twin_save.lua',
    script = '/maps/twin_hills.v0002/Twin_script.lua',
    Configurations = { ['standard'] = { teams = { { name = 'FFA', armies = {'ARMY_1','ARMY_2',} } } } },
}
)";

constexpr std::string_view save = R"(--[[ Made by hand ]]--
Scenario = {
    MasterChain = { ['_MASTERCHAIN_'] = { Markers = { -- all markers
        ['ARMY_1'] = { ['type'] = STRING( 'Blank Marker' ), ['position'] = VECTOR3( 10.5, 20.0, 10.5 ) },
        ['ARMY_2'] = { ['type'] = STRING( 'Blank Marker' ), ['position'] = VECTOR3( 53.5, 20.0, 53.5 ) },
        -- the only one
        ['Mass 01'] = {
            ['type'] = STRING( 'Mass' ),
            ['position'] = VECTOR3( 50.5, 20.0, 8.5 ),
        },
        ['Path 7'] = { ['type'] = STRING( 'Land Path Node' ), ['position'] = VECTOR3( 16, 20.25, 48 ) },
    } } },
    Armies = { ['ARMY_1'] = {}, ['ARMY_2'] = {} },
}
)";

} // namespace

Document small_map() {
    return Document(NewMapDesc{.cells = {64, 64}, .layers = {"grass", "sand"}});
}

int edit_everything(Document& document, const fs::path& picture_file) {
    using enum Item::Kind;
    const double side_m = document.cell_m() * (document.heights_m().size.width - 1);
    const auto at = [&](double x, double z) { return MapPoint{x * side_m, z * side_m}; };
    const auto radius_m = float(0.15 * side_m);
    const float ground_m = document.ground_height(at(0.2, 0.2));
    ItemId tree = 0;
    const std::function<void()> edits[] = {
        [&] { tree = document.add_item({.asset = {"pine"}, .point = at(0.5, 0.52), .yaw = 1, .scale = 3}); },
        [&] {
            document.add_item({.kind = Decal,
                               .asset = {"scorch"},
                               .point = at(0.3, 0.7),
                               .yaw = 0.3f,
                               .size_m = {radius_m, radius_m}});
        },
        [&] {
            document.add_item({.kind = Road,
                               .point = at(0.1, 0.7),
                               .onward = {at(0.5, 0.7), at(0.9, 0.9)},
                               .size_m = {radius_m / 4, 1}});
        },
        [&] { document.add_item({.kind = Lamp, .point = at(0.6, 0.6), .lift_m = 5, .size_m = {radius_m, 1}}); },
        [&] { document.add_item({.kind = Effect, .asset = {"fire"}, .point = at(0.45, 0.5), .scale = 4}); },
        [&] { document.add_item({.kind = Start, .point = at(0.25, 0.25)}); },
        [&] {
            for (int dab = 0; dab < 20; ++dab)
                document.raise({at(0.45 + 0.005 * dab, 0.5), radius_m}, 0.0213f * radius_m);
        },
        [&] { document.smooth({at(0.5, 0.45), radius_m}, 0.7f); },
        [&] { document.flatten({at(0.2, 0.3), radius_m}, ground_m - radius_m / 4, 0.9f); },
        [&] { document.paint({at(0.7, 0.3), radius_m}, 1, 0.8f); },
        [&] { document.change_item(tree, {.asset = {"birch 2"}, .point = at(0.55, 0.5), .scale = 4}); },
        [&] {
            const size_t layer = document.add_layer({.texture = {.file = picture_file}, .repeat_m = radius_m});
            document.paint({at(0.8, 0.6), radius_m}, layer, 1);
        },
        [&] {
            SceneProperties properties = document.properties();
            properties.water_level_m = ground_m - radius_m / 10;
            properties.hour = 9.25f;
            properties.cameras = {{"Gipfel \"süd\"", {.eye = {1, 200, 3}, .target = {100, 0, 100}}}};
            document.set_properties(properties);
        },
    };
    for (const std::function<void()>& edit : edits) {
        document.start_step("Edit");
        edit();
    }
    return int(std::size(edits));
}

fs::path write_supcom_map(const fs::path& parent) {
    formats::Scmap map = formats::blank_scmap({64, 64});
    for (int y = 0; y <= 64; ++y)
        for (int x = 0; x <= 64; ++x)
            map.heights.at(x, y) =
                uint16_t(128 * 20 + std::max(0, 400 - 5 * ((x - 40) * (x - 40) + (y - 30) * (y - 30))));
    map.has_water = 1;
    map.strata[0].albedo = map.strata[3].albedo = "/maps/twin_hills.v0002/env/ground.dds";
    content::Image mask({32, 32});
    for (int x = 0; x < 16; ++x) mask.at(x, 4).b = 255;
    map.masks_dds[0] = formats::encode_dds(mask);
    map.normal_maps_dds = {formats::make_normal_map(map)};
    map.water_maps_dds = {formats::make_water_map(map)};
    map.preview_dds = formats::encode_dds(content::Image({8, 8}, {90, 120, 60, 255}));
    for (const float x : {16.0f, 58.0f}) {
        map.props.push_back({.blueprint = "/env/evergreen/props/rocks/rock01_prop.bp", .position = {x, 20.125f, 48}});
        map.decals.push_back({.id = int(x),
                              .textures = {"/maps/twin_hills.v0002/env/ground.dds", ""},
                              .size = vec3(4),
                              .corner = {x, 20, 2}});
    }
    map.decals.insert(map.decals.begin(),
                      {.id = 1, .type = formats::Scmap::DecalType(4), .textures = {"/env/foam.dds", ""}});
    map.decal_groups = {{.id = 0, .name = "all", .decal_ids = {1, 16, 58}}};

    const auto bytes = [](std::string_view text) { return Bytes(text.begin(), text.end()); };
    const fs::path folder = parent / "twin_hills.v0002";
    formats::write_files(folder, {{"Twin.scmap", formats::encode_scmap(map)},
                                  {"Twin_scenario.lua", bytes(scenario)},
                                  {"Twin_save.lua", bytes(save)},
                                  {"Twin_script.lua", bytes("-- mine")},
                                  {"Read Mé.txt", bytes("Thanks")},
                                  {"env/ground.dds", formats::encode_dds(content::Image({4, 4}, {160, 60, 40, 255}))}});
    return folder;
}

fs::path write_picture(const fs::path& path) {
    save_picture({.size = {2, 1}, .rgba = {250, 20, 200, 255, 20, 20, 250, 255}}, path);
    return path;
}

void write_text(const fs::path& path, std::string_view text) {
    write_file(path, as_bytes(text));
}

std::string read_text(const fs::path& path) {
    return std::string(as_text(read_file(path)));
}

formats::FileSet read_folder(const fs::path& folder) {
    formats::FileSet files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        if (entry.is_regular_file()) files[entry.path().lexically_relative(folder).generic_string()] = read_file(entry);
    return files;
}

Picture draw(const Document& document) {
    const std::unique_ptr<Stage> stage = document.make_stage();
    Scene scene = stage->create_scene(renderer());
    return draw(*stage, scene);
}

Picture draw(Stage& stage, Scene& scene) {
    const double side_m = stage.bounds.high.x;
    const Position middle{side_m / 2, side_m < 1000 ? 20.0 : 400.0, side_m / 2};
    Shot shot{Camera::orbit(middle, 1.6 * side_m, 0, 1), 3, {96, 96}, Settings::preset(Quality::Low)};
    stage.prepare(scene, shot);
    return renderer().render_still(scene, shot);
}

Picture grey_preview(Size size) {
    return {.size = size, .rgba = Bytes(4 * size_t(size.width) * size_t(size.height), 128)};
}

} // namespace hg::test
