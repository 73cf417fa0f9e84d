#include "render/common/mips.h"

#include "render/common/mips.layout.h"
#include "render/common/shaders.h"

namespace hg::render {

void add_mips(Graph& graph, std::string_view name, std::span<const ImageId> images, int rows, gpu::Queue queue) {
    int levels = 0;
    for (const ImageId image : images) levels = std::max(levels, graph.desc(image).mips);

    for (int level = 1; level < levels; ++level) {
        Pass& pass = graph.pass(name, queue);
        for (const ImageId image : images) {
            const gpu::ImageDesc desc = graph.desc(image);
            if (level >= desc.mips) continue;
            pass.dispatch(shaders::mips, ivec2(desc.mip_size(level).x, std::min(desc.mip_size(level).y, rows >> level)),
                          glsl::MipParams{pass.sample(image), level - 1, desc.mip_size(level - 1),
                                          pass.write(image, level), desc.mip_size(level)});
        }
    }
}

} // namespace hg::render
