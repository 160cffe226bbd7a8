#include "scene/city_edits.hpp"

#include "base/text.hpp"
#include "city/ground.hpp"
#include "edit/buildings.hpp"
#include "edit/districts.hpp"
#include "edit/landscape.hpp"
#include "edit/lines.hpp"
#include "edit/networks.hpp"
#include "edit/zoning.hpp"
#include "sections/buildings.hpp"

namespace cityvc {
namespace {

/// The order of the work: nodes before their segments, and segments out of the way before new ones come.
enum class Stage : u8 {
  build,
  change,
  change_node,
  change_segment,
  remove_segment,
  build_segment,
  remove,
  remove_node,
  remove_part
};

bool is_removal(const PathEdit& edit) { return edit.component.type == SceneValue::Type::null; }

Stage stage_of(const PathEdit& edit) {
  const Kind kind = edit.sheet->table->kind();
  if (!edit.number) return kind == Kind::segment ? Stage::build_segment : Stage::build;
  if (!is_removal(edit))
    return kind == Kind::node      ? Stage::change_node
           : kind == Kind::segment ? Stage::change_segment
                                   : Stage::change;
  switch (kind) {
    case Kind::segment: return Stage::remove_segment;
    case Kind::node: return Stage::remove_node;
    case Kind::building:
    case Kind::line:
    case Kind::tree:
    case Kind::prop:
    case Kind::district:
    case Kind::park: return Stage::remove;
    default: return Stage::remove_part;
  }
}

std::string name_in(const SceneValue& component) {
  const SceneValue* name = component.find("name");
  return name == nullptr ? "" : read_text(*name).value_or("");
}

Vec3 read_position(const SceneValue& value) {
  // Outside connections stand on the map's edge.
  constexpr float reach = map_size / 2 + 64;
  const std::vector<SceneValue>& parts = value.as_list(3);
  for (const SceneValue& part : parts) {
    if (!(std::abs(part.as_float()) <= reach))
      value.refuse(fmt::format("must be within {} m of the map's centre", reach));
  }
  return {parts[0].as_float(), parts[1].as_float(), parts[2].as_float()};
}

/// For a value that differs from the city's.
void require_sound(const Field& field, const Cells& cells, const SceneValue& value) {
  const ColumnBase& column = field.column();
  const bool edited = column.spec().role == Role::edit;
  if (field.name() == "prefab") {
    if (!cells.text || cells.text->empty()) value.refuse("must name a prefab");
  } else if (column.shape().scalar == Scalar::text && !edited) {
    value.refuse("is the game's own record, and cannot be changed");
  }
  if (column.shape().scalar != Scalar::real || !edited) return;
  if (field.name() == "position") read_position(value);
  constexpr float largest = 1e6;
  for (const SceneValue& part : value.items.empty() ? std::span(&value, 1) : std::span(value.items)) {
    if (!(std::abs(part.as_float()) <= largest))
      value.refuse("must be a number between -1,000,000 and 1,000,000");
  }
}

template <class Values>
bool has(const Values& values, std::string_view name) {
  return std::ranges::any_of(values, [&](const auto& value) { return value.first->name() == name; });
}

}  // namespace

std::optional<size_t> number_in_path(std::string_view step) {
  size_t number = 0;
  std::from_chars(step.data(), step.data() + step.size(), number);
  return std::to_string(number) == step ? std::optional(number) : std::nullopt;
}

CityEdits::CityEdits(const City& city, const Contents& contents, std::string_view label)
    : original_(&city), contents_(&contents), label_(label), city_(city) {}

CityEdits::Values CityEdits::changed_values(const PathEdit& edit, const Resolve& resolve) const {
  const Sheet& sheet = *edit.sheet;
  const Row row = sheet.first_row(*edit.number);
  Values values;
  for (const Field& field : sheet.fields) {
    const SceneValue& value = edit.component.at(field.name());
    Cells cells = sheet.row_length == 0 ? field.read(value, row, resolve)
                                        : field.read_runs(value, sheet.length_of_row(*edit.number));
    if (field.holds(row, cells)) continue;
    if (find_section_type(sheet.tag) == nullptr) value.refuse("describes the save, and cannot be changed");
    if (sheet.row_length == 0) require_sound(field, cells, value);
    if (field.index() == 0 && sheet.table->kind() != Kind::none && !cells.bytes.empty() &&
        (field.column().number(row) & ~u64{cells.bytes[0]} & created_flag) != 0) {
      value.refuse("must keep \"created\". To remove an object, remove its path");
    }
    values.emplace_back(&field, std::move(cells));
  }
  return values;
}

bool CityEdits::differs(const PathEdit& edit) const {
  const Resolve to_other = [](Kind, const SceneValue&) { return ~u32{0}; };
  return !changed_values(edit, to_other).empty() ||
         (edit.sheet->table->kind() != Kind::none &&
          name_in(edit.component) != contents_->names.of(edit.sheet->object(*edit.number)));
}

void CityEdits::add(PathEdit edit) {
  // A row of a grid is large as JSON, and depends on nothing else.
  if (edit.sheet->row_length != 0 && !is_removal(edit)) {
    change(edit);
  } else {
    waiting_.push_back(std::move(edit));
  }
}

u32 CityEdits::resolve(Kind kind, const SceneValue& reference) const {
  if (kind == Kind::instance) {
    const InstanceId object{static_cast<u32>(reference.as_natural(~u32{0}))};
    const Table* table = original_->table_of(object.kind());
    if (table == nullptr || !table->slot_row(object.slot())) reference.refuse("refers to no object");
    return object.value;
  }
  const Sheet* sheet = contents_->sheet_of(kind);
  const std::string parent = sheet == nullptr ? "" : sheet->path + '/';
  const std::string path = reference.type == SceneValue::Type::text
                               ? reference.text
                               : parent + std::to_string(reference.as_natural());
  if (path.starts_with(parent)) {
    if (const auto found = built_.find(path); found != built_.end()) return found->second;
    const std::optional<size_t> slot = number_in_path(path.substr(parent.size()));
    const Table* table = original_->table_of(kind);
    if (slot && *slot <= 0xFFFF && table == nullptr) return static_cast<u32>(*slot);
    if (slot && table != nullptr && table->slot_row(*slot) && !editor_.freed(kind).contains(*slot))
      return static_cast<u32>(*slot);
  }
  reference.refuse(fmt::format("there is no {} {}", kind_name(kind), printable(path)));
}

void CityEdits::store(const PathEdit& edit, size_t number, const Values& values) {
  const Sheet& sheet = *edit.sheet;
  if (!values.empty()) {
    Table& table = *city_.edit(sheet.tag).tables()[sheet.table_index];
    const Row row = table.row_at(number * std::max<size_t>(sheet.row_length, 1));
    if (!row) fail(ErrorCode::invalid, "is replaced by another edit in this document");
    for (const auto& [field, cells] : values) field->store(table, row, cells);
  }
  if (sheet.table->kind() == Kind::none) return;
  std::string name = name_in(edit.component);
  if (name != contents_->names.of(sheet.object(number)))
    namings_.push_back({sheet.object(number), std::move(name)});
}

void CityEdits::change(const PathEdit& edit) {
  const size_t number = *edit.number;
  const Kind kind = edit.sheet->table->kind();
  const Values values = changed_values(edit, resolve_);
  if (kind == Kind::segment) return change_segment(edit, values);
  const bool moved = has(values, "position") || has(values, "angle");
  if (kind == Kind::building && moved) {
    const BuildingId id = BuildingId::of(number);
    const Vec3 position = read_position(edit.component.at("position"));
    const bool keeps_height = position.y == original_->get<BuildingSection>().buildings.position[id].y;
    move_building(editor_, id, position.flat(), edit.component.at("angle").as_float());
    Vec3& placed = editor_.edit<BuildingSection>().buildings.position.at(id);
    const float ground = placed.y;
    store(edit, number, values);
    if (keeps_height) placed.y = ground;
    return;
  }
  store(edit, number, values);
  if (kind == Kind::node && moved)
    move_node(editor_, NodeId::of(number), read_position(edit.component.at("position")));
  if (kind == Kind::tree && (has(values, "x") || has(values, "z")))
    editor_.pending.unsettled.push_back(edit.sheet->object(number));
}

void CityEdits::change_segment(const PathEdit& edit, const Values& values) {
  const SegmentId id = SegmentId::of(*edit.number);
  const bool rejoined = has(values, "start_node") || has(values, "end_node");
  if (rejoined) {
    for (const NodeId node : editor_.network().ends(id)) left_nodes_.push_back(node);
    detach(editor_, id);
  }
  store(edit, id.value, values);
  if (rejoined) attach(editor_, id);
  if (has(values, "prefab")) {
    upgrade(editor_, id, edit.component.at("prefab").as_text());
  } else if (rejoined || has(values, "start_direction") || has(values, "end_direction")) {
    relay_blocks(editor_, id);
    for (const NodeId node : editor_.network().ends(id)) editor_.pending.reshaped_nodes.insert(node);
    editor_.pending.unsettled.push_back(InstanceId::of(id));
  }
}

u32 CityEdits::build_bare(const PathEdit& edit) {
  const SceneValue& component = edit.component;
  const auto prefab = [&] { return component.at("prefab").as_text(); };
  const auto place = [&] { return Vec2{component.at("x").as_float(), component.at("z").as_float()}; };
  const auto node = [&](std::string_view end) { return NodeId::of(resolve(Kind::node, component.at(end))); };
  const auto cells = [&](std::string_view side) {
    return static_cast<u8>(component.at(side).as_integer(1, 255));
  };
  switch (edit.sheet->table->kind()) {
    case Kind::tree: return plant(editor_, prefab(), place()).value;
    case Kind::prop: return place_prop(editor_, prefab(), place()).value;
    case Kind::node: {
      const Vec3 position = read_position(component.at("position"));
      const float rise = position.y - ground_height(city_.get<TerrainSection>().points, position.flat());
      return add_node(editor_, position.flat(), prefab(), std::trunc(rise)).value;
    }
    case Kind::segment:
      if (node("start_node") == node("end_node"))
        component.at("end_node").refuse("must differ from start_node");
      return add_segment(editor_, node("start_node"), node("end_node"), prefab()).value;
    case Kind::building:
      return place_building(
                 editor_, prefab(),
                 {read_position(component.at("position")).flat(), 0, cells("width"), cells("length")})
          .value;
    default:
      fail(ErrorCode::invalid,
           "is not in the city, and only trees, props, nodes, segments and buildings can be added");
  }
}

void CityEdits::build(const PathEdit& edit) {
  const u32 slot = built_[edit.path] = build_bare(edit);
  const Table& table = editor_.table(edit.sheet->table->kind());
  // Its links and simulation state are its own, even if the component was copied from another object.
  Values values;
  for (const Field& field : edit.sheet->fields) {
    const SceneValue* value = edit.component.find(field.name());
    if (value == nullptr || (field.column().spec().role != Role::edit && field.name() != "prefab")) continue;
    Cells cells = field.read(*value, Row{}, resolve_);
    require_sound(field, cells, *value);
    const FieldSpec& spec = field.column().spec();
    if (field.column().is_flags()) {
      u64 bits = 0;
      std::memcpy(&bits, cells.bytes.data(), cells.bytes.size());
      bits = (bits & (spec.player_bits | spec.conditional_bits)) |
             table.column(field.index()).number(table.slot_row(slot));
      std::memcpy(cells.bytes.data(), &bits, cells.bytes.size());
    }
    values.emplace_back(&field, std::move(cells));
  }
  store(edit, slot, values);
  if (has(values, "start_direction") || has(values, "end_direction"))
    relay_blocks(editor_, SegmentId::of(slot));
}

void CityEdits::remove(const PathEdit& edit) {
  const Kind kind = edit.sheet->table->kind();
  const size_t slot = *edit.number;
  if (edit.sheet->only_named()) return namings_.push_back({edit.sheet->object(slot), ""});
  if (kind != Kind::none && editor_.freed(kind).contains(slot)) return;
  switch (slot == 0 ? Kind::none : kind) {
    case Kind::tree:
    case Kind::prop: return editor_.destroy(edit.sheet->object(slot));
    case Kind::building: return bulldoze(editor_, BuildingId::of(slot));
    case Kind::line: return remove_line(editor_, LineId::of(slot));
    case Kind::district: return remove_area(editor_, DistrictId::of(slot));
    case Kind::park: return remove_area(editor_, ParkId::of(slot));
    case Kind::segment:
      for (const NodeId node : editor_.network().ends(SegmentId::of(slot))) left_nodes_.push_back(node);
      return remove_segment(editor_, SegmentId::of(slot));
    case Kind::node:
      for (const SegmentId segment : editor_.network().segments_at(NodeId::of(slot))) {
        fail(ErrorCode::invalid, "is missing, but is the \"{}\" of {}",
             editor_.network().ends(segment)[0].value == slot ? "start_node" : "end_node",
             contents_->sheet_of(Kind::segment)->path_of(segment.value));
      }
      return remove_node(editor_, NodeId::of(slot));
    default: fail(ErrorCode::invalid, "is missing, and cannot be removed by itself. Put it back");
  }
}

void CityEdits::remove_lone_nodes() {
  for (const NodeId node : left_nodes_) {
    const Network& network = editor_.network();
    if (network.segments_at(node).empty() && (network.nodes.flags[node] & NodeFlag::untouchable) == 0)
      remove_node(editor_, node);
  }
}

void CityEdits::run(const PathEdit& edit) {
  try {
    if (is_removal(edit)) return remove(edit);
    return edit.number ? change(edit) : build(edit);
  } catch (const Error& error) {
    fail(error.code(), "{}: {}: {}", label_, printable(edit.path), error.what());
  }
}

City CityEdits::apply() && {
  // By path too, so that the order of the document's keys decides no slot.
  std::ranges::sort(waiting_, {}, [](const PathEdit& edit) {
    return std::pair(stage_of(edit), std::string_view(edit.path));
  });
  for (const PathEdit& edit : waiting_) run(edit);
  remove_lone_nodes();
  rename(editor_, namings_);
  editor_.finish();
  return std::move(city_);
}

}  // namespace cityvc
