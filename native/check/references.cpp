// References to objects that do not exist, and stamps that the build counter has not reached.

#include <fmt/core.h>

#include "check/inspection.hpp"
#include "city/paint.hpp"
#include "sections/buildings.hpp"
#include "sections/citizens.hpp"
#include "sections/networks.hpp"
#include "sections/vehicles.hpp"
#include "sections/water_flow.hpp"
#include "sections/zones.hpp"

namespace cityvc {
namespace {

constexpr Rule lost_target{"lost-target", Severity::warning};
constexpr Rule build_counter{"build-counter"};

/// What an opaque section holds is taken to exist.
bool exists(const City& city, InstanceId object) {
  if (object.kind() == Kind::water_source) {
    const auto* water = city.find<WaterFlowSection>();
    return water == nullptr ||
           water->sources.type[water->sources.row(WaterSourceId::of(object.slot()))] != WaterSources::unused;
  }
  const Table* table = city.table_of(object.kind());
  return table == nullptr || table->slot_row(object.slot());
}

Remark missing(Rule rule, InstanceId holder, std::string_view field, InstanceId target) {
  std::string words(field);
  std::ranges::replace(words, '_', ' ');
  return {rule, holder, field,
          fmt::format("refers to {} {} as its {}, but there is no such {}", kind_name(target.kind()),
                      target.slot(), words, kind_name(target.kind()))};
}

template <class Number>
void check_column(Remarks& remarks, const City& city, const Table& table, const ColumnBase& column) {
  const Table* targets = city.table_of(column.shape().refers_to);
  const size_t count = column.shape().count;
  const auto* cells = reinterpret_cast<const Number*>(column.cell({}));
  const auto is_suspect = [&](size_t slot) {
    // Without a branch on the slot: whether a seat is empty cannot be predicted.
    return static_cast<u32>(slot != 0) & static_cast<u32>(targets == nullptr || !targets->slot_row(slot));
  };
  for (const Row row : table.rows()) {
    u32 suspects = 0;
    for (size_t element = 0; element < count; ++element)
      suspects |= is_suspect(cells[row.value * count + element]);
    for (size_t element = 0; suspects != 0 && element < count; ++element) {
      const InstanceId target = column.reference(row, element);
      if (!target || exists(city, target)) continue;
      const InstanceId holder =
          table.kind() == Kind::none ? InstanceId{} : InstanceId::of(table.kind(), table.slot_of(row));
      remarks.push_back(missing(dangling, holder, column.name(), target));
    }
  }
}

void plan_columns(Inspection& inspection, const SectionType& type) {
  // A blank section tells which columns matter, so that no section is decoded in vain.
  const std::unique_ptr<Section> described = type.make();
  const std::vector<Table*> tables = described->tables();
  for (size_t table_index = 0; table_index < tables.size(); ++table_index) {
    for (size_t index = 0; index < tables[table_index]->column_count(); ++index) {
      const ColumnBase& column = tables[table_index]->column(index);
      if (column.shape().refers_to == Kind::none || column.spec().dangles) continue;
      const u8 width = column.shape().width;
      const auto check = width == 1 ? check_column<u8> : width == 2 ? check_column<u16> : check_column<u32>;
      inspection.jobs.emplace_back([=, &city = inspection.city, tag = type.tag](Remarks& remarks) {
        const Section* section = city.find(tag);
        if (section == nullptr) return;
        const Table& table = *section->tables()[table_index];
        check(remarks, city, table, table.column(index));
      });
    }
  }
}

void check_vehicle_targets(Remarks& remarks, const VehicleSection& section, const NetSection& net,
                           const BuildingSection& buildings) {
  const Vehicles& vehicles = section.vehicles;
  for (const VehicleId id : vehicles.ids()) {
    const InstanceId target = vehicles.target(id);
    // One whose line was deleted keeps its last stop on the way home.
    if (!target || (vehicles.flags[id] & VehicleFlag::going_back) != 0) continue;
    if (net.nodes.slot_row(target.slot())) continue;
    if (target.kind() == Kind::node) {
      remarks.push_back(missing(dangling, InstanceId::of(id), "target", target));
    } else if (!buildings.buildings.slot_row(target.slot()) && !net.segments.slot_row(target.slot())) {
      // Intercity vehicles head for nodes and road crews for segments, which may be bulldozed meanwhile. The
      // save does not say which is meant.
      remarks.push_back({lost_target, InstanceId::of(id), "target", "is heading for something that is gone"});
    }
  }
}

void check_walker_targets(Remarks& remarks, const CitizenSection& section, const NetSection& net,
                          const BuildingSection& buildings) {
  const CitizenInstances& walkers = section.instances;
  for (const CitizenInstanceId id : walkers.ids()) {
    const InstanceId target = walkers.target(id);
    // Animals have no citizen, and a pet's target is its owner.
    if (!target || !walkers.citizen[id]) continue;
    const Table& targets =
        target.kind() == Kind::node ? static_cast<const Table&>(net.nodes) : buildings.buildings;
    if (!targets.slot_row(target.slot()))
      remarks.push_back(missing(dangling, InstanceId::of(id), "target", target));
  }
}

/// One remark for each missing area, at the first of its cells.
template <class AreaId>
void check_paint(Remarks& remarks, const DistrictSection& section, const SlotTable<AreaId>& areas) {
  const PaintGrid<AreaId>& grid = Paint<AreaId>::grid_of(section);
  std::array<u8, 256> unreported_dead{};
  for (size_t slot = 1; slot < unreported_dead.size(); ++slot)
    unreported_dead[slot] = areas.slot_row(slot) ? 0 : 0xFF;
  for (const auto& [ids, strengths] :
       {std::pair(grid.area1.all(), grid.strength1.all()), std::pair(grid.area2.all(), grid.strength2.all()),
        std::pair(grid.area3.all(), grid.strength3.all()),
        std::pair(grid.area4.all(), grid.strength4.all())}) {
    for (size_t cell = 0; cell < ids.size(); ++cell) {
      if ((unreported_dead[ids[cell].value] & strengths[cell]) == 0) continue;
      unreported_dead[ids[cell].value] = 0;
      remarks.push_back({dangling,
                         InstanceId::of(ids[cell]),
                         "paint",
                         "is painted on the map, but does not exist",
                         {},
                         grid.shape().centre_of(cell)});
    }
  }
}

/// Paths are left out: the game stamps them without counting on.
void check_build_counter(Remarks& remarks, const City& city) {
  std::optional<u32> highest;
  const auto scan = [&](const Table& table, const auto& stamps) {
    for (const Row row : table.rows()) highest = std::max(highest.value_or(0), stamps[row]);
  };
  if (const auto* net = city.find<NetSection>()) {
    scan(net->nodes, net->nodes.build_index);
    scan(net->segments, net->segments.build_index);
    scan(net->segments, net->segments.modified_index);
  }
  if (const auto* section = city.find<BuildingSection>())
    scan(section->buildings, section->buildings.build_index);
  if (const auto* zones = city.find<ZoneSection>()) scan(zones->blocks, zones->blocks.build_index);
  const u32 counter = *city.clock().build_index;
  if (!highest || *highest < counter) return;
  remarks.push_back(
      {build_counter,
       {},
       "build_index",
       fmt::format("The build counter is at {}, but something is already stamped {}, so the game "
                   "would take new work for old",
                   counter, *highest)});
}

}  // namespace

void plan_reference_rules(Inspection& inspection) {
  for (const SectionType& type : section_types()) plan_columns(inspection, type);
  inspection.add<VehicleSection, NetSection, BuildingSection>(check_vehicle_targets);
  inspection.add<CitizenSection, NetSection, BuildingSection>(check_walker_targets);
  inspection.add<DistrictSection>([](Remarks& remarks, const DistrictSection& section) {
    check_paint(remarks, section, section.districts);
    check_paint(remarks, section, section.parks);
  });
  inspection.jobs.emplace_back([&](Remarks& remarks) { check_build_counter(remarks, inspection.city); });
}

}  // namespace cityvc
