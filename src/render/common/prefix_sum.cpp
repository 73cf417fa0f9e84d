#include "render/common/prefix_sum.h"

#include "render/common/prefix_sum.layout.h"
#include "render/common/shaders.h"

namespace hg::render {

void add_prefix_sum(Graph& graph, std::string_view name, BufferId values, uint32_t count, BufferId list,
                    size_t list_offset, uint32_t group_size) {
    Pass& pass = graph.pass(name);
    pass.dispatch(shaders::prefix_sum, size_t(1),
                  glsl::PrefixSumParams{pass.write(values), pass.write(list) + list_offset, count, group_size});
}

} // namespace hg::render
