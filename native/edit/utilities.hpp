#pragma once

// The power and water grids, which the game stores and trusts on load.

#include "edit/editor.hpp"
#include "sections/utility_grid.hpp"

namespace cityvc {

/// How far from a pipe or a building the ground conducts, in metres. Our estimates of the game's.
inline constexpr float pipe_reach = 100;
inline constexpr float power_reach = 40;

/// Makes a cell conduct, with no pulse in it yet if it is new.
Row conduct(UtilityCells& cells, CellId cell, u8 conductivity);
/// Makes the ground along a pipe carry water, and that around a building or pole carry power.
void conduct_water(Editor& editor, SegmentId pipe);
void conduct_power(Editor& editor, Vec2 centre, float radius = power_reach);

/// Hands the cells of freed pipes to the nearest other pipe, or dries them, and resets what the grids hold
/// for freed nodes.
void release_utilities(Editor& editor);

}  // namespace cityvc
