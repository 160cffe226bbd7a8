#pragma once

#include "sections/section.hpp"

namespace cityvc {

/// On the terrain's points, in its units.
struct WaterPoints : List {
  using List::List;
  Column<u16> depth{this, "depth", simulation};
  /// Stored only where it is wet.
  Column<u16> pollution{this, "pollution", simulation};
  /// Signed. Stored only where this point, or the next in that direction, is wet.
  Column<u16> velocity_x{this, "velocity_x", simulation};
  Column<u16> velocity_z{this, "velocity_z", simulation};
};

/// Springs, pumps and outlets. Position `id - 1` holds a `WaterSourceId`, so a source is freed by clearing
/// its row and never by removing it.
struct WaterSources : List {
  /// Values of `type`, from memory.
  static constexpr u16 unused = 0, natural = 1, facility = 2, cleaner = 3;

  using List::List;
  Column<Vec3> input{this, "input", derived};
  Column<Vec3> output{this, "output", derived};
  Column<u16> type{this, "type", derived};
  Column<u16> target_level{this, "target_level", derived};
  Column<u32> water{this, "water", simulation};
  Column<u32> pollution{this, "pollution", simulation};
  Column<u32> input_rate{this, "input_rate", simulation};
  Column<u32> output_rate{this, "output_rate", simulation};
  Column<u32> flow{this, "flow", simulation};

  /// Row 0 for none.
  Row row(WaterSourceId id) const { return id ? list_row(id.value - 1) : Row{}; }
};

struct Waves : List {
  using List::List;
  Column<RawBytes<23>> old_state{this, "old_state", simulation.before(261)};
  Column<RawBytes<24>> state{this, "state", simulation.since(261)};
};

struct WaterFlowSection : Section {
  static constexpr std::string_view tag = "WaterSimulation";

  WaterPoints points{this, "points"};
  WaterSources sources{this, "sources"};
  Waves waves{this, "waves"};
  /// In metres.
  Value<float> sea_level{this, "sea_level", edit};
  Value<std::array<i8, 2>> pollution_decay{this, "pollution_decay", simulation};
  Value<u32> frame{this, "frame", simulation};

  void layout(Codec& io) override;
};

}  // namespace cityvc
