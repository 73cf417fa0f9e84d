#include "procgen/random.h"

namespace hg::procgen {

// The output permutation of O'Neill's PCG generator.
uint32_t hash(uint32_t value) {
    const uint32_t state = value * 747796405u + 2891336453u;
    const uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}

} // namespace hg::procgen
