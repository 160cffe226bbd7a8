// Networks, buildings, scenery, lines and districts in a sketch.

#include "base/text.hpp"
#include "changelog/sketch.hpp"
#include "city/lines.hpp"
#include "edit/districts.hpp"
#include "edit/lines.hpp"
#include "edit/networks.hpp"
#include "edit/zoning.hpp"
#include "sections/citizens.hpp"
#include "sections/water_flow.hpp"

namespace cityvc::changelog {
namespace {

constexpr size_t longest_chain = 32768;

std::string title_of(const Reference& reference) {
  return reference.prefab.empty()
             ? std::string(kind_name(reference.kind))
             : fmt::format("{} \"{}\"", kind_name(reference.kind), printable(reference.prefab));
}

template <class Id>
Id as(InstanceId object, const Input& where) {
  if (object && object.kind() != Id::kind)
    where.malformed(fmt::format("must refer to a {}", kind_name(Id::kind)));
  return Id::of(object.slot());
}

}  // namespace

Sketch::Sketch(const City& onto) : before_(onto), city_(onto) {}

InstanceId Sketch::held(const Input& reference) {
  const std::vector<InstanceId> found = earlier_.all(reference.reference());
  if (found.empty()) throw Misfit{fmt::format("there is no such {} here", title_of(reference.reference()))};
  return found.front();
}

InstanceId Sketch::claim(const Input& reference) {
  for (const InstanceId object : earlier_.all(reference.reference())) {
    if (claimed_.insert(object).second) return object;
  }
  throw Misfit{fmt::format("there is no such {} here", title_of(reference.reference()))};
}

InstanceId Sketch::drawn(const Input& reference) {
  const std::vector<InstanceId> found = later_.value().all(reference.reference());
  if (found.empty())
    throw Misfit{fmt::format("it needs a {} that is not there", title_of(reference.reference()))};
  return found.back();
}

u32 Sketch::create(Kind kind, const Input& fields) {
  const u32 slot = editor_.create(kind);
  fields.read_fields(editor_.table(kind), editor_.table(kind).slot_row(slot));
  return slot;
}

u32 Sketch::create_named(Kind kind, const Input& record) {
  const InstanceId object = InstanceId::of(kind, create(kind, record["fields"]));
  if (record.has("name") || !before_.names().of(object).empty())
    namings_.push_back({object, std::string(record.has("name") ? record["name"].text() : "")});
  return object.slot();
}

void Sketch::set_pillar(NodeId node, const Input& record) {
  const BuildingId old = editor_.net().nodes.building[node];
  if (old) {
    if (before_.roles().parent(old) != InstanceId::of(node)) return;
    if (record.has("pillar") &&
        std::ranges::count(earlier_.all(record["pillar"]["reference"].reference()), InstanceId::of(old)) > 0)
      return;
    editor_.destroy(old);
  }
  const BuildingId pillar = record.has("pillar") ? draw_building(record["pillar"]) : BuildingId{};
  editor_.net().nodes.building.at(node) = pillar;
}

NodeId Sketch::create_node(const Input& record) {
  const auto node = NodeId::of(create_named(Kind::node, record));
  set_pillar(node, record);
  if (!record.has("stands_on")) return node;
  deferred.emplace_back([this, node, place = record["stands_on"]] {
    const auto segment = as<SegmentId>(drawn(place["segment"]), place);
    const std::vector<LaneId> lanes = editor_.network().lanes_of(segment);
    if (place["lane"].whole() >= lanes.size()) throw Misfit{"the road under one of its stops lacks its lane"};
    const LaneId lane = lanes[place["lane"].whole()];
    NetSection& net = editor_.net();
    net.nodes.lane.at(node) = lane;
    net.lanes.flags.at(lane) = static_cast<u16>(place["lane_flags"].whole(0xFFFF) | created_flag);
    net.segments.flags.at(segment) |= static_cast<u32>(place["segment_flags"].whole()) &
                                      (SegmentFlag::stop_left | SegmentFlag::stop_right |
                                       SegmentFlag::stop_left2 | SegmentFlag::stop_right2);
  });
  return node;
}

NodeId Sketch::need_node(const Input& record) {
  if (!record.has("was")) {
    const Reference place = record["reference"].reference();
    NodeId& node = new_nodes_[{place.at, place.mark}];
    if (node) return node;
    // An earlier log, of other edits of the same session, may have brought it.
    const std::vector<InstanceId> present = earlier_.all(place);
    node = present.empty() ? create_node(record) : as<NodeId>(present.front(), record);
    arms_[node] = record["arms"].whole();
    return node;
  }
  const auto node = as<NodeId>(held(record["was"]), record);
  Nodes& nodes = editor_.net().nodes;
  if (!nodes.contains(node)) throw Misfit{"the log also removes a node that it needs"};
  if (!arms_.emplace(node, record["arms"].whole()).second) return node;
  // Its place and traffic lights have operations of their own.
  const Nodes& old = before_.network().nodes;
  const Vec3 position = nodes.position[node];
  record["fields"].read_fields(nodes, nodes.row(node));
  nodes.position.at(node) = position;
  nodes.build_index.at(node) = old.build_index[node];
  nodes.flags.copy_edit(nodes.row(node), old.flags, old.row(node));
  set_pillar(node, record);
  return node;
}

SegmentId Sketch::draw_segment(const Input& record, NodeId start, NodeId end, SegmentId kept) {
  const auto id = kept ? kept : SegmentId::of(create_named(Kind::segment, record));
  NetSection& net = editor_.net();
  if (kept) {
    record["fields"].read_fields(net.segments, net.segments.row(id));
    net.segments.build_index.at(id) = before_.network().segments.build_index[id];
    net.segments.name_seed.at(id) = before_.network().segments.name_seed[id];
  }
  if (start == end) record.malformed("must join two nodes");
  for (const NodeId node : {start, end}) {
    if (editor_.network().segments_at(node).size() == std::tuple_size_v<NodeSegments>)
      throw Misfit{"its junction would have a ninth segment"};
  }
  net.segments.start_node.at(id) = start;
  net.segments.end_node.at(id) = end;
  attach(editor_, id);
  LaneId previous;
  for (const Input& fields : record.items_of("lanes", 255)) {
    const auto lane = LaneId::of(create(Kind::lane, fields));
    (previous ? net.lanes.next.at(previous) : net.segments.first_lane.at(id)) = lane;
    previous = lane;
  }
  const std::vector<Input> blocks = record.items_of("blocks", 4);
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (!blocks[i].json().is_null())
      net.segments.blocks.at(id).at(i) = ZoneBlockId::of(create(Kind::zone_block, blocks[i]));
  }
  return id;
}

