// Reads the scene folder. Nothing here depends on the engine.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

struct Vertex {
    std::array<float, 3> position, normal, tangent;
    std::array<float, 2> uv;
};

struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
};

using Row = std::vector<float>;

class SceneFiles {
public:
    explicit SceneFiles(const std::filesystem::path& folder)
        : folder_(folder), json_(nlohmann::json::parse(read<char>("scene.json"))),
          heights_(read<uint16_t>(json_["terrain"]["heights"])), samples_(json_["terrain"]["samples"]),
          size_m_(json_["terrain"]["size_m"]), low_m_(json_["terrain"]["height_min_m"]),
          high_m_(json_["terrain"]["height_max_m"]) {}

    const nlohmann::json& operator[](const char* key) const { return json_.at(key); }

    std::vector<Row> table(const nlohmann::json& entry) const {
        const std::vector<float> values = read<float>(entry["file"]);
        const size_t columns = entry["columns"];
        std::vector<Row> rows;
        for (size_t i = 0; i + columns <= values.size(); i += columns)
            rows.emplace_back(&values[i], &values[i] + columns);
        return rows;
    }

    /// One geometry per level of detail.
    std::vector<Geometry> lods(const nlohmann::json& model) const {
        const auto gltf = nlohmann::json::parse(read<char>(model["file"]));
        const std::vector<char> buffer = read<char>(gltf["buffers"][0]["uri"]);
        const auto count = [&](size_t accessor) { return gltf["accessors"][accessor]["count"].get<size_t>(); };
        const auto data = [&](size_t accessor) {
            const size_t view = gltf["accessors"][accessor]["bufferView"];
            return &buffer.at(gltf["bufferViews"][view]["byteOffset"].get<size_t>());
        };

        std::vector<Geometry> result;
        for (const auto& mesh : gltf["meshes"]) {
            const auto &primitive = mesh["primitives"][0], &attributes = primitive["attributes"];
            const auto* indices = reinterpret_cast<const uint16_t*>(data(primitive["indices"]));
            Geometry geometry{std::vector<Vertex>(count(attributes["POSITION"])),
                              {indices, indices + count(primitive["indices"])}};
            const auto copy = [&](const char* name, size_t stride, auto member) {
                const auto* source = reinterpret_cast<const float*>(data(attributes[name]));
                for (Vertex& vertex : geometry.vertices) {
                    std::copy_n(source, (vertex.*member).size(), (vertex.*member).begin());
                    source += stride;
                }
            };
            copy("POSITION", 3, &Vertex::position);
            copy("NORMAL", 3, &Vertex::normal);
            copy("TANGENT", 4, &Vertex::tangent);
            copy("TEXCOORD_0", 2, &Vertex::uv);
            result.push_back(std::move(geometry));
        }
        return result;
    }

    float height_at(float x, float z) const {
        const int cells = samples_ - 1;
        const float u = std::clamp(x / size_m_ + 0.5f, 0.f, 1.f) * cells,
                    v = std::clamp(z / size_m_ + 0.5f, 0.f, 1.f) * cells;
        const int column = std::min(int(u), cells - 1), row = std::min(int(v), cells - 1);
        const auto mix = [](float a, float b, float t) { return a + (b - a) * t; };
        const uint16_t* h = &heights_[row * samples_ + column];
        const float level = mix(mix(h[0], h[1], u - column), mix(h[samples_], h[samples_ + 1], u - column), v - row);
        return mix(low_m_, high_m_, level / 65535);
    }

private:
    template <typename T> std::vector<T> read(const std::string& name) const {
        std::vector<T> values(std::filesystem::file_size(folder_ / name) / sizeof(T));
        std::ifstream(folder_ / name, std::ios::binary)
            .read(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
        return values;
    }

    std::filesystem::path folder_;
    nlohmann::json json_;
    std::vector<uint16_t> heights_;
    int samples_;
    float size_m_, low_m_, high_m_;
};
