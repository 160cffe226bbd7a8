#include "sections/utility_grid.hpp"

#include "sections/codec.hpp"

namespace cityvc {

void grid_place(Codec& io, Row row, ColumnBase& x, ColumnBase& z, GridShape shape) {
  for (ColumnBase* column : {&x, &z}) {
    if (shape.side == UtilityCells::wide_shape.side) {
      io.field_as<u16>(row, *column);
    } else {
      io.field_as<u8>(row, *column);
    }
  }
}

void PulseUnits::layout(Codec& io, GridShape shape) {
  for (const Row row : io.count<u16>(*this, 6)) {
    io.fields(row, group, node);
    grid_place(io, row, x, z, shape);
  }
}

}  // namespace cityvc
