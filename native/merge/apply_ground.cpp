// What is painted on or stands loose on the ground: terrain, resources, districts, zoning, trees and props.

#include "city/paint.hpp"
#include "edit/districts.hpp"
#include "merge/draft.hpp"
#include "sections/resources.hpp"
#include "sections/terrain.hpp"

namespace cityvc {
namespace {

void copy_cells(const Patch& patch, ColumnBase& column, const ColumnBase& from) {
  for (const u32 cell : patch.cells) column.copy_value(Row{cell + 1}, from, Row{cell + 1});
}

template <class AreaId>
void repaint(Draft& draft, const Step& step) {
  const Paint<AreaId> source(draft.survey(step.source).city.get<DistrictSection>());
  const Paint<AreaId> base(draft.survey(Side::base).city.get<DistrictSection>());
  auto& section = draft.editor.edit<DistrictSection>();
  const Paint<AreaId> merged(section);
  const auto translated = [&](Side side, PaintCell<AreaId> cell) {
    for (AreaId& area : cell.areas) area = draft.find(side, area);
    return tidied(cell);
  };
  for (const u32 cell : step.edit->patch->cells) {
    const std::optional<size_t> own = merged.own_cell(cell);
    if (!own) continue;
    const PaintCell<AreaId> wanted = translated(step.source, source.at(cell));
    const PaintCell<AreaId> was = translated(Side::base, base.at(cell));
    const PaintCell<AreaId> held = translated(Side::ours, merged.at(cell));
    // Where both painted, a new owner beats a soft edge or an erasure.
    const bool we_gave_it_away = held.areas[0] && held.areas[0] != was.areas[0];
    const bool theirs_counts = held == was || (wanted.areas[0] != was.areas[0] && !we_gave_it_away);
    if ((step.is_undo() || theirs_counts) && wanted != held)
      Paint<AreaId>::grid_of(section).set(*own, wanted);
  }
}

}  // namespace

void apply_ground(Draft& draft) {
  for (const Step& step : draft.steps({Subject::terrain})) {
    TerrainPoints& points = draft.editor.edit<TerrainSection>().points;
    const TerrainPoints& source = draft.survey(step.source).city.get<TerrainSection>().points;
    for (const size_t cell : step.edit->patch->cells) {
      if (points.height[cell] == source.height[cell]) continue;
      draft.has_built = true;
      points.height.at(cell) = source.height[cell];
      points.block_change.at(cell) = source.block_change[cell];
    }
  }
  for (const Step& step : draft.steps({Subject::resource})) {
    ResourceCells& cells = draft.editor.edit<ResourceSection>().cells;
    for (size_t i = 0; i < cells.column_count(); ++i) {
      if (cells.column(i).name() != step.edit->what) continue;
      copy_cells(*step.edit->patch, cells.column(i),
                 draft.survey(step.source).city.get<ResourceSection>().cells.column(i));
    }
  }
}

void apply_districts(Draft& draft) {
  const std::vector<Step> steps = draft.steps({Subject::district});
  const auto is_park = [](const Step& step) {
    return (step.wanted ? step.wanted : step.held).kind() == Kind::park;
  };
  const auto is_whole = [](const Step& step) {
    return step.edit->action == Action::added || step.edit->action == Action::removed;
  };
  for (const Step& step : steps) {
    if (is_whole(step) && step.wanted) draft.bring(step.source, step.wanted);
  }
  for (const Step& step : steps) {
    if (step.edit->patch != nullptr)
      is_park(step) ? repaint<ParkId>(draft, step) : repaint<DistrictId>(draft, step);
  }
  for (const Step& step : steps) {
    const u32 gone = is_whole(step) && !step.wanted ? draft.find(step.holder, step.held).slot() : 0;
    if (gone != 0)
      is_park(step) ? remove_area(draft.editor, ParkId::of(gone))
                    : remove_area(draft.editor, DistrictId::of(gone));
  }
}

void apply_scenery(Draft& draft) {
  for (const Step& step : draft.steps({Subject::tree, Subject::prop})) {
    if (step.edit->action == Action::changed) continue;
    draft.editor.destroy(draft.find(step.holder, step.held));
    if (step.wanted && !draft.find(step.source, step.wanted)) draft.bring(step.source, step.wanted);
  }
}

// Blocks were replaced along with roads, so every side's zoning is painted again by place: first what was
// dropped is taken back, then what stands is put down.
void apply_zoning(Draft& draft) {
  const Plan& plan = draft.plan;
  const SlotSet& new_blocks = draft.editor.created(Kind::zone_block);
  if (new_blocks.empty() && draft.steps({Subject::zoning}).empty()) return;
  auto& blocks = static_cast<ZoneBlocks&>(draft.editor.table(Kind::zone_block));
  const ZoneMap map(blocks);
  size_t lost = 0;
  for (const bool dropped : {true, false}) {
    for (const Branch* branch : {&plan.ours, &plan.theirs}) {
      for (const EditIndex index : branch->about(Subject::zoning)) {
        if ((branch->fates[index] == Fate::dropped) != dropped) continue;
        for (const ZonedCell& painted : branch->edit(index).patch->zoned) {
          const ZoneCell cell = map.cell_at(painted.position);
          lost += !cell && !dropped && painted.now != Zone::none ? 1 : 0;
          if (!cell || (dropped && zone_of(blocks, cell) != painted.now)) continue;
          // Zoning along a new road is that road's own, and does not spill onto other zoning.
          const bool is_own_cell =
              distance(BlockFrame(blocks, cell.block).centre(cell), painted.position) < 0.01F;
          if (is_own_cell ||
              (painted.existed && zone_of(blocks, cell) == (dropped ? painted.now : painted.was))) {
            set_zone(blocks, cell, dropped ? painted.was : painted.now);
          }
        }
      }
    }
  }
  if (lost > 0)
    draft.note(fmt::format(
        "{} cells of new zoning have no road beside them in the merged city, or lie under one", lost));
}

}  // namespace cityvc
