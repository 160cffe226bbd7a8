#pragma once

// What the power and water grids share. The game spreads supply over them in pulses, which a save catches
// midway.

#include "sections/grid.hpp"

namespace cityvc {

/// Holds only the cells that conduct. Cell 0 is a cell like any other.
struct UtilityCells : SlotTable<CellId> {
  static constexpr GridShape game_shape{256, 38.25F};
  static constexpr GridShape wide_shape{462, 38.25F};
  /// The `group` of a cell or node that no pulse has reached.
  static constexpr u16 no_group = 0xFFFF;

  using SlotTable::SlotTable;
  /// Never zero.
  Column<u8> conductivity{this, "conductivity", derived};
  /// Its charge or pressure.
  Column<i16> level{this, "level", simulation};
  Column<u16> group{this, "group", simulation};
  Column<u8> supplied{this, "supplied", simulation};
  Column<u8> temp_supplied{this, "temp_supplied", simulation};

  GridShape shape() const { return capacity() == wide_shape.cell_count() ? wide_shape : game_shape; }
};

/// The cells and nodes that a pulse has yet to visit.
struct PulseUnits : List {
  using List::List;
  Column<u16> group{this, "group", simulation};
  Column<NodeId> node{this, "node", simulation.may_dangle()};
  Column<u16> x{this, "x", simulation};
  Column<u16> z{this, "z", simulation};

  void layout(Codec& io, GridShape shape);
};

/// A place on the grid: a byte for each of x and z, or two on a wide grid.
void grid_place(Codec& io, Row row, ColumnBase& x, ColumnBase& z, GridShape shape);

}  // namespace cityvc
