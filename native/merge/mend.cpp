// State that the game derives, stores and trusts on load. Near an applied edit it comes from the save that
// made the edit, where the game worked it out; where the two sides' work meets, from our own geometry.

#include "city/ground.hpp"
#include "edit/settle.hpp"
#include "edit/utilities.hpp"
#include "merge/draft.hpp"
#include "sections/electricity.hpp"
#include "sections/trees.hpp"
#include "sections/water_grid.hpp"

namespace cityvc {
namespace {

/// The areas of the steps that take from one save.
struct Sites {
  Side source;
  /// What that save changed them from.
  Side earlier;
  std::vector<Box> boxes;
};

/// `wanted` is asked about each step's type of network, or none for a building.
template <class Wanted>
std::array<Sites, 2> sites_of(Draft& draft, Wanted wanted) {
  std::array sites{Sites{Side::base, Side::ours}, Sites{Side::theirs, Side::base}};
  for (const Step& step : draft.steps({Subject::network, Subject::building})) {
    const InstanceId object = step.wanted ? step.wanted : step.held;
    const Survey& survey = draft.survey(step.wanted ? step.source : step.holder);
    const auto type = object.kind() == Kind::segment
                          ? std::optional(survey.network().info(SegmentId::of(object.slot())).type)
                          : std::nullopt;
    if (step.edit->action == Action::changed || !wanted(type)) continue;
    Box area = step.edit->area;
    if (step.edit->before) area.add(draft.survey(Side::base).bounds(step.edit->before));
    sites.at(step.is_undo() ? 0 : 1).boxes.push_back(area);
  }
  return sites;
}

/// Where both changed a cell, a rise beats a fall.
u8 merged_conductivity(u8 was, u8 held, u8 wanted) {
  if (wanted == was || held == was) return wanted == was ? held : wanted;
  return std::max(held, wanted) > was ? std::max(held, wanted) : std::min(held, wanted);
}

/// `cells_of` picks a grid from a section. `after` sees each cell that conducts in the source and the result.
template <class S, class CellsOf, class After>
void carry_conductivity(Draft& draft, const Sites& sites, float reach, CellsOf cells_of, After after) {
  if (sites.boxes.empty()) return;
  const auto& source = cells_of(draft.survey(sites.source).city.get<S>());
  const auto& earlier = cells_of(draft.survey(sites.earlier).city.get<S>());
  const GridShape shape = cells_of(draft.editor.city().get<S>()).shape();
  const auto cell_in = [](const UtilityCells& cells, Vec2 point) {
    const size_t cell = cells.shape().cell_at(point);
    return distance(cells.shape().centre_of(cell), point) < 1 ? cells.slot_row(cell) : Row{};
  };
  SlotSet visited;
  for (const Box& box : sites.boxes) {
    for_each_cell_in(shape, box.grown(reach + shape.cell_size), [&](size_t index) {
      if (!visited.insert(index)) return;
      const Row wanted_row = cell_in(source, shape.centre_of(index));
      const u8 wanted = source.conductivity[wanted_row];
      const u8 was = earlier.conductivity[cell_in(earlier, shape.centre_of(index))];
      if (wanted == 0 && was == 0) return;
      auto& cells = cells_of(draft.editor.edit<S>());
      const auto cell = CellId::of(index);
      const u8 held = cells.conductivity[cell];
      const u8 merged = merged_conductivity(was, held, wanted);
      if (merged == 0) return cells.erase(cell);
      conduct(cells, cell, merged);
      if (wanted != 0) after(cells, cell, source, wanted_row, merged != held);
    });
  }
}

void carry_masks(Draft& draft, const Sites& sites, std::vector<InstanceId>& affected) {
  const ZoneBlocks& source = draft.survey(sites.source).city.get<ZoneSection>().blocks;
  const ZoneBlocks& earlier = draft.survey(sites.earlier).city.get<ZoneSection>().blocks;
  const ZoneBlocks& our_blocks = draft.survey(Side::ours).city.get<ZoneSection>().blocks;
  // A block may have another slot in each save, so it is known by where it lies.
  const auto same_in = [&](Side side, const ZoneBlocks& blocks, ZoneBlockId id) {
    const auto lies_alike = [&](ZoneBlockId other) {
      return blocks.contains(other) && blocks.position[other].flat() == our_blocks.position[id].flat() &&
             blocks.angle[other] == our_blocks.angle[id];
    };
    ZoneBlockId found = lies_alike(id) ? id : ZoneBlockId{};
    if (found) return found;
    draft.survey(side).zone_map()->for_each_block_near(Box::around(our_blocks.position[id].flat(), 0),
                                                       [&](const BlockFrame& frame) {
                                                         if (lies_alike(frame.id())) found = frame.id();
                                                       });
    return found;
  };
  SlotSet visited;
  for (const Box& box : sites.boxes) {
    draft.survey(Side::ours)
        .zone_map()
        ->for_each_block_near(box.grown(ZoneMap::block_reach), [&](const BlockFrame& frame) {
          const ZoneBlockId id = frame.id();
          if (!visited.insert(id.value) || draft.editor.was_freed(InstanceId::of(id))) return;
          const ZoneBlockId wanted = same_in(sites.source, source, id);
          const ZoneBlockId was = same_in(sites.earlier, earlier, id);
          if (!wanted || !was) return;
          for (const auto mask : {&ZoneBlocks::valid, &ZoneBlocks::shared}) {
            const u64 changed = (source.*mask)[wanted] ^ (earlier.*mask)[was];
            if (changed == 0) continue;
            u64& held = (static_cast<ZoneBlocks&>(draft.editor.table(Kind::zone_block)).*mask).at(id);
            held = (held & ~changed) | ((source.*mask)[wanted] & changed);
            affected.push_back(InstanceId::of(id));
          }
        });
  }
}

void carry_cover(Draft& draft, const Sites& sites, std::vector<InstanceId>& affected) {
  if (!draft.plan.compared(Kind::tree)) return;
  const Changes& changes = sites.source == Side::theirs ? draft.plan.theirs.changes : draft.plan.ours.changes;
  const Trees& base = changes.before.city.get<TreeSection>().trees;
  const Trees& side = changes.after.city.get<TreeSection>().trees;
  const Matching& matching = changes.matching(Kind::tree);
  SpatialIndex<bool> near;
  for (const Box& box : sites.boxes) near.insert(box.grown(32), true);
  for (const TreeId id : base.ids()) {
    const TreeId same = matching.after_of(id);
    if (!same || ((base.flags[id] & TreeFlag::growth) == 0) == ((side.flags[same] & TreeFlag::growth) == 0))
      continue;
    const TreeId merged = draft.find(Side::base, id);
    bool is_near = false;
    near.query(Box::around(scenery_position(base, id), 0), [&](bool /*site*/) { is_near = true; });
    if (!merged || !is_near) continue;
    u16& flags = static_cast<Trees&>(draft.editor.table(Kind::tree)).flags.at(merged);
    flags = static_cast<u16>(
        (flags & ~TreeFlag::growth) |
        ((sites.source == Side::theirs ? side.flags[same] : base.flags[id]) & TreeFlag::growth));
    affected.push_back(InstanceId::of(merged));
  }
}

/// The objects of ours that theirs never saw.
std::vector<InstanceId> our_new_work(const Draft& draft) {
  const Branch& ours = draft.plan.ours;
  std::vector<InstanceId> work;
  for (EditIndex index = 0; index < ours.fates.size(); ++index) {
    const Edit& edit = ours.edit(index);
    if (ours.fates[index] != Fate::stands || !edit.after || edit.action == Action::changed) continue;
    work.push_back(edit.after);
    if (edit.subject != Subject::network) continue;
    for (const ZoneBlockId block : ours.survey().network().segments.blocks[SegmentId::of(edit.after.slot())])
      work.push_back(InstanceId::of(block));
  }
  return work;
}

}  // namespace

void mend_utilities(Draft& draft) {
  for (const Sites& sites :
       sites_of(draft, [](std::optional<NetType> type) { return type == NetType::pipe; })) {
    const auto name_pipe = [&](PipeCells& cells, CellId cell, const PipeCells& source, Row row,
                               bool changed) {
      if (!changed && cells.closest_pipe[cell] &&
          !draft.editor.was_freed(InstanceId::of(cells.closest_pipe[cell])))
        return;
      const std::vector<SegmentId> pieces = draft.pieces_of(sites.source, source.closest_pipe[row]);
      if (!pieces.empty()) cells.closest_pipe.at(cell) = pieces[0];
      if (!cells.closest_pipe[cell] && source.closest_pipe[row]) cells.erase(cell);
    };
    carry_conductivity<WaterGridSection>(
        draft, sites, pipe_reach, [](auto& section) -> auto& { return section.cells(); }, name_pipe);
    carry_conductivity<WaterGridSection>(
        draft, sites, pipe_reach, [](auto& section) -> auto& { return section.heating_cells(); }, name_pipe);
  }
  std::array power =
      sites_of(draft, [](std::optional<NetType> type) { return !type || type == NetType::power_line; });
  for (const Draft::Arrival& arrival : draft.arrivals()) {
    if (arrival.side == Side::theirs && arrival.source.kind() == Kind::building)
      power[1].boxes.push_back(draft.survey(Side::theirs).bounds(arrival.source));
  }
  for (const Sites& sites : power) {
    carry_conductivity<ElectricitySection>(
        draft, sites, power_reach, [](auto& section) -> auto& { return section.cells(); },
        [](auto&&... /*cell*/) {});
  }
}

void mend_cells_and_trees(Draft& draft) {
  Editor& editor = draft.editor;
  std::vector<InstanceId> changed = draft.changed_objects();
  draft.has_built = draft.has_built || !changed.empty();
  for (const Sites& sites : sites_of(draft, [](std::optional<NetType> /*type*/) { return true; })) {
    const bool removed_any = !editor.freed(Kind::segment).empty() || !editor.freed(Kind::building).empty();
    if (sites.boxes.empty() || (changed.empty() && !removed_any)) continue;
    carry_masks(draft, sites, changed);
    carry_cover(draft, sites, changed);
  }
  if (changed.empty()) return;
  const Work theirs = Work::of(editor.city(), changed);
  const Work ours = Work::of(editor.city(), our_new_work(draft));
  for (const auto& [causes, affected] : {std::pair(&ours, &theirs), std::pair(&theirs, &ours)}) {
    std::ranges::copy(settle(editor, *causes, *affected), std::inserter(draft.touched, draft.touched.end()));
  }
}

void mend_occupancy(Draft& draft) {
  Editor& editor = draft.editor;
  std::vector<Footprint> lots = std::exchange(editor.pending.vacated, {});
  const Work changed = Work::of(editor.city(), draft.changed_objects());
  if (changed.blocks.empty() && changed.buildings.empty() && editor.freed(Kind::building).empty()) return;
  vacate(editor, lots);
  const Buildings& buildings = editor.city().get<BuildingSection>().buildings;
  for (const BuildingId id : changed.buildings) lots.push_back(lot_of(buildings, id));

  Work affected{.blocks = changed.blocks};
  const ZoneMap map(editor.city().get<ZoneSection>().blocks);
  SlotSet listed;
  for (const Footprint& lot : lots) {
    map.for_each_block_near(lot.bounds(), [&](const BlockFrame& frame) {
      if (frame.bounds().meets(lot.bounds()) && listed.insert(frame.id().value))
        affected.blocks.push_back(frame.id());
    });
  }
  Work causes;
  for (const BuildingId id : buildings.ids()) causes.buildings.push_back(id);
  settle(editor, causes, affected);
}

}  // namespace cityvc
