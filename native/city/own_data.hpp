#pragma once

// What cityvc keeps in a save, under its own key of mod data. The game carries unknown keys from save to
// save.

#include "city/city.hpp"

namespace cityvc {

inline constexpr std::string_view own_mod_key = "cityvc";

struct OwnData {
  /// The version that this save was checked out from, or empty.
  std::string version;
  /// Objects that a merge touched, for the mod to have the game update on first load.
  std::vector<InstanceId> touched;

  /// Empty if the key is absent or not in a layout that we know.
  static OwnData of(const City& city);
  void store_in(City& city) const;
};

}  // namespace cityvc
