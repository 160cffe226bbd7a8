#pragma once

#include "sections/grid.hpp"

namespace cityvc {

/// Cell after cell, with a row for each resource: noise is 8, crime 9 and land value 14.
struct CoverageLevels : List {
  static constexpr GridShape shape{256, 38.4F};

  using List::List;
  Column<u16> level{this, "level", simulation};
  Column<u16> temp_level{this, "temp_level", simulation};
};

/// One row for each resource.
struct CoverageTotals : List {
  using List::List;
  Column<std::array<i32, 2>> totals{this, "totals", simulation};
  Column<i32> old_multiplier{this, "old_multiplier", simulation.before(242)};
  Column<i64> multiplier{this, "multiplier", simulation.since(242)};
  Column<std::array<i32, 2>> city_wide{this, "city_wide", simulation};
};

/// The game's immaterial resources: the reach of services, noise, crime, land value and the like.
struct CoverageSection : Section {
  static constexpr std::string_view tag = "ImmaterialResourceManager";

  CoverageLevels levels{this, "levels"};
  CoverageTotals resources{this, "resources"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
