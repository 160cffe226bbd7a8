#include "edit/utilities.hpp"

#include "city/ground.hpp"
#include "city/spatial_index.hpp"
#include "sections/electricity.hpp"
#include "sections/water_grid.hpp"

namespace cityvc {
namespace {

/// Full near the source, and fading over the last cells.
u8 conductivity_at(float metres, float reach) {
  return static_cast<u8>(clamped_index((reach - metres) * 4 + 64, 256));
}

bool is_group_column(const ColumnBase& column) { return column.name().ends_with("group"); }

void reset_row(Table& table, Row row) {
  table.clear_row(row);
  for (size_t i = 0; i < table.column_count(); ++i) {
    if (is_group_column(table.column(i)) && table.column(i).stored())
      table.column(i).set_number(row, 0, UtilityCells::no_group);
  }
}

/// Whether a pulse has left charge, pressure or a group in this row. A map that was never played has zeros.
bool holds_pulse(const Table& table, Row row) {
  return std::ranges::any_of(table.columns(), [&](const ColumnBase* column) {
    return column->number(row) != 0 &&
           !(is_group_column(*column) && column->number(row) == UtilityCells::no_group);
  });
}

void reset_nodes(Editor& editor, std::string_view tag) {
  const std::vector<const Table*> tables = editor.city().get(tag).tables();
  for (size_t index = 0; index < tables.size(); ++index) {
    if (tables[index]->indexed_by() != Kind::node) continue;
    for (const u32 node : editor.freed(Kind::node).slots()) {
      const Row row = tables[index]->list_row(node);
      if (holds_pulse(*tables[index], row)) reset_row(*editor.city().edit(tag).tables()[index], row);
    }
  }
}

void rehome_cells(Editor& editor, bool heating) {
  const auto cells_of = [&](auto& section) -> decltype(section.heating_cells()) {
    return heating ? section.heating_cells() : section.cells();
  };
  const PipeCells& seen = cells_of(editor.city().get<WaterGridSection>());
  std::vector<CellId> orphans;
  for (const CellId cell : seen.ids()) {
    if (editor.was_freed(InstanceId::of(seen.closest_pipe[cell]))) orphans.push_back(cell);
  }
  if (orphans.empty()) return;

  const Network& network = editor.network();
  SpatialIndex<SegmentId> pipes;
  for (const SegmentId id : network.segments.ids()) {
    if (network.info(id).type == NetType::pipe && (!heating || network.segments.prefab[id] != "Water Pipe"))
      pipes.insert(network.curve(id).bounds(), id);
  }
  PipeCells& cells = cells_of(editor.edit<WaterGridSection>());
  for (const CellId cell : orphans) {
    const Vec2 centre = cells.shape().centre_of(cell.value);
    std::pair nearest{2 * pipe_reach, SegmentId{}};
    pipes.query(Box::around(centre, nearest.first), [&](SegmentId id) {
      nearest = std::min(nearest, {network.curve(id).distance_to(centre), id});
    });
    cells.closest_pipe.at(cell) = nearest.second;
    cells.conductivity.at(cell) = conductivity_at(nearest.first, pipe_reach);
    if (cells.conductivity[cell] == 0) cells.erase(cell);
  }
}

}  // namespace

Row conduct(UtilityCells& cells, CellId cell, u8 conductivity) {
  if (!cells.contains(cell)) reset_row(cells, cells.insert(cell));
  cells.conductivity.at(cell) = conductivity;
  return cells.row(cell);
}

void conduct_water(Editor& editor, SegmentId pipe) {
  WaterCells& cells = editor.edit<WaterGridSection>().cells();
  for_each_cell_in(cells.shape(), editor.network().curve(pipe).bounds().grown(pipe_reach + 16),
                   [&](size_t cell) {
                     const u8 conductivity = conductivity_at(
                         editor.network().curve(pipe).distance_to(cells.shape().centre_of(cell)), pipe_reach);
                     if (conductivity <= cells.conductivity[CellId::of(cell)]) return;
                     const Row row = conduct(cells, CellId::of(cell), conductivity);
                     cells.closest_pipe.at(row) = pipe;
                   });
}

void conduct_power(Editor& editor, Vec2 centre, float radius) {
  PowerCells& cells = editor.edit<ElectricitySection>().cells();
  for_each_cell_in(cells.shape(), Box::around(centre, radius + 16), [&](size_t cell) {
    const u8 conductivity = conductivity_at(distance(centre, cells.shape().centre_of(cell)), radius);
    if (conductivity > cells.conductivity[CellId::of(cell)]) conduct(cells, CellId::of(cell), conductivity);
  });
}

void release_utilities(Editor& editor) {
  if (!editor.freed(Kind::segment).empty()) {
    rehome_cells(editor, false);
    rehome_cells(editor, true);
  }
  if (editor.freed(Kind::node).empty()) return;
  reset_nodes(editor, ElectricitySection::tag);
  reset_nodes(editor, WaterGridSection::tag);
}

}  // namespace cityvc
