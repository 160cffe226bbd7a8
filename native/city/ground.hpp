#pragma once

// Terrain heights, and where trees and props stand.

#include "city/geometry.hpp"
#include "sections/grid.hpp"
#include "sections/terrain.hpp"

namespace cityvc {

/// Visits the cells of a grid whose centres are in the box.
template <class Visit>
void for_each_cell_in(GridShape grid, const Box& box, Visit visit) {
  const size_t first = grid.cell_at(box.low);
  const size_t last = grid.cell_at(box.high);
  for (size_t z = first / grid.side; z <= last / grid.side; ++z) {
    for (size_t x = first % grid.side; x <= last % grid.side; ++x) {
      if (box.contains(grid.centre_of(z * grid.side + x))) visit(z * grid.side + x);
    }
  }
}

inline constexpr GridShape terrain_grid{TerrainPoints::side, TerrainPoints::spacing};

/// In metres, between the four nearest points.
float ground_height(const TerrainPoints& terrain, Vec2 point);

/// Trees and props store each coordinate in 16 bits.
inline constexpr float scenery_step = map_size / 65536;

inline i16 to_scenery_steps(float metres) {
  return static_cast<i16>(static_cast<i32>(clamped_index(metres / scenery_step + 32767.5F, 65535)) - 32767);
}

template <class Scenery, class Key>
Vec2 scenery_position(const Scenery& table, Key key) {
  return Vec2{static_cast<float>(table.x[key]), static_cast<float>(table.z[key])} * scenery_step;
}

}  // namespace cityvc
