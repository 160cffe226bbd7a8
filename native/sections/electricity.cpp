#include "sections/electricity.hpp"

#include "sections/common.hpp"
#include "sections/parts.hpp"

namespace cityvc {
namespace {

constexpr GridShape game_shape = UtilityCells::game_shape;
constexpr GridShape wide_shape = UtilityCells::wide_shape;

void grid_layout(Codec& io, PowerGrid& grid, GridShape shape, size_t node_count) {
  const Rows rows = io.slots(grid.cells, 0, shape.cell_count());
  io.arrays(rows, grid.cells.level, grid.cells.extra_charge, grid.cells.group);
  io.bit_array(rows, grid.cells.supplied);
  io.bit_array(rows, grid.cells.temp_supplied);
  for (const Row row : io.count<u16>(grid.groups, 14)) {
    io.field(row, grid.groups.state);
    grid_place(io, row, grid.groups.x, grid.groups.z, shape);
  }
  grid.units.layout(io, shape);
  io.array(io.sized(grid.nodes, node_count), grid.nodes.group);
  io.field(Codec::own, grid.progress);
  if (io.is_blank()) std::ranges::fill(grid.nodes.group.all(), UtilityCells::no_group);
}

void wide_layout(Codec& io, Section& base) {
  auto& section = static_cast<ElectricitySection&>(base);
  blob_header(io, section.wide_type,
              {114013, "EightyOne2.Serialization.ElectricityDataContainer, EightyOne2"});
  Codec::adopt(section.wide.progress);
  grid_layout(io, section.wide, wide_shape, 32768);
  join_wide_grid(io, section.wide.cells, wide_shape, section.game.cells, game_shape);
}

}  // namespace

void ElectricitySection::layout(Codec& io) { grid_layout(io, game, game_shape, node_capacity(io.context())); }

std::span<const SideTable> ElectricitySection::side_tables() const {
  static constexpr std::array tables{SideTable{"fakeEM", wide_layout}};
  return tables;
}

std::unique_ptr<Section> ElectricitySection::settled() const {
  if (!is_wide()) return nullptr;
  auto copy = std::make_unique<ElectricitySection>(*this);
  copy_middle(copy->game.cells, game_shape, wide.cells, wide_shape);
  return copy;
}

}  // namespace cityvc
