#pragma once

#include "render/geometry/opaque.h"

namespace hg::render {

/// `add_opaque_scene` on the hardware rasteriser: a prepass of depth, normals and stencil classes, then four samples
/// of colour. It needs no 64-bit atomics.
OpaqueScene add_forward_scene(Graph& graph, const Geometry& geometry, std::string_view name, const glsl::View& view,
                              const TerrainDraw& terrain, const Lighting& lighting, const ShadingOptions& options);

/// Four samples to the pixel.
ImageId create_samples(Graph& graph, std::string_view name, ivec2 size, Format format);

} // namespace hg::render
