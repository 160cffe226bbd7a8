#include "sections/grid.hpp"

#include <algorithm>

#include "sections/codec.hpp"

namespace cityvc {
namespace {

void copy_list_cells(Table& to, size_t to_cell, const Table& from, size_t from_cell, size_t count) {
  for (size_t i = 0; i < to.column_count(); ++i) {
    if (!to.column(i).stored()) continue;
    std::memcpy(to.column(i).cell(to.list_row(to_cell)), from.column(i).cell(from.list_row(from_cell)),
                count * to.column(i).shape().size());
  }
}

void copy_slot_cell(Table& to, size_t to_cell, const Table& from, size_t from_cell) {
  if (const Row source = from.slot_row(from_cell)) {
    const Row row = to.slot_row(to_cell);
    to.copy_row(row ? row : to.insert_slot(to_cell), from, source);
  } else {
    to.erase_slot(to_cell);
  }
}

/// The cell of `shape` where line `z` of a centred square of this side starts.
size_t start_of_line(GridShape shape, size_t side, size_t z) {
  const size_t margin = (shape.side - side) / 2;
  return (z + margin) * shape.side + margin;
}

bool same_middle(const ColumnBase& wide_column, const Table& wide, GridShape wide_shape,
                 const ColumnBase& game_column, const Table& game, GridShape game_shape) {
  for (size_t z = 0; z < game_shape.side; ++z) {
    const size_t start = start_of_line(wide_shape, game_shape.side, z);
    for (size_t x = 0; x < game_shape.side; ++x) {
      if (wide_column.number(wide.row_at(start + x)) !=
          game_column.number(game.row_at(z * game_shape.side + x)))
        return false;
    }
  }
  return true;
}

}  // namespace

void copy_middle(Table& to, GridShape to_shape, const Table& from, GridShape from_shape) {
  if (to.capacity() == 0 || from.capacity() == 0) return;
  const size_t side = std::min(to_shape.side, from_shape.side);
  for (size_t z = 0; z < side; ++z) {
    const size_t to_cell = start_of_line(to_shape, side, z);
    const size_t from_cell = start_of_line(from_shape, side, z);
    if (to.kind() == Kind::none) {
      copy_list_cells(to, to_cell, from, from_cell, side);
    } else {
      for (size_t x = 0; x < side; ++x) copy_slot_cell(to, to_cell + x, from, from_cell + x);
    }
  }
}

void join_wide_grid(Codec& io, Table& wide, GridShape wide_shape, const Table& game, GridShape game_shape) {
  if (io.is_blank()) copy_middle(wide, wide_shape, game, game_shape);
  if (!io.is_reading() || game.capacity() == 0) return;
  for (size_t i = 0; i < game.column_count(); ++i) {
    if (game.column(i).spec().role == Role::simulation) continue;
    io.require(same_middle(wide.column(i), wide, wide_shape, game.column(i), game, game_shape),
               "it disagrees with the game's own grid, so it is left over from an earlier save");
  }
}

}  // namespace cityvc
