#include "api/c/mirrors.h"

#include <map>

namespace hg::c {

template <> void read_rest(RendererDesc& to, const hg_renderer_desc& from) {
    if (from.validate && !from.on_log) throw NullPointer("validation needs a log to report to");
    if (!from.on_log) return;
    to.on_log = [log = from.on_log, user = from.user](LogLevel level, std::string_view message) {
        log(user, int32_t(level), std::string(message).c_str());
    };
    if (from.validate) to.on_validation_message = std::bind_front(to.on_log, LogLevel::Error);
}

template <> void read_rest(ViewDesc& to, const hg_view_desc& from) {
    if (from.create_surface) to.create_surface = std::bind_front(from.create_surface, from.user);
}

template <> void read_rest(Camera& to, const hg_camera& from) {
    const auto [width_m, height_m] = from.orthographic_size_m;
    if (width_m != 0 || height_m != 0) to.orthographic_size_m = {width_m, height_m};
    if (from.near_m != 0) to.near_m = from.near_m;
    if (from.shadow_distance_m != 0) to.shadow_distance_m = from.shadow_distance_m;
}

template <> void write_rest(hg_camera& to, const Camera& from) {
    write(to.orthographic_size_m, from.orthographic_size_m.value_or(Vec2()));
    to.near_m = from.near_m.value_or(0);
    to.shadow_distance_m = from.shadow_distance_m.value_or(0);
}

template <> void read_rest(ImportOptions& to, const hg_import_options& from) {
    if (from.packed.count == 0 && !from.read_packed) return;
    if (!from.read_packed) throw NullPointer("packed files need a function that reads them");

    const auto packed = std::make_shared<PackedFiles>();
    std::map<std::string, size_t> indices;
    for (const hg_packed_file& file : checked_span(from.packed.items, from.packed.count)) {
        indices.emplace(checked(file.name), packed->names.size());
        packed->names.emplace_back(file.name);
    }
    packed->read = [from, indices = std::move(indices)](const std::string& name) {
        const size_t index = indices.at(name);
        std::vector<uint8_t> bytes(from.packed.items[index].size_bytes);
        if (!from.read_packed(from.user, index, bytes.data())) throw Error(name + ": the game could not read it");
        return bytes;
    };
    to.packed = packed;
}

} // namespace hg::c
