// The geometry of terrain patches and of the water plane.
#pragma once

#include "scene_files.h"

#include <OgreVector3.h>

/// A square of last x last quads over vertex(column, row).
template <typename F> Geometry grid(uint32_t last, F vertex) {
    Geometry geometry;
    for (uint32_t row = 0; row <= last; ++row) {
        for (uint32_t column = 0; column <= last; ++column) {
            const uint32_t d = geometry.vertices.size(), b = d - last - 1;
            geometry.vertices.push_back(vertex(column, row));
            if (row > 0 && column > 0) geometry.indices.insert(geometry.indices.end(), {b - 1, d, b, b - 1, d - 1, d});
        }
    }
    return geometry;
}

/// One skirted grid per level of detail.
inline std::vector<Geometry> terrain_patch(const SceneFiles& files, const Row& patch) {
    const auto& terrain = files["terrain"];
    const int cells = terrain["patches"]["cells"];
    const float size = terrain["size_m"], spacing = size / (terrain["samples"].get<int>() - 1),
                skirt = terrain["patches"]["skirt_m"];
    std::vector<Geometry> lods;
    for (const int step : terrain["patches"]["steps"]) {
        const int last = cells / step + 2;
        lods.push_back(grid(last, [&](int column, int row) {
            const float x = (patch[0] + std::clamp((column - 1) * step, 0, cells)) * spacing - size / 2;
            const float z = (patch[1] + std::clamp((row - 1) * step, 0, cells)) * spacing - size / 2;
            const float y = files.height_at(x, z) - (row % last == 0 || column % last == 0 ? skirt : 0);
            const Ogre::Vector3 n =
                Ogre::Vector3(files.height_at(x - spacing, z) - files.height_at(x + spacing, z), 2 * spacing,
                              files.height_at(x, z - spacing) - files.height_at(x, z + spacing))
                    .normalisedCopy();
            return Vertex{{x, y, z}, {n.x, n.y, n.z}, {n.y, -n.x, 0}, {x / size + 0.5f, z / size + 0.5f}};
        }));
    }
    return lods;
}

/// One quad over each terrain patch that is not wholly dry, and a ring of long ones around the map.
inline Geometry water_plane(const SceneFiles& files) {
    const float size = files["water"]["size_m"], level = files["water"]["level_m"], repeat = files["water"]["repeat_m"];
    const std::vector<Row> patches = files.table(files["terrain"]["patches"]);
    const int across = std::sqrt(patches.size()), last = across + 2;
    const auto coordinate = [&](int i) {
        return i % last ? (float(i - 1) / across - 0.5f) * files["terrain"]["size_m"].get<float>()
                        : (i ? size : -size) / 2;
    };
    Geometry water = grid(last, [&](int column, int row) {
        const float x = coordinate(column), z = coordinate(row);
        return Vertex{{x, level, z}, {0, 1, 0}, {1, 0, 0}, {x / repeat, z / repeat}};
    });
    for (int i = patches.size() - 1; i >= 0; --i) {
        const auto quad = water.indices.begin() + 6 * ((i / across + 1) * last + i % across + 1);
        if (patches[i][2] > level) water.indices.erase(quad, quad + 6);
    }
    return water;
}
