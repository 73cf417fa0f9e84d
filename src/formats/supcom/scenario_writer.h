// Changes a map's Lua files in place, so that all that is not changed keeps its bytes.
#pragma once

#include "content/map.h"
#include "formats/map_copy.h"

#include <functional>

namespace hg::formats {

struct ScenarioEdits {
    std::optional<std::string> name; ///< If it has changed.
    std::vector<content::Marker> before, after;
    float metres_per_cell = 20;

    /// In cells, at a place in cells: the ground's height, and how far edits have raised it.
    std::function<float(vec2)> height, rise;
};

/// The FOLDER of the scenario's "/maps/FOLDER/NAME.scmap"; empty if it has none.
std::string scenario_folder(const MapCopy& map);

/// Adds whichever of the scenario, the save and the script is absent, without armies or markers. Returns their names.
std::vector<std::string> add_missing_lua(MapCopy& map, std::string_view folder, std::string_view name, ivec2 cells,
                                         ivec2 playable_cells);

/// Markers of every type, also those for the AI, rise and fall with the ground.
void edit_scenario(MapCopy& map, const ScenarioEdits& edits);

} // namespace hg::formats
