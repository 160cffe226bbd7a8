// Settings, names, grids and money in a sketch.

#include "base/text.hpp"
#include "changelog/sketch.hpp"
#include "city/paint.hpp"
#include "edit/districts.hpp"
#include "edit/utilities.hpp"
#include "sections/areas.hpp"
#include "sections/economy.hpp"
#include "sections/electricity.hpp"
#include "sections/resources.hpp"
#include "sections/terrain.hpp"
#include "sections/trees.hpp"
#include "sections/water_grid.hpp"

namespace cityvc::changelog {
namespace {

size_t edit_column(const Table& table, const Input& name) {
  for (size_t index = 0; index < table.column_count(); ++index) {
    const ColumnBase& column = table.column(index);
    if (column.name() == name.text() && column.spec().role == Role::edit &&
        column.shape().refers_to == Kind::none)
      return index;
  }
  name.malformed(fmt::format("is no field of {} that a player sets", table.name()));
}

[[noreturn]] void already_different(std::string_view what) {
  throw Misfit{fmt::format("{} is already different", printable(what))};
}

std::vector<Input> tuple_of(const Input& list, size_t least, size_t most) {
  std::vector<Input> parts = list.items(most);
  if (parts.size() < least) list.malformed(fmt::format("must hold {} items", least));
  return parts;
}

}  // namespace

void Sketch::set_field(const Input& operation) {
  const auto section = std::ranges::find(Changes::sections(), operation["section"].text());
  if (section == Changes::sections().end()) operation["section"].malformed("is no section that holds edits");
  const std::vector<const Table*> tables = before_.city.get(*section).tables();
  const auto found = std::ranges::find(tables, operation["table"].text(), &Table::name);
  if (found == tables.end()) operation["table"].malformed("is no table of that section");
  const Table& old = **found;
  const size_t index = edit_column(old, operation["field"]);
  size_t slot = operation.has("row") && old.kind() == Kind::none ? operation["row"].whole() : 0;
  if (operation.has("object")) {
    const InstanceId object = held(operation["object"]);
    if (object.kind() != old.kind()) operation["object"].malformed("is not of that table's kind");
    slot = object.slot();
  }
  while (operation.has("budget") && slot < old.size() &&
         budget_name(city_.format(), slot) != operation["budget"].text())
    ++slot;
  Table& table = *city_.edit(*section).tables()[found - tables.begin()];
  ColumnBase& column = table.column(index);
  const Row row = table.row_at(slot);
  if (!row || !column.stored()) throw Misfit{"this save has no place for that setting"};

  const u64 mask = operation.has("mask") ? operation["mask"].whole() : ~u64{0};
  if (mask != ~u64{0} && column.shape().scalar != Scalar::unsigned_number)
    operation["mask"].malformed("needs a field of flags");
  const Json present = setting_json(old.column(index), old.row_at(slot), mask);
  if (present != operation["was"].json() && !column.spec().rounds)
    already_different(operation["what"].text());
  if (mask == ~u64{0}) return operation["now"].read_value(column, row);
  column.set_number(row, 0, (column.number(row) & ~mask) | (operation["now"].whole() & mask));
}

void Sketch::set_switch(const Input& operation) {
  const InstanceId object = held(operation["object"]);
  const std::string_view what = operation["what"].text();
  const bool is_vehicle = std::ranges::count(vehicle_choice_settings, what) > 0;
  if (object.kind() != Kind::building && (!is_vehicle || object.kind() != Kind::line))
    operation["object"].malformed("has no such switch");
  if (is_vehicle) {
    if (before_.vehicle_choice(object, what != vehicle_choice_settings[0]) != operation["was"].text())
      already_different(what);
    return choose_vehicle(object, what, operation["now"].text());
  }
  auto& buildings = static_cast<Buildings&>(editor_.table(Kind::building));
  const auto id = BuildingId::of(object.slot());
  const bool on = operation["now"].text() == "on";
  if (!buildings.contains(id)) throw Misfit{"the log also removes that building"};
  if (what == building_power_switch) {
    constexpr u8 full_rate = 100;
    if ((buildings.production_rate[id] != 0) == on) already_different(what);
    buildings.production_rate.at(id) = on ? full_rate : 0;
  } else if (what == building_emptying_switch) {
    if ((buildings.flags[id] & BuildingFlag::downgrading) != 0) already_different(what);
    buildings.flags.at(id) |= BuildingFlag::downgrading;
  } else {
    operation["what"].malformed("is no switch");
  }
}

void Sketch::set_name(const Input& operation) {
  const std::string name(operation["now"].text());
  if (!operation.has("object")) {
    Metadata metadata = city_.metadata();
    if (metadata.text("cityName") != operation["was"].text()) already_different("the city's name");
    if (metadata.set("cityName", name)) city_.set_metadata(metadata);
    return;
  }
  const InstanceId object = held(operation["object"]);
  if (before_.names().of(object) != operation["was"].text()) already_different("its name");
  namings_.push_back({operation.has("piece") ? drawn(operation["piece"]) : object, name});
}

void Sketch::set_grid(const Input& operation) {
  const bool is_terrain = operation["kind"].text() == "terrain";
  Table& table = is_terrain ? static_cast<Table&>(editor_.edit<TerrainSection>().points)
                            : editor_.edit<ResourceSection>().cells;
  ColumnBase& column = table.column(edit_column(table, operation["field"]));
  const std::vector<u32> cells = operation["cells"].cells(table.size());
  const std::vector<u32> values = operation["values"].wholes(column.shape().width == 1 ? 0xFF : 0xFFFF);
  if (values.size() != cells.size()) operation["values"].malformed("must hold one number for each cell");
  if (cells_digest(column, cells) != operation["was"].text()) already_different("the ground");
  for (size_t i = 0; i < cells.size(); ++i) {
    column.set_number(Row{cells[i] + 1}, 0, values[i]);
    if (is_terrain && values[i] == 0)
      static_cast<TerrainPoints&>(table).block_change.at(size_t{cells[i]}) = 0;
  }
}

void Sketch::set_zoning(const Input& operation) {
  constexpr u64 highest_zone = 15;
  auto& blocks = static_cast<ZoneBlocks&>(editor_.table(Kind::zone_block));
  const ZoneBlocks& old = before_.city.get<ZoneSection>().blocks;
  if (!zones_) zones_.emplace(blocks);
  const auto zone = static_cast<Zone>(operation["zone"].whole(highest_zone));
  for (const Input& item : operation["cells"].items(most_items)) {
    const std::vector<Input> parts = tuple_of(item, 3, 3);
    const Vec2 place{parts[0].real(), parts[1].real()};
    const auto was = static_cast<Zone>(parts[2].whole(highest_zone));
    const ZoneCell cell = zones_->cell_at(place);
    if (!cell && zone != Zone::none) throw Misfit{"there is no free ground beside a road to zone"};
    if (before_.zone_map()->zone_at(place) != was && (!old.contains(cell.block) || zone_of(old, cell) != was))
      already_different("the zoning");
    if (cell) set_zone(blocks, cell, zone);
  }
}

template <class AreaId>
void Sketch::set_paint(const Input& operation) {
  constexpr size_t run_size = 9;
  const std::vector<u32> cells = operation["cells"].cells(paint_grid.cell_count());
  if (paint_digest(before_, AreaId::kind, cells) != operation["was"].text()) already_different("the paint");
  std::vector<AreaId> areas{AreaId{}};
  for (const Input& area : operation["areas"].items(255)) {
    if (area.reference().kind != AreaId::kind) area.malformed("is not of the grid's kind");
    areas.push_back(AreaId::of(drawn(area).slot()));
  }
  auto& section = editor_.edit<DistrictSection>();
  const Paint<AreaId> paint(section);
  const std::vector<u32> values = operation["values"].wholes(static_cast<u32>(paint_grid.cell_count()));
  size_t done = 0;
  for (size_t at = 0; at + run_size <= values.size(); at += run_size) {
    PaintCell<AreaId> cell;
    for (size_t i = 0; i < cell.areas.size(); ++i) {
      if (values[at + 2 * i] >= areas.size() || values[at + 2 * i + 1] > 255)
        operation["values"].malformed("holds an unknown area or a strength above 255");
      cell.areas.at(i) = areas[values[at + 2 * i]];
      cell.strengths.at(i) = static_cast<u8>(values[at + 2 * i + 1]);
    }
    cell = tidied(cell);
    for (const size_t end = done + values[at + run_size - 1]; done < end && end <= cells.size(); ++done) {
      const std::optional<size_t> own = paint.own_cell(cells[done]);
      if (!own) throw Misfit{"it lies beyond this save's map"};
      Paint<AreaId>::grid_of(section).set(*own, cell);
    }
  }
  if (done != cells.size()) operation["values"].malformed("must cover each cell once");
}

void Sketch::set_ground(const Input& operation) {
  for (const Input& item : operation.items_of("blocks", most_items)) {
    auto& blocks = static_cast<ZoneBlocks&>(editor_.table(Kind::zone_block));
    for (const InstanceId object : earlier_.all(item["object"].reference())) {
      const auto id = ZoneBlockId::of(object.slot());
      if (object.kind() != Kind::zone_block || !blocks.contains(id)) continue;
      for (auto* const column : {&blocks.valid, &blocks.shared}) {
        const std::vector<Input> masks = tuple_of(item[column->name()], 2, 2);
        const u64 changed = masks[0].whole() ^ masks[1].whole();
        column->at(id) = ((*column)[id] & ~changed) | (masks[1].whole() & changed);
      }
    }
  }
  for (const Input& item : operation.items_of("trees", most_items)) {
    auto& trees = static_cast<Trees&>(editor_.table(Kind::tree));
    for (const InstanceId object : earlier_.all(item["object"].reference())) {
      const auto id = TreeId::of(object.slot());
      if (object.kind() != Kind::tree || !trees.contains(id)) continue;
      trees.flags.at(id) = static_cast<u16>((trees.flags[id] & ~TreeFlag::growth) |
                                            (item["growth"].whole() & TreeFlag::growth));
    }
  }
  const auto conduct_all = [&](std::string_view key, UtilityCells& cells, PipeCells* pipes) {
    for (const Input& item : operation.items_of(key, most_items)) {
      const std::vector<Input> parts = tuple_of(item, 3, 4);
      const auto cell = CellId::of(cells.shape().cell_at({parts[0].real(), parts[1].real()}));
      const auto conductivity = static_cast<u8>(parts[2].whole(255));
      cells.erase(cell);
      if (conductivity == 0) continue;
      conduct(cells, cell, conductivity);
      if (pipes == nullptr || parts.size() < 4 || parts[3].reference().kind != Kind::segment) continue;
      for (const InstanceId pipe : later_.value().all(parts[3].reference()))
        pipes->closest_pipe.at(cell) = SegmentId::of(pipe.slot());
    }
  };
  if (operation.has("power")) conduct_all("power", editor_.edit<ElectricitySection>().cells(), nullptr);
  if (!operation.has("water") && !operation.has("heating")) return;
  auto& water = editor_.edit<WaterGridSection>();
  conduct_all("water", water.cells(), &water.cells());
  conduct_all("heating", water.heating_cells(), &water.heating_cells());
}

void Sketch::take_loan(const Input& operation) {
  Loans& loans = editor_.edit<EconomySection>().loans;
  const Row row = loans.list_row(operation["row"].whole());
  if (!row) operation["row"].malformed("is no loan that the game offers");
  const i32 taken = loans.taken[row];
  const i32 left = loans.left[row];
  operation["fields"].read_fields(loans, row);
  if (taken == loans.taken[row] && left >= loans.left[row]) throw Misfit{"the loan is already taken"};
  loans_ += loans.taken[row];
}

void Sketch::buy_tile(const Input& operation) {
  if (operation["action"].text() != "added") throw Misfit{"a tile cannot be given up"};
  auto& areas = editor_.edit<AreaSection>();
  const size_t tile =
      areas.tiles().shape().cell_at({operation["position"]["x"].real(), operation["position"]["z"].real()});
  if (areas.tiles().order[tile] != 0) throw Misfit{"the tile is already bought"};
  areas.unlock(tile);
}

void Sketch::adjust(const Input& operation) {
  const std::string_view op = operation["op"].text();
  if (op == "setting") set_field(operation);
  if (op == "switch") set_switch(operation);
  if (op == "name") set_name(operation);
  if (op == "grid") set_grid(operation);
  if (op == "zoning") set_zoning(operation);
  if (op == "paint")
    operation["grid"].text() == kind_name(Kind::park) ? set_paint<ParkId>(operation)
                                                      : set_paint<DistrictId>(operation);
  if (op == "ground") set_ground(operation);
  if (op == "loan") take_loan(operation);
  if (op == "tile") buy_tile(operation);
}

City Sketch::finish(u64 cost) {
  std::erase_if(namings_, [&](const Naming& naming) { return editor_.was_freed(naming.object); });
  rename(editor_, namings_);
  if ((cost != 0 || loans_ != 0) && city_.find<EconomySection>() != nullptr) {
    i64& cash = *editor_.edit<EconomySection>().cash;
    cash = static_cast<i64>(static_cast<u64>(cash) + static_cast<u64>(loans_) - cost);
  }
  return city_;
}

}  // namespace cityvc::changelog
