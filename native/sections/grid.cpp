#include "sections/grid.hpp"

#include <algorithm>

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

}  // namespace

void copy_middle(Table& to, GridShape to_shape, const Table& from, GridShape from_shape) {
  if (to.capacity() == 0 || from.capacity() == 0) return;
  const size_t side = std::min(to_shape.side, from_shape.side);
  const auto start_of_line = [&](GridShape shape, size_t z) {
    const size_t margin = (shape.side - side) / 2;
    return (z + margin) * shape.side + margin;
  };
  for (size_t z = 0; z < side; ++z) {
    const size_t to_cell = start_of_line(to_shape, z);
    const size_t from_cell = start_of_line(from_shape, z);
    if (to.kind() == Kind::none) {
      copy_list_cells(to, to_cell, from, from_cell, side);
    } else {
      for (size_t x = 0; x < side; ++x) copy_slot_cell(to, to_cell + x, from, from_cell + x);
    }
  }
}

}  // namespace cityvc