void Sketch::choose_vehicle(InstanceId owner, std::string_view setting, std::string_view model) {
  // An old entry stays in the list without its owner, since others may share its text.
  const auto choose = [&]<class OwnerId>(VehicleChoices<OwnerId>& choices) {
    std::ranges::replace(choices.owner.all(), OwnerId::of(owner.slot()), OwnerId{});
    if (model.empty()) return;
    const size_t index = choices.append();
    choices.owner.at(index) = OwnerId::of(owner.slot());
    choices.new_name.set(index, model);
  };
  if (owner.kind() == Kind::line) return choose(editor_.edit<TransitSection>().vehicle_choices);
  auto& section = editor_.edit<BuildingSection>();
  choose(setting == vehicle_choice_settings[0] ? section.vehicle_choices : section.second_vehicle_choices);
}

void Sketch::choose_vehicles(InstanceId owner, const Input& record) {
  for (const std::string_view setting : vehicle_choice_settings) {
    if (record.has(setting)) choose_vehicle(owner, setting, record[setting].text());
  }
}

BuildingId Sketch::draw_building(const Input& record, BuildingId kept) {
  auto& buildings = static_cast<Buildings&>(editor_.table(Kind::building));
  const auto id = kept ? kept : BuildingId::of(create_named(Kind::building, record));
  if (kept) {
    // Only its place changes; its settings have operations of their own.
    const Buildings& old = before_.roles().buildings;
    record["fields"].read_fields(buildings, buildings.row(id));
    const u32 height = buildings.flags[id] & BuildingFlag::fixed_height;
    buildings.flags.at(id) = (old.flags[id] & ~BuildingFlag::fixed_height) | height;
    for (ColumnBase* column : std::array<ColumnBase*, 4>{&buildings.build_index, &buildings.production_rate,
                                                         &buildings.race_team, &buildings.prefab}) {
      const std::vector<const ColumnBase*> all = old.columns();
      column->copy_value(buildings.row(id), **std::ranges::find(all, column->name(), &ColumnBase::name),
                         old.row(id));
    }
  } else {
    CitizenUnitId previous;
    for (const Input& fields : record.items_of("units", longest_chain)) {
      const auto unit = CitizenUnitId::of(create(Kind::citizen_unit, fields));
      auto& units = static_cast<CitizenUnits&>(editor_.table(Kind::citizen_unit));
      (previous ? units.next.at(previous) : buildings.citizen_units.at(id)) = unit;
      previous = unit;
    }
    choose_vehicles(InstanceId::of(id), record);
  }
  if (record.has("water_source")) {
    WaterSources& sources = editor_.edit<WaterFlowSection>().sources;
    const size_t index = sources.append();
    record["water_source"].read_fields(sources, sources.list_row(index));
    buildings.water_source.at(id) = WaterSourceId::of(index + 1);
  }
  return id;
}

