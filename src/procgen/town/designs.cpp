#include "procgen/town/designs.h"

#include "core/jobs.h"
#include "procgen/town/house.h"

#include <algorithm>

namespace hg::procgen::town {
namespace {

size_t variant_count(Kind kind, const Shore& shore) {
    using enum Kind;
    switch (kind) {
    case Quay: return shore.corners_m.size() - 1;
    case Idler: return 18;
    case Corner: return corner_count;
    case Cottage:
    case Timbered:
    case Mansion:
    case Townhouse: return 16;
    case Merchant:
    case Terrace:
    case Walker: return 12;
    case Villa:
    case Warehouse:
    case Cargo:
    case Pile:
    case Mooring:
    case Stall: return 6;
    case Factory:
    case Cart:
    case Shed:
    case Fence:
    case Smack: return 3;
    case Barn:
    case Bench:
    case Church:
    case Steamer:
    case Rowboat:
    case MooredClipper:
    case MooredSchooner: return 2;
    default: return 1;
    }
}

Design design(Kind kind, uint32_t variant, const Shore& shore) {
    if (kind < Kind::Factory) return design_house(kind, variant);
    if (kind < Kind::Quay) return design_landmark(kind, variant);
    if (kind == Kind::Quay) return design_quay(shore, variant);
    if (kind < Kind::Clipper) return design_furniture(kind, variant);
    return kind < Kind::Walker ? design_vessel(kind, variant) : design_creature(kind, variant);
}

} // namespace

Catalogue::Catalogue(const Shore& shore) {
    for (size_t kind = 0; kind < kind_count; ++kind)
        kinds_.insert(kinds_.end(), variant_count(Kind(kind), shore), Kind(kind));
    designs_.resize(kinds_.size());
    material_of(Stuff::Paint); // Painting uses all cores, so no job may wait for it.
    parallel_for(kinds_.size(),
                 [&](size_t i) { designs_[i] = design(kinds_[i], uint32_t(i) - find(kinds_[i]), shore); });
}

uint32_t Catalogue::find(Kind kind, uint32_t variant) const {
    const auto variants = std::ranges::equal_range(kinds_, kind);
    return uint32_t(variants.begin() - kinds_.begin()) + variant % uint32_t(variants.size());
}

} // namespace hg::procgen::town
