#pragma once

#include "sections/utility_grid.hpp"

namespace cityvc {

/// The cells that heating pipes reach. Those of water pipes have all this and more.
struct PipeCells : UtilityCells {
  using UtilityCells::UtilityCells;
  Column<SegmentId> closest_pipe{this, "closest_pipe", derived.may_dangle()};
};

struct WaterCells : PipeCells {
  using PipeCells::PipeCells;
  Column<i16> sewage_level{this, "sewage_level", simulation};
  Column<u16> sewage_group{this, "sewage_group", simulation};
  Column<u8> drained{this, "drained", simulation};
  Column<u8> temp_drained{this, "temp_drained", simulation};
  Column<u8> pollution{this, "pollution", simulation};
};

struct PipeGroups : List {
  using List::List;
  Column<std::array<u32, 2>> pressures{this, "pressures", simulation};
  /// The game's own heating groups lack it.
  Column<u32> collect_pressure{this, "collect_pressure", simulation.since(270)};
  Column<std::array<u16, 2>> merges{this, "merges", simulation};
  Column<NodeId> node{this, "node", simulation.may_dangle()};
};

struct PipeNodes : List {
  using List::List;
  Column<u16> water_group{this, "water_group", simulation};
  Column<u16> water_pressure{this, "water_pressure", simulation};
  Column<u16> extra_water{this, "extra_water", simulation};
  Column<u16> sewage_group{this, "sewage_group", simulation};
  Column<u16> sewage_pressure{this, "sewage_pressure", simulation};
  Column<u16> extra_sewage{this, "extra_sewage", simulation};
  Column<u16> heating_group{this, "heating_group", simulation.since(227)};
  Column<u16> heating_pressure{this, "heating_pressure", simulation.since(227)};
  Column<u16> extra_heating{this, "extra_heating", simulation.since(227)};
  Column<u8> pollution{this, "pollution", simulation};
  Column<u8> collects{this, "collects", simulation.since(270).before(271)};
  Column<u16> collect_water{this, "collect_water", simulation.since(271)};
  Column<u16> collect_sewage{this, "collect_sewage", simulation.since(272)};
};

struct PipeGrid {
  WaterCells cells;
  PipeCells heating_cells;
  /// Of water, sewage and heating.
  std::array<PipeGroups, 3> groups;
  std::array<PulseUnits, 3> units;
  /// How far the pulse has come.
  Value<RawBytes<9>> progress;
};

struct WaterGridSection : Section {
  static constexpr std::string_view tag = "WaterManager";

  PipeGrid game{{this, "cells"},
                {this, "heating_cells"},
                {{{this, "water_groups"}, {this, "sewage_groups"}, {this, "heating_groups"}}},
                {{{this, "water_units"}, {this, "sewage_units"}, {this, "heating_units"}}},
                {this, "progress", simulation}};
  PipeNodes nodes{this, "nodes", Kind::node};
  TextValue guides{this, "guides", simulation};

  /// Empty without 81 Tiles 2.
  PipeGrid wide{{this, "wide_cells"},
                {this, "wide_heating_cells"},
                {{{this, "wide_water_groups"}, {this, "wide_sewage_groups"}, {this, "wide_heating_groups"}}},
                {{{this, "wide_water_units"}, {this, "wide_sewage_units"}, {this, "wide_heating_units"}}},
                {this, "wide_progress", simulation.from_mod()}};
  TextValue wide_type{this, "wide_type", derived.from_mod()};

  /// The grids that the game will use.
  const WaterCells& cells() const { return is_wide() ? wide.cells : game.cells; }
  WaterCells& cells() { return is_wide() ? wide.cells : game.cells; }
  const PipeCells& heating_cells() const { return is_wide() ? wide.heating_cells : game.heating_cells; }
  PipeCells& heating_cells() { return is_wide() ? wide.heating_cells : game.heating_cells; }
  bool is_wide() const { return wide_type.stored(); }

  void layout(Codec& io) override;
  std::span<const SideTable> side_tables() const override;
  std::unique_ptr<Section> settled() const override;
};

}  // namespace cityvc
