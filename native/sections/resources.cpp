#include "sections/resources.hpp"

#include "sections/codec.hpp"

namespace cityvc {

void ResourceSection::layout(Codec& io) {
  const Rows rows = io.sized(cells, ResourceCells::shape.cell_count());
  io.arrays(rows, cells.ore, cells.oil, cells.sand, cells.forest);
  io.array(rows.where([&](Row row) { return cells.forest[row] != 0; }), cells.trees);
  io.array(rows.where([&](Row row) { return cells.forest[row] == 0; }), cells.fertility);
  io.arrays(rows, cells.water, cells.shore, cells.pollution, cells.burned, cells.destroyed);
  io.array(Rows(Codec::own, 1), tile_sums);
  io.fields(Codec::own, used, pollution_decay);
}

std::unique_ptr<Section> ResourceSection::settled() const {
  auto copy = std::make_unique<ResourceSection>(*this);
  for (const Row row : cells.rows())
    (cells.forest[row] != 0 ? copy->cells.fertility : copy->cells.trees).at(row) = 0;
  return copy;
}

}  // namespace cityvc
