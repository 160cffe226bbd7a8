#pragma once

#include "sections/section.hpp"

namespace cityvc {

/// 128 by 128 cells, with the height of what shelters them from the wind.
struct WindCells : List {
  using List::List;
  Column<u16> own_height{this, "own_height", simulation};
  Column<u16> total_height{this, "total_height", simulation};
  Column<u16> height_change{this, "height_change", simulation.since(117013)};
};

struct LightningStrikes : List {
  using List::List;
  Column<u32> frame{this, "frame", simulation};
  Column<Vec3> position{this, "position", simulation};
  Column<Vec4> rotation{this, "rotation", simulation};
};

struct WeatherSection : Section {
  static constexpr std::string_view tag = "WeatherManager";

  WindCells wind_cells{this, "wind_cells"};
  /// Each has its present value, its target and, if there are three, how fast it changes.
  Value<std::array<float, 3>> wind_direction{this, "wind_direction", simulation};
  Value<std::array<float, 3>> temperature{this, "temperature", simulation.since(232)};
  Value<std::array<float, 2>> rain{this, "rain", simulation.since(233)};
  Value<std::array<float, 2>> fog{this, "fog", simulation.since(233)};
  Value<std::array<float, 2>> cloud{this, "cloud", simulation.since(275)};
  Value<float> forced{this, "forced", simulation.since(275)};
  Value<float> ground_wetness{this, "ground_wetness", simulation.since(235)};
  Value<std::array<float, 2>> northern_lights{this, "northern_lights", simulation.since(241)};
  Value<std::array<float, 2>> rainbow{this, "rainbow", simulation.since(241)};
  Value<RawBytes<36>> dropped{this, "dropped", simulation.since(276).before(277)};
  LightningStrikes lightning{this, "lightning"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