void Sketch::draw_route(const Input& stop, SegmentId link) {
  PathId previous;
  for (const Input& item : stop.items_of("route", longest_chain)) {
    const auto unit = PathId::of(create(Kind::path, item["fields"]));
    auto& paths = static_cast<Paths&>(editor_.table(Kind::path));
    (previous ? paths.next.at(previous) : editor_.net().segments.path.at(link)) = unit;
    previous = unit;
    std::ranges::transform(item["segments"].items(Paths::most_positions), paths.segments.at(unit).begin(),
                           [&](const Input& road) { return as<SegmentId>(drawn(road), road); });
  }
}

void Sketch::draw_line(const Input& record, LineId kept) {
  const auto id = kept ? kept : LineId::of(create_named(Kind::line, record));
  auto& lines = static_cast<Lines&>(editor_.table(Kind::line));
  if (kept) {
    constexpr u32 state = LineFlag::complete | LineFlag::complete_set;
    lines.flags.at(id) =
        (lines.flags[id] & ~state) | (static_cast<u32>(record["fields"]["flags"].whole()) & state);
  } else {
    choose_vehicles(InstanceId::of(id), record);
  }
  const std::vector<Input> stops = record.items_of("stops", longest_chain);
  std::vector<NodeId> nodes(stops.size());
  std::ranges::transform(stops, nodes.begin(), [&](const Input& stop) { return create_node(stop); });
  lines.first_stop.at(id) = nodes.empty() ? NodeId{} : nodes.front();
  for (size_t i = 0; i < stops.size(); ++i) {
    if (!stops[i].has("link")) continue;
    const SegmentId link = draw_segment(stops[i]["link"], nodes[i], nodes[(i + 1) % nodes.size()]);
    deferred.emplace_back([this, stop = stops[i], link] { draw_route(stop, link); });
  }
  for (const NodeId node : nodes) editor_.pending.reshaped_nodes.erase(node);
  if (!record.has("shelter")) return;
  deferred.emplace_back([this, &lines, id, shelter = record["shelter"]] {
    lines.building.at(id) = as<BuildingId>(drawn(shelter), shelter);
  });
}

void Sketch::clear_object(const Input& operation) {
  const bool stays = operation.has("now");
  if (stays && earlier_.all(operation["now"]["reference"].reference()).size() >
                   (operation.has("twins") ? operation["twins"].whole() : 0))
    throw Misfit{fmt::format("the {} is already there", title_of(operation["now"]["reference"].reference()))};
  if (!operation.has("object")) return;
  const InstanceId object = objects_[&operation.json()] = claim(operation["object"]);
  switch (object.kind()) {
    case Kind::tree:
    case Kind::prop: return editor_.destroy(object);
    case Kind::line: remove_stops(editor_, LineId::of(object.slot())); break;
    case Kind::node:
      if (!stays) editor_.pending.reshaped_nodes.insert(NodeId::of(object.slot()));
      return;
    case Kind::building:
      if (operation["kind"].text() == "growth" && !before_.grew(BuildingId::of(object.slot()))) return;
      for (const NodeId node :
           before_.network().node_chain(before_.roles().buildings.net_node[BuildingId::of(object.slot())])) {
        if (!editor_.net().nodes.contains(node)) continue;
        editor_.net().nodes.next_building_node.at(node) = {};
        editor_.net().nodes.flags.at(node) &= ~NodeFlag::untouchable;
      }
      break;
    case Kind::district:
    case Kind::park:
      if (!stays) break;
      [[fallthrough]];
    default: operation["object"].malformed("is not of a kind that this operation takes");
  }
  if (!stays) editor_.destroy(object);
}

