#pragma once

#include "sections/section.hpp"

namespace cityvc {

/// Points 16 m apart, at index `z * side + x`. Heights are in 1/64 m.
struct TerrainPoints : List {
  static constexpr size_t side = 1081;
  static constexpr float spacing = 16;
  static constexpr float steps_per_metre = 64;

  using List::List;
  Column<u16> height{this, "height", edit};
  /// How far the surface that holds water back is from its last value. Stored only where the height is not 0.
  Column<u16> block_change{this, "block_change", simulation};
};

struct TerrainSection : Section {
  static constexpr std::string_view tag = "TerrainManager";

  TerrainPoints points{this, "points"};
  Value<i32> spare_soil{this, "spare_soil", simulation.since(243)};
  TextValue guides{this, "guides", simulation.since(244)};

  void layout(Codec& io) override;
};

}  // namespace cityvc
