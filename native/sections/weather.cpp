#include "sections/weather.hpp"

#include "sections/codec.hpp"

namespace cityvc {

void WeatherSection::layout(Codec& io) {
  io.arrays(io.sized(wind_cells, 16384), wind_cells.own_height, wind_cells.total_height,
            wind_cells.height_change);
  io.fields(Codec::own, wind_direction, temperature, rain, fog, cloud, forced, ground_wetness,
            northern_lights, rainbow, dropped);
  if (io.format() >= 277)
    io.records(io.count<u8>(lightning, 32), lightning.frame, lightning.position, lightning.rotation);
}

}  // namespace cityvc
