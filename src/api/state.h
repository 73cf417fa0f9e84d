// What the public classes hide.
#pragma once

#include "render/frame.h"

#include <highground/renderer.hpp>

namespace hg {

struct Renderer::State {
    /// Makes a device of its own unless `host` is given.
    State(const RendererDesc& desc, const gpu::Handles* host);

    /// The games' own shaders, by the bytes that they came in. Pipelines know a shader by its address, so none is
    /// freed.
    std::map<Bytes, std::shared_ptr<const std::vector<gpu::Shader>>> surface_shaders;

    gpu::Device device;
    size_t texture_budget_bytes;
    graph::TransientPool still_pool;
};

struct Scene::State {
    State(std::shared_ptr<Renderer::State> owner, const Map& source);

    /// Throws unless the model was added to this scene.
    uint32_t model_index(ModelId model) const;

    std::shared_ptr<Renderer::State> renderer;
    const uint32_t serial; ///< Tells this scene from any other; it is the generation of its models and decal kinds.
    Map map;
    world::World world;
    render::SceneCaches caches;
    std::map<std::shared_ptr<const Flipbook>, glsl::Flipbook> flipbooks;

    /// What `add_units` needs of each model, since it may run on another thread than `add_model`.
    std::mutex models_mutex;
    std::vector<uint32_t> cluster_counts;
};

} // namespace hg
