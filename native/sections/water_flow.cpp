#include "sections/water_flow.hpp"

#include "sections/codec.hpp"
#include "sections/terrain.hpp"

namespace cityvc {
namespace {

constexpr size_t side = TerrainPoints::side;

void velocities(Codec& io, WaterPoints& points) {
  const std::span<const u16> depth = points.depth.all();
  std::vector<u16> near_water(depth.size());
  for (size_t i = 0; i + 1 < depth.size(); ++i) near_water[i] = depth[i] | depth[i + 1];
  for (size_t i = side - 1; i < depth.size(); i += side) near_water[i] = depth[i];
  io.array_where_nonzero(points.velocity_x, near_water);

  for (size_t i = 0; i + side < depth.size(); ++i) near_water[i] = depth[i] | depth[i + side];
  std::ranges::copy(depth.last(side), near_water.end() - side);
  io.array_where_nonzero(points.velocity_z, near_water);
}

}  // namespace

void WaterFlowSection::layout(Codec& io) {
  io.array(io.sized(points, side * side), points.depth);
  io.array_where_nonzero(points.pollution, points.depth.all());
  velocities(io, points);
  for (const Row row : io.count<u16>(sources, 43)) {
    io.fields(row, sources.input, sources.output, sources.type, sources.target_level);
    for (ColumnBase* amount :
         {&sources.water, &sources.pollution, &sources.input_rate, &sources.output_rate, &sources.flow}) {
      io.field_as<U24>(row, *amount);
    }
  }
  if (io.format() >= 259) io.records(io.count<u16>(waves, 23), waves.old_state, waves.state);
  io.fields(Codec::own, sea_level, pollution_decay, frame);
}

}  // namespace cityvc
