#pragma once

#include "sections/section.hpp"

namespace cityvc {

/// In `Paths::search_flags`. From a listing of the game's PathUnit.
struct PathSearchFlag {
  static constexpr u8 queued = 0x1, calculating = 0x2, ready = 0x4, failed = 0x8;
};

/// A route is a chain of units, each with up to twelve positions.
struct Paths : SlotTable<PathId> {
  static constexpr size_t most_positions = 12;

  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", simulation};
  Column<u8> search_flags{this, "search_flags", simulation};
  Column<u8> lane_types{this, "lane_types", simulation};
  Column<u32> vehicle_types{this, "vehicle_types", simulation};
  /// May pass twelve in a unit whose search never finished; the positions beyond are empty.
  Column<u8> position_count{this, "position_count", simulation};
  Column<PathId> next{this, "next", simulation};
  Column<u32> build_index{this, "build_index", simulation};
  Column<float> length{this, "length", simulation};
  Column<u8> speed{this, "speed", simulation.since(111012).also(110026, 111000)};
  /// Of each position: the segment, how far along it (0 to 255), and which of its lanes. Zero past the count.
  Column<std::array<SegmentId, most_positions>> segments{this, "segments", simulation.may_dangle()};
  Column<std::array<u8, most_positions>> offsets{this, "offsets", simulation};
  Column<std::array<u8, most_positions>> lanes{this, "lanes", simulation};
};

struct PathSection : Section {
  static constexpr std::string_view tag = "PathManager";

  Paths units{this, "units"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
