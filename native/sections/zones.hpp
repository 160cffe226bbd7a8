#pragma once

#include "sections/section.hpp"

namespace cityvc {

/// A block is 4 cells of 8 m deep and up to 8 long. Masks have bit `row << 3 | column`.
struct ZoneBlocks : SlotTable<ZoneBlockId> {
  using SlotTable::SlotTable;
  /// Bits 8 to 15 are the number of rows.
  Column<u32> flags{this, "flags", derived};
  Column<u32> build_index{this, "build_index", derived};
  Column<Vec3> position{this, "position", derived};
  Column<float> angle{this, "angle", derived};
  Column<u64> valid{this, "valid", derived};
  Column<u64> shared{this, "shared", derived};
  Column<u64> occupied1{this, "occupied1", derived};
  Column<u64> occupied2{this, "occupied2", derived};
  /// Four bits a cell: columns 0 and 1, then columns 2 and 3.
  Column<std::array<u64, 2>> zones{this, "zones", edit};
  /// No source says which format added it, so the layout tells by the size of the records.
  Column<SegmentId> segment{this, "segment", derived.since(FieldSpec::never).may_dangle()};
};

struct ZoneSection : Section {
  static constexpr std::string_view tag = "ZoneManager";

  ZoneBlocks blocks{this, "blocks"};
  /// Residential, commercial, workplace.
  Value<std::array<i8, 3>> demand{this, "demand", simulation};
  Value<std::array<i8, 3>> actual_demand{this, "actual_demand", simulation.since(168)};
  Value<std::array<i16, 8>> good_area_found{this, "good_area_found", simulation.since(194)};
  TextValue guides{this, "guides", simulation};

  void layout(Codec& io) override;
};

}  // namespace cityvc
