#include "world/fog/fog.h"

#include <cstring>

namespace hg::world {

Fog::Fog(gpu::Device& device, dvec2 map_size_m, const FogDesc& desc)
    : desc_(desc), grid_(map_size_m, desc.cells),
      known_(std::make_shared<std::vector<uint32_t>>(first_word(desc.team_count))), edits_(grid_) {
    for (int team = 0; team < desc.team_count && desc.starts_explored; ++team)
        std::fill_n(&(*known_)[first_word(team) + grid_.plane_words()], grid_.plane_words(), ~0u);
    planes_ = device.make_buffer(gpu::bytes_of(*known_));
    given_.grow(known_->size());
}

void Fog::set_given(int team, std::span<const Sight> cells) {
    std::vector<uint32_t> words(2 * grid_.plane_words());
    const Sight* sight = cells.data();
    for (ivec2 cell(0); cell.y < grid_.size.y && !cells.empty(); ++cell.y) {
        for (cell.x = 0; cell.x < grid_.size.x; ++cell.x, ++sight) {
            const CellBits bit = grid_.bit_of(cell);
            if (*sight >= Sight::Visible) words[bit.word] |= bit.mask;
            if (*sight >= Sight::Explored) words[grid_.plane_words() + bit.word] |= bit.mask;
        }
    }
    for (size_t i = 0; i < words.size(); ++i) {
        if (given_[first_word(team) + i] != words[i]) given_.edit(first_word(team) + i) = words[i];
    }
}

std::function<void(ByteSpan)> Fog::receiver() const {
    return [known = known_](ByteSpan planes) { std::memcpy(known->data(), planes.data(), planes.size()); };
}

Sight Fog::sight_at(int team, dvec2 point_m) const {
    const CellBits bit = grid_.bit_of(grid_.cell_at(point_m));
    const uint32_t* visible = &(*known_)[first_word(team) + bit.word];
    if (*visible & bit.mask) return Sight::Visible;
    return visible[grid_.plane_words()] & bit.mask ? Sight::Explored : Sight::Unexplored;
}

void Fog::apply_seen_edits() {
    edits_.look(std::span(*known_).subspan(first_word(desc_.player), grid_.plane_words()));
}

} // namespace hg::world
