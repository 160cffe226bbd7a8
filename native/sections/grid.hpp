#pragma once

// Square grids centred on the map. The mod 81 Tiles 2 saves a wider twin of some, which the game then uses;
// the game's own grid holds a copy of its middle.

#include "sections/section.hpp"

namespace cityvc {

/// A cell's index is `z * side + x`.
struct GridShape {
  size_t side;
  float cell_size;  ///< In metres.

  constexpr size_t cell_count() const { return side * side; }
  Vec2 centre_of(size_t cell) const {
    const size_t z = cell / side;
    return {metres(cell % side), metres(z)};
  }
  /// The nearest cell, for a point beyond the edge.
  size_t cell_at(Vec2 point) const { return step_at(point.z) * side + step_at(point.x); }

 private:
  float half() const { return static_cast<float>(side) / 2; }
  float metres(size_t step) const { return (static_cast<float>(step) + 0.5F - half()) * cell_size; }
  size_t step_at(float metres) const {
    return static_cast<size_t>(std::fmin(std::fmax(metres / cell_size + half(), 0.F), 2 * half() - 1));
  }
};

/// Copies the cells that two grids with the same columns share. The rest of `to` stays as it is.
void copy_middle(Table& to, GridShape to_shape, const Table& from, GridShape from_shape);

/// For the end of a wide grid's layout. A new one starts from the game's grid. One that was read must agree
/// with it, or the mod was off at the last save and writing would bring back old cells.
void join_wide_grid(Codec& io, Table& wide, GridShape wide_shape, const Table& game, GridShape game_shape);

}  // namespace cityvc
