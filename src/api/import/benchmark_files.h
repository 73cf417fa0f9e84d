// The benchmark's scene.json and the files that it names; see bench/README.md.
#pragma once

#include "content/map.h"
#include "formats/assets.h"
#include "formats/gltf/json.h"

namespace hg::stages {

using formats::gltf::Json;

/// Both fail, naming the key, if the value is absent. So does a number beyond ten million.
float number_at(const Json& object, const char* key);
vec3 vector_at(const Json& object, const char* key);

class BenchmarkFiles {
public:
    explicit BenchmarkFiles(const std::filesystem::path& path);

    Json operator[](const char* key) const { return root_[key]; }

    /// Where the scene's origin, the middle of its map, lies in our world.
    vec3 origin_m() const;

    /// Terrain, water, props and buildings. There is a kind of prop for each of the scene's models, in their order.
    content::Map read_map();

    /// A row for each object, all finite.
    content::Grid<float> read_table(const char* key, int columns) const;

    /// A table's value as an index below `count`.
    size_t checked_index(float value, size_t count) const;

private:
    Bytes read_exactly(std::string_view name, size_t size) const;
    content::SharedImage read_image(std::string_view name);
    content::Material read_material(std::string_view name);
    content::SharedModel read_model(const Json& entry);
    content::Heightfield read_heights() const;
    std::vector<content::Layer> read_layers();

    Json root_;
    formats::Assets assets_;
};

} // namespace hg::stages
