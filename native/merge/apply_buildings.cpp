// Placed buildings, with their sub-buildings, their own nodes, their water sources and their residents.

#include "edit/buildings.hpp"
#include "edit/release.hpp"
#include "merge/draft.hpp"
#include "sections/citizens.hpp"
#include "sections/water_flow.hpp"

namespace cityvc {
namespace {

Buildings& buildings_of(Draft& draft) { return static_cast<Buildings&>(draft.editor.table(Kind::building)); }

/// Residents are copied at home, with no job, school or vehicle. Other units come empty.
CitizenUnitId bring_units(Draft& draft, Side side, CitizenUnitId first) {
  if (!first) return {};
  constexpr u32 left_behind = CitizenFlag::location | CitizenFlag::student | CitizenFlag::moving_in |
                              CitizenFlag::arrested | CitizenFlag::evacuating | CitizenFlag::custom_name;
  const auto& source = draft.survey(side).city.get<CitizenSection>();
  auto& units = static_cast<CitizenUnits&>(draft.editor.table(Kind::citizen_unit));
  CitizenUnitId head;
  CitizenUnitId previous;
  for (const CitizenUnitId from : follow_chain(source.units, source.units.next, first)) {
    const CitizenUnitId unit = draft.bring(side, from);
    (previous ? units.next.at(previous) : head) = unit;
    previous = unit;
    if ((source.units.flags[from] & CitizenUnitFlag::home) == 0) continue;
    for (size_t place = 0; place < source.units.citizens[from].size(); ++place) {
      const CitizenId resident = source.units.citizens[from].at(place);
      if (!source.citizens.contains(resident)) continue;
      const CitizenId copy = draft.bring(side, resident);
      static_cast<Citizens&>(draft.editor.table(Kind::citizen)).flags.at(copy) &= ~left_behind;
      units.citizens.at(unit).at(place) = copy;
    }
  }
  return head;
}

WaterSourceId bring_water_source(Draft& draft, Side side, WaterSourceId id) {
  if (!id) return {};
  const WaterSources& from = draft.survey(side).city.get<WaterFlowSection>().sources;
  if (!from.row(id)) return {};
  // Always a new one at the end: a place that is free may have been freed by this merge.
  WaterSources& sources = draft.editor.edit<WaterFlowSection>().sources;
  const size_t index = sources.append();
  sources.copy_row(sources.list_row(index), from, from.row(id));
  return WaterSourceId::of(index + 1);
}

void unchain_nodes(Draft& draft, BuildingId building) {
  const NodeId first = std::exchange(buildings_of(draft).net_node.at(building), {});
  if (!first) return;
  Nodes& nodes = draft.editor.net().nodes;
  for (const NodeId node : draft.editor.network().node_chain(first)) {
    nodes.next_building_node.at(node) = {};
    nodes.flags.at(node) &= ~NodeFlag::untouchable;
    draft.chained.erase(node);
    draft.editor.pending.reshaped_nodes.insert(node);
  }
}

void chain_nodes(Draft& draft, BuildingId building, Side side, BuildingId from) {
  const Network& source = draft.survey(side).network();
  NodeId previous;
  for (const NodeId source_node : source.node_chain(draft.survey(side).roles().buildings.net_node[from])) {
    const NodeId node = need_node(draft, side, source_node);
    Nodes& nodes = draft.editor.net().nodes;
    const bool is_taken = draft.find(Side::ours, draft.survey(Side::ours).owner(node)) &&
                          (nodes.flags[node] & NodeFlag::untouchable) != 0;
    if (is_taken || !draft.chained.insert(node).second) continue;
    nodes.flags.at(node) |= source.nodes.flags[source_node] & NodeFlag::untouchable;
    (previous ? nodes.next_building_node.at(previous) : buildings_of(draft).net_node.at(building)) = node;
    previous = node;
  }
}

void relocate(Draft& draft, BuildingId building, Side side, BuildingId from) {
  const Buildings& sources = draft.survey(side).roles().buildings;
  Buildings& buildings = buildings_of(draft);
  draft.editor.pending.vacated.push_back(lot_of(buildings, building));
  buildings.position.at(building) = sources.position[from];
  buildings.angle.at(building) = sources.angle[from];
  buildings.base_height.at(building) = sources.base_height[from];
  buildings.flags.at(building) = (buildings.flags[building] & ~BuildingFlag::fixed_height) |
                                 (sources.flags[from] & BuildingFlag::fixed_height);
  buildings.build_water_height.copy_value(buildings.row(building), sources.build_water_height,
                                          sources.row(from));
  buildings.access_segment.at(building) = {};
  release_water_source(draft.editor, buildings.water_source[building]);
  buildings.water_source.at(building) = bring_water_source(draft, side, sources.water_source[from]);
  draft.touched.insert(InstanceId::of(building));
}

/// Joins what is left of a main building's parts in ours, and what has arrived from a source.
void chain_parts(Draft& draft, Side side, BuildingId source_main) {
  const BuildingId main = draft.find(side, source_main);
  if (!main) return;
  std::vector<BuildingId> chain{main};
  const auto add_from = [&](Side holder, BuildingId first) {
    const Buildings& all = draft.survey(holder).roles().buildings;
    for (const BuildingId part : follow_chain(all, all.sub_building, first)) {
      const BuildingId merged = draft.find(holder, part);
      if (merged && std::ranges::count(chain, merged) == 0) chain.push_back(merged);
    }
  };
  if (!draft.editor.created(Kind::building).contains(main.value)) add_from(Side::ours, main);
  add_from(side, source_main);
  for (size_t i = 0; i < chain.size(); ++i)
    buildings_of(draft).sub_building.at(chain[i]) = i + 1 < chain.size() ? chain[i + 1] : BuildingId{};
}

BuildingId main_of(const Survey& survey, InstanceId building) {
  const InstanceId parent = survey.roles().parent(BuildingId::of(building.slot()));
  return BuildingId::of(parent.kind() == Kind::building ? parent.slot() : building.slot());
}

}  // namespace

BuildingId bring_building(Draft& draft, Side side, BuildingId building) {
  const Survey& source = draft.survey(side);
  const BuildingId merged = draft.bring(side, building);
  const CitizenUnitId units = bring_units(draft, side, source.roles().buildings.citizen_units[building]);
  buildings_of(draft).citizen_units.at(merged) = units;
  buildings_of(draft).water_source.at(merged) =
      bring_water_source(draft, side, source.roles().buildings.water_source[building]);
  for (const bool second : {false, true}) {
    const std::string model = source.vehicle_choice(InstanceId::of(building), second);
    if (!model.empty()) choose_vehicle(draft, InstanceId::of(merged), second, model);
  }
  return merged;
}

void apply_buildings(Draft& draft) {
  std::vector<Step> steps = draft.steps({Subject::building, Subject::name});
  std::erase_if(steps, [&](const Step& step) {
    if (step.edit->action != Action::changed) return false;
    // A zoned building that they marked as theirs comes back if ours has lost it.
    return step.is_undo() || step.held.kind() != Kind::building || draft.find(step.holder, step.held);
  });
  for (const Step& step : steps) {
    const auto held = BuildingId::of(draft.find(step.holder, step.held).slot());
    if (!held) continue;
    unchain_nodes(draft, held);
    if (!step.wanted) remove_building(draft.editor, held);
  }
  for (const Step& step : steps) {
    if (!step.wanted) continue;
    const auto wanted = BuildingId::of(step.wanted.slot());
    BuildingId building = draft.find(step.source, wanted);
    const bool they_removed_it = step.is_undo() && step.held && !building;
    if (they_removed_it || (building && step.edit->action != Action::moved)) continue;
    if (building) {
      unchain_nodes(draft, building);
      relocate(draft, building, step.source, wanted);
    } else {
      building = bring_building(draft, step.source, wanted);
    }
    chain_nodes(draft, building, step.source, wanted);
  }
  for (const Step& step : steps) {
    const Side side = step.wanted ? step.source : step.holder;
    chain_parts(draft, side, main_of(draft.survey(side), step.wanted ? step.wanted : step.held));
  }
}

}  // namespace cityvc
