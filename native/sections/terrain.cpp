#include "sections/terrain.hpp"

#include "sections/codec.hpp"

namespace cityvc {

void TerrainSection::layout(Codec& io) {
  const Rows rows = io.sized(points, TerrainPoints::side * TerrainPoints::side);
  io.array(rows, points.height);
  io.array_where_nonzero(points.block_change, points.height.all());
  io.field(Codec::own, spare_soil);
  io.objects(Codec::own, guides, 3);
}

}  // namespace cityvc
