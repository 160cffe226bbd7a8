#pragma once

#include "sections/utility_grid.hpp"

namespace cityvc {

struct PowerCells : UtilityCells {
  using UtilityCells::UtilityCells;
  Column<u16> extra_charge{this, "extra_charge", simulation};
};

struct PowerGroups : List {
  using List::List;
  /// Its first and present charge, and the groups that it has merged with.
  Column<RawBytes<12>> state{this, "state", simulation};
  Column<u16> x{this, "x", simulation};
  Column<u16> z{this, "z", simulation};
};

struct PowerNodes : List {
  using List::List;
  Column<u16> group{this, "group", simulation};
};

struct PowerGrid {
  PowerCells cells;
  PowerGroups groups;
  PulseUnits units;
  PowerNodes nodes;
  /// How far the pulse has come.
  Value<RawBytes<9>> progress;
};

struct ElectricitySection : Section {
  static constexpr std::string_view tag = "ElectricityManager";

  PowerGrid game{{this, "cells"},
                 {this, "groups"},
                 {this, "units"},
                 {this, "nodes", Kind::node},
                 {this, "progress", simulation}};
  /// Empty without 81 Tiles 2.
  PowerGrid wide{{this, "wide_cells"},
                 {this, "wide_groups"},
                 {this, "wide_units"},
                 {this, "wide_nodes", Kind::node},
                 {this, "wide_progress", simulation.from_mod()}};
  TextValue wide_type{this, "wide_type", derived.from_mod()};

  /// The grid that the game will use.
  const PowerCells& cells() const { return is_wide() ? wide.cells : game.cells; }
  PowerCells& cells() { return is_wide() ? wide.cells : game.cells; }
  bool is_wide() const { return wide_type.stored(); }

  void layout(Codec& io) override;
  std::span<const SideTable> side_tables() const override;
  std::unique_ptr<Section> settled() const override;
};

}  // namespace cityvc
