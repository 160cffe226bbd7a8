#pragma once

#include <array>
#include <string>

namespace cityvc {

/// "Alder", "Mill": the first word of a place's name.
inline std::string name_stem(size_t number) {
  static constexpr std::array stems{"Alder",   "Mill",   "Harbour", "Linden", "Fox",    "Castle",
                                    "Orchard", "Heron",  "Stone",   "Willow", "Market", "Amber",
                                    "Cedar",   "Abbey",  "Lark",    "Copper", "Hazel",  "Beacon",
                                    "Fern",    "Tanner", "Rowan",   "Kiln",   "Otter"};
  return stems.at(number % stems.size());
}

/// Different for each number below 161.
inline std::string district_name(size_t number) {
  static constexpr std::array endings{" Hill", " Green", " Park", " Heights", " Fields", " Quarter", " Vale"};
  return name_stem(number) + endings.at(number % endings.size());
}

}  // namespace cityvc
