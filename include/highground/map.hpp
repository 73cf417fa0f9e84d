#pragma once

#include <highground/file_info.hpp>
#include <highground/picture.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace hg {

namespace content {
struct Map;
}

struct Marker {
    enum class Kind : uint8_t { Start, Resource };

    Kind kind = Kind::Start;
    std::string name;
    MapPoint point;
};

/// A repeating ground texture, which covers the layers before it by its weights.
struct LayerDesc {
    std::string name;
    Picture albedo; ///< Eight-bit; may be empty.
    Picture normal; ///< Eight-bit, with red east and green north; may be empty.
    Color tint;
    float repeat_m = 8;
    Size weight_size;
    std::span<const uint8_t> weights; ///< They span the map. Empty covers everything.
};

struct MapDesc {
    Size samples;                     ///< At least 2×2. Sample (i, j) lies at x = i · cell_m, z = j · cell_m.
    std::span<const float> heights_m; ///< In rows from the north.
    double cell_m = 1;
    std::vector<LayerDesc> layers; ///< At most 32.
    std::optional<float> water_level_m;
    float detail_scale = 1; ///< How many times larger than life units and trees are.
};

/// Ground, water, decals and props, on the CPU. It never changes, is cheap to copy and may be used from any thread.
class HG_API Map {
public:
    /// Copies the arrays.
    explicit Map(const MapDesc& desc);
    explicit Map(std::shared_ptr<const content::Map> content);

    const FileInfo& info() const;
    Bounds bounds() const { return bounds_; } ///< Of the ground.
    float detail_scale() const;
    std::optional<float> water_level_m() const;
    std::vector<std::string> layer_names() const;
    std::vector<Marker> markers() const; ///< Starts come first, in the players' order.

    /// Outside the map, the height at its nearest edge.
    float ground_height(MapPoint point) const;

    /// For the library's own use.
    const std::shared_ptr<const content::Map>& content() const { return content_; }

private:
    std::shared_ptr<const content::Map> content_;
    Bounds bounds_;
};

} // namespace hg
