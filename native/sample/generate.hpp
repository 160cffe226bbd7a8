#pragma once

#include "city/city.hpp"

namespace cityvc {

enum class SampleSize : u8 {
  tiny,   ///< Two neighbourhoods, for property tests.
  small,  ///< A town.
  large,  ///< At 85% or more of each of the game's limits.
};

/// A played city in the newest format, saved and read back. It is not for the game: it lacks the queued
/// objects that the game needs, and its Workshop assets and mods are made up. One seed gives the same bytes.
City generate_city(SampleSize size, u64 seed);

/// Copies the population and cash to what the game's load list shows, where the file has those fields.
void update_load_list(City& city);

}  // namespace cityvc
