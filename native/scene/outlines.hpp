#pragma once

#include <map>

#include "sections/grid.hpp"

namespace cityvc {

/// Its corners, without the first again at the end.
using Ring = std::vector<Vec2>;
/// The outer ring, anticlockwise, then the holes, clockwise. No ring touches itself.
using Polygon = std::vector<Ring>;

/// The ground that each number other than 0 covers on a grid.
std::map<u8, std::vector<Polygon>> trace_outlines(std::span<const u8> cells, GridShape grid);

}  // namespace cityvc
