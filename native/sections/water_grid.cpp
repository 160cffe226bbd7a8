#include "sections/water_grid.hpp"

#include "sections/common.hpp"
#include "sections/parts.hpp"

namespace cityvc {
namespace {

constexpr GridShape game_shape = UtilityCells::game_shape;
constexpr GridShape wide_shape = UtilityCells::wide_shape;

void cell_layout(Codec& io, PipeGrid& grid, GridShape shape, bool has_heating) {
  WaterCells& water = grid.cells;
  PipeCells& heating = grid.heating_cells;
  const Rows wet = io.slots(water, 0, shape.cell_count());
  const Rows warm = has_heating ? io.slots(heating, 0, shape.cell_count()) : Rows(Row{1}, 0);
  io.arrays(wet, water.level, water.sewage_level);
  io.array(warm, heating.level);
  io.arrays(wet, water.group, water.sewage_group);
  io.array(warm, heating.group);
  io.array(wet, water.closest_pipe);
  io.array(warm, heating.closest_pipe);
  io.bit_array(wet, water.supplied);
  io.bit_array(wet, water.drained);
  io.bit_array(warm, heating.supplied);
  io.bit_array(wet, water.temp_supplied);
  io.bit_array(wet, water.temp_drained);
  io.bit_array(warm, heating.temp_supplied);
  io.array(wet, water.pollution);
}

void grid_layout(Codec& io, PipeGrid& grid, GridShape shape) {
  constexpr size_t heating = 2;
  const bool is_wide = shape.side == wide_shape.side;
  const bool has_heating = is_wide || io.format() >= 227;
  cell_layout(io, grid, shape, has_heating);
  const size_t kinds = has_heating ? heating + 1 : heating;
  for (size_t kind = 0; kind < kinds; ++kind) {
    PipeGroups& groups = grid.groups[kind];
    for (const Row row : io.count<u16>(groups, 14)) {
      io.field(row, groups.pressures);
      if (kind != heating || is_wide) io.field(row, groups.collect_pressure);
      io.fields(row, groups.merges, groups.node);
    }
  }
  for (size_t kind = 0; kind < kinds; ++kind) grid.units[kind].layout(io, shape);
}

void node_layout(Codec& io, PipeNodes& nodes) {
  const Rows rows = io.sized(nodes, node_capacity(io.context()));
  io.arrays(rows, nodes.water_group, nodes.water_pressure, nodes.extra_water, nodes.sewage_group,
            nodes.sewage_pressure, nodes.extra_sewage, nodes.heating_group, nodes.heating_pressure,
            nodes.extra_heating, nodes.pollution);
  io.bit_array(rows, nodes.collects);
  io.arrays(rows, nodes.collect_water, nodes.collect_sewage);
  for (auto* groups : {&nodes.water_group, &nodes.sewage_group, &nodes.heating_group}) {
    if (io.is_blank() && groups->stored()) std::ranges::fill(groups->all(), UtilityCells::no_group);
  }
}

void wide_layout(Codec& io, Section& base) {
  auto& section = static_cast<WaterGridSection&>(base);
  blob_header(io, section.wide_type, {114013, "EightyOne2.Serialization.WaterDataContainer, EightyOne2"});
  Codec::adopt(section.wide.progress);
  grid_layout(io, section.wide, wide_shape);
  io.field(Codec::own, section.wide.progress);
  join_wide_grid(io, section.wide.cells, wide_shape, section.game.cells, game_shape);
  join_wide_grid(io, section.wide.heating_cells, wide_shape, section.game.heating_cells, game_shape);
}

}  // namespace

void WaterGridSection::layout(Codec& io) {
  grid_layout(io, game, game_shape);
  node_layout(io, nodes);
  io.field(Codec::own, game.progress);
  io.objects(Codec::own, guides, 2);
}

std::span<const SideTable> WaterGridSection::side_tables() const {
  static constexpr std::array tables{SideTable{"fakeWM", wide_layout}};
  return tables;
}

std::unique_ptr<Section> WaterGridSection::settled() const {
  if (!is_wide()) return nullptr;
  auto copy = std::make_unique<WaterGridSection>(*this);
  copy_middle(copy->game.cells, game_shape, wide.cells, wide_shape);
  copy_middle(copy->game.heating_cells, game_shape, wide.heating_cells, wide_shape);
  return copy;
}

}  // namespace cityvc
