#include "city/ground.hpp"

namespace cityvc {

float ground_height(const TerrainPoints& terrain, Vec2 point) {
  constexpr size_t side = TerrainPoints::side;
  const Vec2 in_cells = (point + Vec2{map_size / 2, map_size / 2}) * (1 / TerrainPoints::spacing);
  const size_t x = clamped_index(in_cells.x, side - 1);
  const size_t z = clamped_index(in_cells.z, side - 1);
  const float east = std::clamp(in_cells.x - static_cast<float>(x), 0.0F, 1.0F);
  const float north = std::clamp(in_cells.z - static_cast<float>(z), 0.0F, 1.0F);
  const auto along = [&](size_t cell) {
    return static_cast<float>(terrain.height[cell]) * (1 - east) +
           static_cast<float>(terrain.height[cell + 1]) * east;
  };
  return (along(z * side + x) * (1 - north) + along((z + 1) * side + x) * north) /
         TerrainPoints::steps_per_metre;
}

}  // namespace cityvc
