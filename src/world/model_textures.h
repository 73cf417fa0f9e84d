#pragma once

#include "world/textures.h"

namespace hg::world {

/// The pictures of models, within a budget. When they outgrow it the largest lose their top mips, whichever model
/// came first.
class ModelTextures {
public:
    struct Source {
        content::SharedImage image;
        content::SharedImage alpha; ///< If given, a picture of the same size whose alpha replaces the image's.
        bool srgb = true;
        std::optional<float> alpha_cutoff;

        auto operator<=>(const Source&) const = default;
    };

    ModelTextures(gpu::Device& device, size_t budget_bytes) : device_(device), budget_bytes_(budget_bytes) {}

    /// Returns a handle, which is zero for no picture.
    uint32_t add(const Source& source);

    /// Uploads what is new or no longer fits.
    void settle();

    /// An index into the bindless table, valid until the next `settle`.
    uint32_t texture(uint32_t handle) const { return pictures_[handle].image.texture(); }

    size_t size_bytes() const { return bytes_within(max_side_); }
    void set_budget(size_t bytes) { budget_bytes_ = bytes; }

private:
    struct Picture {
        Source source;
        gpu::Image image;
    };

    size_t bytes_within(int max_side) const;
    void upload(std::span<Picture* const> pictures);

    gpu::Device& device_;
    size_t budget_bytes_;
    int max_side_ = device_.capabilities().max_image_side;
    std::vector<Picture> pictures_{1};
    std::map<Source, uint32_t> handles_;
};

} // namespace hg::world
