#include "edit/release.hpp"

#include "edit/utilities.hpp"
#include "sections/buildings.hpp"
#include "sections/citizens.hpp"
#include "sections/districts.hpp"
#include "sections/names.hpp"
#include "sections/offers.hpp"
#include "sections/paths.hpp"
#include "sections/transit.hpp"
#include "sections/trees.hpp"
#include "sections/vehicles.hpp"
#include "sections/water_flow.hpp"

namespace cityvc {
namespace {

bool freed_any(const Editor& editor, std::initializer_list<Kind> kinds) {
  return std::ranges::any_of(kinds, [&](Kind kind) { return !editor.freed(kind).empty(); });
}

bool may_refer_to_freed(const Editor& editor, const ColumnBase& column) {
  const Kind target = column.shape().refers_to;
  if (target != Kind::instance) return target != Kind::none && !editor.freed(target).empty();
  for (u8 kind = 1; kind <= static_cast<u8>(Kind::park); ++kind) {
    if (!editor.freed(static_cast<Kind>(kind)).empty()) return true;
  }
  return false;
}

void release_travellers(Editor& editor) {
  if (!freed_any(editor, {Kind::building, Kind::node, Kind::line})) return;
  const Vehicles& vehicles = editor.city().get<VehicleSection>().vehicles;
  for (const VehicleId id : vehicles.ids()) {
    if (editor.was_freed(InstanceId::of(vehicles.source[id])) || editor.was_freed(vehicles.target(id)) ||
        editor.was_freed(InstanceId::of(vehicles.line[id]))) {
      release_vehicle(editor, id);
    }
  }
  for (const VehicleId id : vehicles.ids()) {
    if (editor.was_freed(InstanceId::of(vehicles.cargo_parent[id]))) release_vehicle(editor, id);
  }
  const CitizenInstances& walkers = editor.city().get<CitizenSection>().instances;
  for (const CitizenInstanceId id : walkers.ids()) {
    if (!editor.was_freed(InstanceId::of(walkers.source[id])) && !editor.was_freed(walkers.target(id)))
      continue;
    editor.drop_path(walkers.path[id]);
    editor.destroy(id);
  }
}

/// Routes share their tails, so a unit goes only when nothing else leads to it.
void release_paths(Editor& editor) {
  if (editor.pending.dropped_paths.empty()) return;
  const Paths& paths = editor.city().get<PathSection>().units;
  std::vector<u32> users(paths.capacity());
  const auto count_users = [&](const Table& table, const auto& column) {
    for (const Row row : table.rows()) {
      if (column[row].value < users.size()) ++users[column[row].value];
    }
  };
  const Segments& segments = editor.city().get<NetSection>().segments;
  const Vehicles& vehicles = editor.city().get<VehicleSection>().vehicles;
  const CitizenInstances& walkers = editor.city().get<CitizenSection>().instances;
  count_users(paths, paths.next);
  count_users(segments, segments.path);
  count_users(vehicles, vehicles.path);
  count_users(walkers, walkers.path);
  for (PathId unit : std::exchange(editor.pending.dropped_paths, {})) {
    while (paths.contains(unit) && users[unit.value] == 0 && !editor.freed(Kind::path).contains(unit.value)) {
      const PathId next = paths.next[unit];
      if (paths.contains(next)) --users[next.value];
      editor.destroy(std::exchange(unit, next));
    }
  }
}

/// Removes the items of a list whose reference in `column` was freed, unless `keep` holds for them.
template <class S, class Items, class Column, class Keep>
void erase_stale(Editor& editor, Items S::*list, Column column, Keep keep) {
  const S described;
  if (!may_refer_to_freed(editor, described.*list.*column)) return;
  const Items& items = editor.city().get<S>().*list;
  std::vector<bool> stale(items.size());
  for (size_t index = 0; index < items.size(); ++index) {
    stale[index] = editor.was_freed((items.*column).reference(items.list_row(index))) && !keep(items, index);
  }
  if (std::ranges::count(stale, true) > 0)
    (editor.edit<S>().*list).erase_if([&](size_t index) { return stale[index]; });
}

void erase_stale_items(Editor& editor) {
  const auto none = [](const List& /*items*/, size_t /*index*/) { return false; };
  // An entry that introduces a shared string must stay, or later ones would be renumbered.
  const auto introduces_name = [](const auto& choices, size_t index) {
    return !choices.new_name[index].empty();
  };
  erase_stale(editor, &NameSection::names, &CustomNames::object, none);
  erase_stale(editor, &OfferSection::offers, &Offers::object, none);
  erase_stale(editor, &TreeSection::burning, &BurningTrees::tree, none);
  erase_stale(editor, &DistrictSection::deliveries, &Deliveries::building, none);
  erase_stale(editor, &DistrictSection::deliveries, &Deliveries::park, none);
  erase_stale(editor, &BuildingSection::vehicle_choices, &VehicleChoices<BuildingId>::owner, introduces_name);
  erase_stale(editor, &BuildingSection::second_vehicle_choices, &VehicleChoices<BuildingId>::owner,
              introduces_name);
  erase_stale(editor, &TransitSection::vehicle_choices, &VehicleChoices<LineId>::owner, introduces_name);
}

void clear_stale_column(Editor& editor, std::string_view tag, size_t table_index, size_t column_index) {
  const Table& table = *editor.city().get(tag).tables()[table_index];
  const ColumnBase& column = table.column(column_index);
  ColumnBase* edited = nullptr;
  for (const Row row : table.rows()) {
    for (size_t element = 0; element < column.shape().count; ++element) {
      if (!editor.was_freed(column.reference(row, element))) continue;
      if (edited == nullptr) edited = &editor.city().edit(tag).tables()[table_index]->column(column_index);
      edited->set_number(row, element, 0);
    }
  }
}

void clear_stale_references(Editor& editor) {
  for (const SectionType& type : section_types()) {
    // The game leaves routes over removed roads, and finds new ones when it gets there.
    if (type.tag == PathSection::tag || !editor.city().has(type.tag)) continue;
    const std::unique_ptr<Section> described = type.make();
    const std::vector<Table*> tables = described->tables();
    for (size_t table = 0; table < tables.size(); ++table) {
      for (size_t column = 0; tables[table]->kind() != Kind::none && column < tables[table]->column_count();
           ++column) {
        if (!may_refer_to_freed(editor, tables[table]->column(column))) continue;
        if (!type.bookkeeping || editor.city().find(type.tag) != nullptr)
          clear_stale_column(editor, type.tag, table, column);
      }
    }
  }
}

}  // namespace

void release_units(Editor& editor, CitizenUnitId first) {
  if (!first) return;
  const CitizenUnits& units = editor.city().get<CitizenSection>().units;
  for (const CitizenUnitId unit : follow_chain(units, units.next, first)) editor.destroy(unit);
}

void release_water_source(Editor& editor, WaterSourceId source) {
  if (!source) return;
  WaterSources& sources = editor.edit<WaterFlowSection>().sources;
  if (sources.row(source)) sources.clear_row(sources.row(source));
}

void release_vehicle(Editor& editor, VehicleId vehicle) {
  const auto& vehicles = static_cast<const Vehicles&>(editor.table(Kind::vehicle));
  for (const VehicleId part : follow_chain(vehicles, vehicles.trailer, vehicle)) {
    release_units(editor, vehicles.citizen_units[part]);
    release_water_source(editor, vehicles.water_source[part]);
    editor.drop_path(vehicles.path[part]);
    editor.destroy(part);
  }
}

void release_references(Editor& editor) {
  release_travellers(editor);
  release_paths(editor);
  release_utilities(editor);
  erase_stale_items(editor);
  clear_stale_references(editor);
}

}  // namespace cityvc
