// The world is right-handed: x east, y up, z south, with the origin at the map's north-west corner. Lengths are in
// metres, times in seconds and angles in radians. Colours are linear unless they are eight-bit.
#pragma once

#include <highground/export.h>

#include <cstddef>
#include <cstdint>

namespace hg {

struct Vec2 {
    float x = 0, y = 0;
};

struct Vec3 {
    float x = 0, y = 0, z = 0;
};

/// A place in the world. Floats would step by 8 mm at the far corner of a large map.
struct Position {
    double x = 0, y = 0, z = 0;
};

/// A place on the map, at whatever height the ground has there.
struct MapPoint {
    double x = 0, z = 0;
};

/// A unit quaternion.
struct HG_API Rotation {
    float x = 0, y = 0, z = 0, w = 1;

    /// Turns +z, which models face, towards +x.
    static Rotation from_yaw(float yaw);
};

struct HG_API Color {
    float r = 1, g = 1, b = 1, a = 1;

    /// From sRGB, as 0xRRGGBB.
    static Color from_hex(uint32_t rgb);
};

struct Size {
    int width = 0, height = 0;

    bool operator==(const Size&) const = default;
};

struct Bounds {
    Position low, high;
};

struct Ray {
    Position origin;
    Vec3 direction; ///< Of any length but zero.
};

/// How full one table is.
struct Limit {
    const char* name = ""; ///< Such as "units". It lasts for ever.
    uint64_t used = 0;
    uint64_t capacity = 0;
};

/// Names something in one scene. The default names nothing; using one whose object was removed throws Error.
template <typename Tag> struct Id {
    uint32_t index = 0;
    uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Id&) const = default;
};

using ModelId = Id<struct ModelTag>;
using UnitId = Id<struct UnitTag>;
using PropId = Id<struct PropTag>;
using DecalKindId = Id<struct DecalKindTag>;
using DecalId = Id<struct DecalTag>;

/// One field of many objects, read in place from the game's own array. The default is absent.
template <typename T> struct Column {
    const T* first = nullptr;
    size_t stride = sizeof(T); ///< In bytes. Zero gives every object the same value.

    Column() = default;
    Column(const T* values, size_t stride_bytes = sizeof(T)) : first(values), stride(stride_bytes) {}
    template <typename Row>
    Column(const Row* rows, T Row::* field) : first(rows ? &(rows->*field) : nullptr), stride(sizeof(Row)) {}

    explicit operator bool() const { return first != nullptr; }
    const T& operator[](size_t row) const {
        return *reinterpret_cast<const T*>(reinterpret_cast<const char*>(first) + row * stride);
    }
};

} // namespace hg