void Sketch::clear(const Input& operation) {
  const std::string_view op = operation["op"].text();
  if (op == "object") clear_object(operation);
  if (op != "road") return;
  const auto id = as<SegmentId>(objects_[&operation.json()] = claim(operation["object"]), operation);
  if (style_json(before_, id) != operation["was"].json())
    throw Misfit{"its direction, stop signs, trees or fences are already different"};
  if (operation["whole"].json() != true) return remove_segment(editor_, id);
  detach(editor_, id);
  remove_lanes(editor_, id);
  remove_blocks(editor_, id);
}

void Sketch::build_object(const Input& operation) {
  const Input record = operation["now"];
  const Kind kind = record["reference"].reference().kind;
  const InstanceId kept = objects_[&operation.json()];
  if (kept && kept.kind() != kind) record.malformed("must be of the same kind as the object");
  if (kind == Kind::node) {
    const NodeId node = need_node(record);
    Nodes& nodes = editor_.net().nodes;
    if (record["fields"].has("position"))
      record["fields"]["position"].read_value(nodes.position, nodes.row(node));
  } else if (kind == Kind::segment) {
    const NodeId start = need_node(record["start"]);
    draw_segment(record, start, need_node(record["end"]));
  } else if (kind == Kind::line) {
    draw_line(record, LineId::of(kept.slot()));
  } else if (kind == Kind::building) {
    const BuildingId id = draw_building(record, BuildingId::of(kept.slot()));
    auto& buildings = static_cast<Buildings&>(editor_.table(Kind::building));
    buildings.net_node.at(id) = {};
    NodeId previous;
    for (const Input& own : record.items_of("nodes", longest_chain)) {
      const NodeId node = need_node(own);
      (previous ? editor_.net().nodes.next_building_node.at(previous) : buildings.net_node.at(id)) = node;
      previous = node;
    }
    if (!record.has("access")) return;
    deferred.emplace_back([this, &buildings, id, access = record["access"]] {
      // The game finds another if it is gone.
      for (const InstanceId road : later_.value().all(access.reference()))
        buildings.access_segment.at(id) = as<SegmentId>(road, access);
    });
  } else {
    create_named(kind, record);
  }
}

void Sketch::build(const Input& operation) {
  const std::string_view op = operation["op"].text();
  if (op == "object" && operation.has("now")) build_object(operation);
  if (op == "object" && operation.has("parts")) {
    deferred.emplace_back([this, parts = operation["parts"].items(longest_chain)] {
      auto& buildings = static_cast<Buildings&>(editor_.table(Kind::building));
      BuildingId next;
      for (size_t i = parts.size(); i-- > 0;) {
        const auto part = as<BuildingId>(drawn(parts[i]), parts[i]);
        buildings.sub_building.at(part) = std::exchange(next, part);
      }
    });
  }
  if (op != "road") return;
  const bool is_whole = operation["whole"].json() == true;
  const InstanceId old = objects_[&operation.json()];
  const std::vector<Input> pieces = operation["pieces"].items(is_whole ? 1 : longest_chain);
  if (is_whole && pieces.empty()) operation["pieces"].malformed("must hold the road");
  for (const Input& end : operation.items_of("ends", 2)) need_node(end);
  for (const Input& piece : pieces) {
    const NodeId start = need_node(piece["start"]);
    const SegmentId id =
        draw_segment(piece, start, need_node(piece["end"]), SegmentId::of(is_whole ? old.slot() : 0));
    // Renaming is an operation of its own.
    namings_.push_back({InstanceId::of(id), std::string(before_.names().of(old))});
  }
}

void Sketch::join() {
  for (const NodeId node : std::exchange(editor_.pending.reshaped_nodes, {})) {
    if (!editor_.net().nodes.contains(node)) continue;
    const size_t arms = editor_.network().segments_at(node).size();
    const auto known = arms_.find(node);
    if (known == arms_.end() && arms == 0) {
      remove_node(editor_, node);
    } else if (known == arms_.end() || known->second != arms) {
      reshape_node(editor_, node);
    }
  }
  // A copy would share the sections that the editor holds, so the survey gets its own.
  City built = city_;
  for (const std::string_view tag : Changes::sections()) {
    if (built.find(tag) != nullptr && !built.same_bytes_as(before_.city, tag)) built.edit(tag);
  }
  later_.emplace(after_.emplace(std::move(built)));
}

}  // namespace cityvc::changelog
