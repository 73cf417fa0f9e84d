// The C API: a map and a model from arrays, marching units, a label, and the answer to a click.
#include <highground/highground.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 65, SOLDIERS = 24 };

typedef struct Soldier {
    hg_unit_id id;
    hg_position position;
    uint8_t team;
} Soldier;

static void check(hg_status status) {
    if (status == HG_OK) return;
    fprintf(stderr, "%s\n", hg_error_message());
    exit(1);
}

static void print_log(void* stream, int32_t level, const char* message) {
    if (level != HG_LOG_INFO) fprintf(stream, "%s\n", message);
}

static hg_map make_map(void) {
    static float heights_m[SIDE * SIDE];
    for (int z = 0; z < SIDE; ++z) {
        for (int x = 0; x < SIDE; ++x) heights_m[z * SIDE + x] = 3 * sinf((float)x / 4) * cosf((float)z / 5);
    }
    hg_layer_desc grass;
    check(hg_default_layer_desc(&grass));
    grass.tint = (hg_color){0.11f, 0.21f, 0.04f, 1};

    const hg_map_desc desc = {.samples = {SIDE, SIDE},
                              .heights_m = {heights_m, SIDE * SIDE},
                              .cell_m = 4,
                              .layers = {&grass, 1},
                              .detail_scale = 1};
    hg_map map;
    check(hg_map_create(&desc, &map));
    return map;
}

static hg_model make_wedge(void) {
    const hg_vec3 corners[] = {{0, 0, 3}, {2, 0, -2}, {-2, 0, -2}, {0, 2.5f, -1}};
    const uint32_t indices[] = {0, 1, 3, 1, 2, 3, 2, 0, 3};
    const hg_mesh_desc mesh = {.vertex_count = 4, .positions = {corners}, .indices = {indices, 9}};
    hg_material_desc paint;
    check(hg_default_material_desc(&paint));
    paint.team = 1;

    hg_model model;
    check(hg_model_create(&(hg_model_desc){.meshes = {&mesh, 1}, .materials = {&paint, 1}}, &model));
    return model;
}

/// The renderer reads each column straight from the game's own array.
static void march(hg_scene scene, Soldier* soldiers, double time_s) {
    for (int i = 0; i < SOLDIERS; ++i) {
        const hg_map_point point = {108 + 8 * (i % 6), 100 + 1.5 * i + 5 * time_s};
        float height_m;
        check(hg_scene_ground_height(scene, point, &height_m));
        soldiers[i].position = (hg_position){point.x, height_m, point.z};
        soldiers[i].team = i % 6 < 3;
    }
    const hg_unit_states states = {
        .count = SOLDIERS,
        .ids = {&soldiers->id, sizeof(Soldier)},
        .positions = {&soldiers->position, sizeof(Soldier)},
        .teams = {&soldiers->team, sizeof(Soldier)},
    };
    check(hg_scene_submit_tick(scene, time_s, &states));
}

static hg_canvas make_label(void) {
    hg_font font;
    hg_canvas canvas;
    check(hg_built_in_font(&font));
    check(hg_canvas_create(1, &canvas));
    check(hg_canvas_text(canvas, font, "Drawn from C", (hg_vec2){8, 8}, NULL));
    check(hg_destroy(font.id));
    return canvas;
}

int main(void) {
    hg_renderer_desc desc;
    check(hg_default_renderer_desc(&desc));
    desc.on_log = print_log;
    desc.user = stderr;

    hg_renderer renderer;
    hg_scene scene;
    hg_view view;
    const hg_map map = make_map();
    check(hg_renderer_create(&desc, &renderer));
    check(hg_renderer_create_scene(renderer, map, &scene));
    check(hg_renderer_create_view(renderer, NULL, &view));

    const hg_model wedge = make_wedge();
    hg_model_id model;
    Soldier soldiers[SOLDIERS];
    check(hg_scene_add_model(scene, wedge, NULL, &model));
    for (int i = 0; i < SOLDIERS; ++i) check(hg_scene_add_units(scene, model, 1, 1, &soldiers[i].id));

    hg_shot shot = {.size = {480, 270}, .canvas = make_label()};
    for (int second = 0; second < 3; ++second) {
        shot.time_s = second;
        march(scene, soldiers, shot.time_s);
        check(hg_camera_orbit(soldiers[14].position, 80, 0.4f, 0.8f, &shot.camera));
        if (second == 2) check(hg_view_pick(view, &(hg_pick_query){.pixel = {240, 135}, .radius_px = 4}));
        check(hg_view_render(view, scene, &shot, shot.size));
    }

    hg_picture picture;
    check(hg_view_read_picture(view, &picture));
    check(hg_save_picture(picture, "c.png", HG_LAYER_COLOR));
    hg_pick pick;
    bool found;
    check(hg_view_take_pick(view, &pick, &found));
    if (found && pick.unit.generation != 0) printf("unit %u is in the middle\n", pick.unit.index);

    const uint64_t objects[] = {picture.id, shot.canvas.id, wedge.id, map.id, view.id, scene.id, renderer.id};
    for (size_t i = 0; i < sizeof objects / sizeof *objects; ++i) check(hg_destroy(objects[i]));
}
