#include "api/c/call.h"

using namespace hg;
using namespace hg::c;

namespace {

Picture make_picture(Size size, std::vector<uint8_t> rgba) {
    if (size.width < 1 || size.height < 1 || rgba.size() != 4 * size_t(size.width) * size_t(size.height))
        throw Error("a picture needs at least one pixel, and four bytes for each");
    return {.size = size, .rgba = std::move(rgba)};
}

ColorLut make_grade(int size, std::vector<Vec3> values) {
    if (size < 2 || double(size) * size * size != double(values.size()))
        throw Error("a grade needs a size of at least 2, and the cube of it in values");
    return {size, std::move(values)};
}

hg_pixels pixels_of(const Picture& picture) {
    return {{picture.size.width, picture.size.height},
            picture.rgba.empty() ? nullptr : picture.rgba.data(),
            picture.values.empty() ? nullptr : picture.values.data(),
            picture.channels};
}

float clip_duration(const Model& model, std::string_view name) {
    return model.clips()[size_t(model.clip(name))].duration_s;
}

} // namespace

hg_status hg_picture_create(hg_size size, const uint8_t* rgba, size_t count, hg_picture* out) {
    return call_into(out, make_picture, size, many(rgba, count));
}

hg_status hg_picture_pixels(hg_picture picture, hg_pixels* out) {
    return call_into(out, pixels_of, picture);
}

hg_status hg_color_lut_create(int32_t size, const hg_vec3* values, size_t count, hg_color_lut* out) {
    return call_into(out, make_grade, size, many(values, count));
}

hg_status hg_map_create(const hg_map_desc* desc, hg_map* out) {
    return call_into(out, make<Map>, desc);
}

hg_status hg_map_bounds(hg_map map, hg_bounds* out) {
    return call_into(out, &Map::bounds, map);
}

hg_status hg_map_detail_scale(hg_map map, float* out) {
    return call_into(out, &Map::detail_scale, map);
}

hg_status hg_map_water_level(hg_map map, float* out, bool* found) {
    return call_into(MaybeOut{out, found}, &Map::water_level_m, map);
}

hg_status hg_map_markers(hg_map map, hg_marker* out, size_t capacity, size_t* total) {
    return call_into(ListOut{out, capacity, total}, &Map::markers, map);
}

hg_status hg_map_ground_height(hg_map map, hg_map_point point, float* out) {
    return call_into(out, &Map::ground_height, map, point);
}

hg_status hg_model_create(const hg_model_desc* desc, hg_model* out) {
    return call_into(out, make<Model>, desc);
}

hg_status hg_model_bounds(hg_model model, hg_bounds* out) {
    return call_into(out, &Model::bounds, model);
}

hg_status hg_model_joint(hg_model model, const char* name, int32_t* out) {
    return call_into(out, &Model::joint, model, name);
}

hg_status hg_model_clip(hg_model model, const char* name, int32_t* out) {
    return call_into(out, &Model::clip, model, name);
}

hg_status hg_model_turrets(hg_model model, hg_turret* out, size_t capacity, size_t* total) {
    return call_into(ListOut{out, capacity, total}, &Model::turrets, model);
}

hg_status hg_model_clip_duration(hg_model model, const char* name, float* out) {
    return call_into(out, clip_duration, model, name);
}

hg_status hg_effect_create(const hg_effect_desc* desc, hg_effect* out) {
    return call_into(out, make<EffectDesc>, desc);
}

hg_status hg_flipbook_create(const hg_flipbook_desc* desc, hg_flipbook* out) {
    return call_into(out, make<Flipbook>, desc);
}
