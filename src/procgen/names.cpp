#include "procgen/names.h"

#include "core/text.h"

namespace hg::procgen {
namespace {

constexpr Keywords<Ground> ground_words[] = {
    {"snow|frost", Ground::Snow},
    {"pav|cobble|concrete|tarmac|asphalt|^road|brick|metal", Ground::Paving},
    {"cliff|strata|sandstone|canyon", Ground::Cliff},
    {"gravel|pebble|scree|rubble|debris|talus|coral|reef", Ground::Gravel},
    {"rock|stone|granite|basalt|mountain|slope", Ground::Rock},
    {"^ice|glacier|cryst", Ground::Ice},
    {"lava|magma|molten", Ground::Lava},
    {"crack|playa|salt", Ground::CrackedMud},
    {"sand|beach|dune|shore", Ground::Sand},
    {"forest|jung|leaf|leaves|needle|wood", Ground::ForestFloor},
    {"drygrass|dry_grass|dry grass|grassdry|grass_dry|deadgrass|savanna|steppe|straw|heath", Ground::DryGrass},
    {"grass|moss|meadow|lawn|turf|veg", Ground::Grass},
    {"dirt|mud|soil|earth|clay|^ash|dust|flow|deposit", Ground::Dirt},
};

constexpr Keywords<Species> species_words[] = {
    {"geovent|geo_vent|hydrocarbon|fumarole", Species::Vent},
    {"wreck|_heap|debris|scrap|ruin", Species::Wreck},
    {"rock|stone|deposit", Species::Rocks},
    {"boulder|mesa|cliff", Species::Boulder},
    {"iceberg|cryst|^ice_|^ice0|glacier", Species::Ice},
    {"^log|stump|trunk|driftwood", Species::Log},
    {"dead|burnt|snag", Species::DeadTree},
    {"cact|saguaro", Species::Cactus},
    {"fern|reed|grass|agave|^plant|weed|flower", Species::Fern},
    {"bush|shrub|hedge|brush", Species::Bush},
    {"palm|coco|banana", Species::Palm},
    {"pine|^fir|spruce|cedar|conifer|winter", Species::Pine},
    {"brch|birch|aspen|poplar|cypress", Species::Birch},
    {"oak|ficus|maple|beech|^elm|willow|acacia|baobab|dc0|tree", Species::Broadleaf},
};

} // namespace

bool mentions(std::string_view name, std::string_view words) {
    const std::string lowered = lower_case(name);
    for (size_t start = 0; start < words.size();) {
        const size_t end = std::min(words.find('|', start), words.size());
        const bool is_anchored = words[start] == '^';
        const std::string_view word = words.substr(start, end - start).substr(is_anchored ? 1 : 0);
        for (size_t at = lowered.find(word); at != std::string::npos; at = lowered.find(word, at + 1))
            if (!is_anchored || at == 0 || lowered[at - 1] < 'a' || lowered[at - 1] > 'z') return true;
        start = end + 1;
    }
    return false;
}

std::string_view file_name(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

std::optional<Ground> ground_named(std::string_view path) {
    return look_up(file_name(path), ground_words);
}

Species species_named(std::string_view path) {
    // Spring numbers its built-in trees: eight conifers, then eight broadleaves.
    if (mentions(path, "treetype"))
        return mentions(path, "type8|type9|type10|type11|type12|type13|type14|type15") ? Species::Broadleaf
                                                                                       : Species::Pine;
    constexpr Keywords<Species> folder_words[] = {
        {"wreck", Species::Wreck}, {"tree", Species::Broadleaf}, {"bush", Species::Bush}};
    const Species species =
        look_up(file_name(path), species_words).value_or(look_up(path, folder_words).value_or(Species::Rocks));
    return species == Species::Bush && mentions(path, "desert|redrock|lava") ? Species::Scrub : species;
}

} // namespace hg::procgen
