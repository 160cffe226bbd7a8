#pragma once

#include "city/city.hpp"
#include "city/geometry.hpp"

namespace cityvc {

/// One player's evening: a new neighbourhood, a few removals near it, and some weeks of play.
struct SampleSide {
  City city;  ///< Saved and read back.
  std::string neighbourhood;
  Vec2 place;
};

struct SampleSides {
  SampleSide ours;
  SampleSide theirs;
};

/// Two players' work on any city, far enough apart to merge cleanly. Both draw on the same free slots. Throws
/// `refused` if the city has no two stretches of free land beside a road.
SampleSides make_sides(const City& base, u64 seed);

}  // namespace cityvc
