#include "content/cook/cache.h"

#include "core/cursor.h"
#include "core/error.h"

#include <meshoptimizer.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <map>

namespace hg::content {
namespace fs = std::filesystem;
namespace {

/// Raise this whenever cooking gives other results, or the layout of the file changes.
constexpr uint32_t cooking_version = 7;
constexpr std::string_view extension = ".cooked";

/// Collects values that have no padding.
struct Writer {
    Bytes bytes;

    void append(const void* data, size_t size) {
        const size_t offset = bytes.size();
        bytes.resize(offset + size);
        if (size > 0) std::memcpy(&bytes[offset], data, size);
    }
    template <typename... T> void write(const T&... values) { (append(&values, sizeof(values)), ...); }
    template <typename T> void write_array(const std::vector<T>& values) {
        write(uint64_t(values.size()));
        append(values.data(), values.size() * sizeof(T));
    }
};

template <typename T> XXH128_hash_t hash_of(const std::vector<T>& values) {
    return XXH3_128bits(values.data(), values.size() * sizeof(T));
}

template <typename T> void read_array(Cursor& cursor, std::vector<T>& values) {
    values = cursor.read_array<T>(cursor.read<uint64_t>("a count"), "values");
}

template <typename... T> void read_values(Cursor& cursor, T&... values) {
    ((values = cursor.read<T>("a value")), ...);
}

/// Seeded with the name, so that one model's file cannot pass for another's.
uint64_t checksum(ByteSpan bytes, const fs::path& file) {
    const std::string name = file.filename().string();
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits(name.data(), name.size()));
}

void write_materials(Writer& key, std::span<const Material> materials) {
    std::map<const Image*, XXH128_hash_t> hashes;
    for (const Material& material : materials) {
        for (const Image* image : {material.albedo.get(), material.mask.get()}) {
            if (image && !hashes.contains(image)) hashes[image] = hash_of(image->values);
            key.write(image ? image->size : ivec2(0), hashes[image]);
        }
        key.write(bool(material.normal), material.albedo_factor, material.mask_factor, material.wrap,
                  material.alpha_mode, material.alpha_cutoff, material.double_sided, material.team_multiplies,
                  material.glows_at_night, material.foliage);
    }
}

void trim(const fs::path& folder, uintmax_t most_bytes) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == extension) files.emplace_back(entry.last_write_time(), entry.path());
    }
    std::ranges::sort(files, std::greater());
    uintmax_t total = 0;
    for (const auto& [time, path] : files) {
        total += fs::file_size(path);
        if (total > most_bytes) fs::remove(path);
    }
}

} // namespace

std::string cache_name(const Model& model) {
    Writer key;
    key.write(cooking_version, int(MESHOPTIMIZER_VERSION), sizeof(Vertex), sizeof(Cluster), sizeof(Splat));
    key.write(model.levels.size(), model.materials.size(), model.joints.size(), model.clips.size());
    for (const Level& level : model.levels) {
        key.write(level.meshes.size(), level.error.value_or(-1));
        for (const Mesh& mesh : level.meshes) key.write(hash_of(mesh.vertices), hash_of(mesh.indices), mesh.material);
    }
    write_materials(key, model.materials);
    for (const Joint& joint : model.joints) key.write(joint.parent, joint.rest, joint.joint_from_mesh);
    for (const Clip& clip : model.clips) key.write(hash_of(clip.poses.values));
    key.write_array(model.turrets);

    const XXH128_hash_t hash = hash_of(key.bytes);
    return fmt::format("{:016x}{:016x}{}", hash.high64, hash.low64, extension);
}

std::optional<CookedModel> load_cooked(const fs::path& file) try {
    const Bytes bytes = read_file(file);
    Cursor cursor(bytes, file.string());
    const auto stored_checksum = cursor.read<uint64_t>("a checksum");
    if (stored_checksum != checksum(ByteSpan(bytes).subspan(cursor.offset()), file)) return std::nullopt;

    CookedModel cooked;
    read_values(cursor, cooked.splat, cooked.rest_bounds, cooked.bounds, cooked.skin_matrices.size);
    read_array(cursor, cooked.vertices);
    read_array(cursor, cooked.triangles);
    read_array(cursor, cooked.clusters);
    read_array(cursor, cooked.levels);
    read_array(cursor, cooked.skin_matrices.values);

    std::error_code read_only;
    fs::last_write_time(file, fs::file_time_type::clock::now(), read_only);
    return cooked;
} catch (const Error&) {
    return std::nullopt;
}

void store_cooked(const fs::path& file, const CookedModel& cooked, uintmax_t most_bytes) try {
    Writer body;
    body.write(cooked.splat, cooked.rest_bounds, cooked.bounds, cooked.skin_matrices.size);
    body.write_array(cooked.vertices);
    body.write_array(cooked.triangles);
    body.write_array(cooked.clusters);
    body.write_array(cooked.levels);
    body.write_array(cooked.skin_matrices.values);

    Writer whole;
    whole.write(checksum(body.bytes, file));
    whole.append(body.bytes.data(), body.bytes.size());
    if (whole.bytes.size() > most_bytes) return;
    fs::create_directories(file.parent_path());
    write_file(file, whole.bytes);
    trim(file.parent_path(), most_bytes);
} catch (const std::runtime_error&) {
    return; // The folder is read-only or full, or another process is trimming it.
}

} // namespace hg::content
