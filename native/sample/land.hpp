#pragma once

#include "sample/site.hpp"

namespace cityvc {

inline constexpr float sea_level = 40;
/// Land below this is the slope of a river bank or beach.
inline constexpr float bank_height = 46;

inline constexpr std::array tree_prefabs{"Conifer",    "Tree2",     "Alder01",
                                         "Beech01low", "Pine01low", "9000000003.Old Linden_Data"};
inline constexpr std::array prop_prefabs{"Park Bench", "Trash Can", "Fire Hydrant", "Mailbox",
                                         "9000000002.Cast Iron Lamp_Data"};

/// Hills around a gentle plain where the town will be, a river that flows north past `river_x` to a sea, and
/// natural resources.
void shape_land(Editor& editor, Random& random, const Box& town, float river_x);
/// Woods on bare land within the box.
void plant_forests(Site& site, Random& random, const Box& box, size_t count);
/// Along the kerbs.
void furnish_streets(Site& site, Random& random, size_t count);

}  // namespace cityvc
