// Edits as operations. "object" names a thing as the earlier save has it; what arrives is a record of its
// fields, whose own references are in the later save's terms.

#include "base/groups.hpp"
#include "changelog/changelog.hpp"
#include "changelog/ground.hpp"
#include "city/ground.hpp"
#include "city/lines.hpp"
#include "city/paint.hpp"
#include "edit/utilities.hpp"
#include "merge/cost.hpp"
#include "sections/citizens.hpp"
#include "sections/economy.hpp"
#include "sections/resources.hpp"
#include "sections/water_flow.hpp"

namespace cityvc {
namespace changelog {
namespace {

std::string text_of(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::vector<bool> with_linked(const Changes& changes, const std::vector<EditIndex>& selected) {
  std::vector<bool> chosen(changes.edits.size());
  for (const EditIndex index : selected) chosen[index] = true;
  std::set<InstanceId> objects;
  for (const EditIndex index : selected) {
    if (changes.edits[index].action == Action::changed) objects.insert(changes.edits[index].after);
  }
  Groups groups(chosen.size());
  for (const auto& [first, second] : changes.links) groups.join(first, second);
  for (size_t index = 0; index < chosen.size(); ++index) {
    const Edit& edit = changes.edits[index];
    if (edit.accompanies && edit.action == Action::changed && objects.contains(edit.after))
      chosen[index] = true;
  }
  for (const std::vector<u32>& group : groups.all()) {
    if (std::ranges::none_of(group, [&](u32 index) { return chosen[index]; })) continue;
    for (const u32 index : group) chosen[index] = true;
  }
  return chosen;
}

class Writer {
 public:
  explicit Writer(const Changes& changes)
      : changes_(changes), before_(changes.before), after_(changes.after), earlier_(changes.before) {}

  std::string run(const std::vector<EditIndex>& selected) {
    const size_t told = std::ranges::count(changes_.edits, false, &Edit::accompanies);
    const bool is_whole = selected.size() >= told;
    const std::vector<bool> chosen =
        is_whole ? std::vector(changes_.edits.size(), true) : with_linked(changes_, selected);
    for (EditIndex index = 0; index < chosen.size(); ++index) {
      if (chosen[index]) unless_unreadable([&] { write_edit(index); });
    }
    if (is_whole) unless_unreadable([&] { write_growth(); });
    if (has_sites_) unless_unreadable([&] { write_ground(); });
    for (const Changes::Unread& unread : changes_.unread) {
      if (unread.differs) left_out_.insert(fmt::format("the {}, which cannot be read", unread.status.title));
    }
    return fmt::format("  \"city\": {},\n  \"cost\": {},\n  \"left_out\": {},\n  \"changes\": [{}\n  ]",
                       text_of(*before_.city.game().city_id), cost_of(changes_, chosen), text_of(left_out_),
                       lines_);
  }

 private:
  void emit(std::string_view kind, std::string_view action, const Box& area, Json operation) {
    operation["kind"] = kind;
    operation["action"] = action;
    if (!area.empty()) operation["position"] = {{"x", area.centre().x}, {"z", area.centre().z}};
    lines_ += lines_.empty() ? "\n    " : ",\n    ";
    lines_ += text_of(operation);
  }

  /// An edit's data may reach into a section that cannot be decoded. The story is still worth having.
  void unless_unreadable(const std::function<void()>& write) {
    try {
      write();
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unsupported) throw;
      left_out_.insert(fmt::format("what needs a section that cannot be read ({})", error.what()));
    }
  }

  void write_edit(EditIndex index) {
    const Edit& edit = changes_.edits[index];
    const bool is_road = edit.subject == Subject::network && edit.before;
    if (is_road && changes_.roads.at(SegmentId::of(edit.before.slot())).edit != index) return;
    if (edit.subject == Subject::network ||
        (edit.subject == Subject::building && edit.action != Action::changed))
      add_site(edit.area);
    Json operation = is_road ? road(edit) : operation_for(edit);
    if (operation.is_null()) {
      left_out_.insert(fmt::format("{} ({}): {}", subject_name(edit.subject), edit.what, edit.now));
      return;
    }
    emit(subject_name(edit.subject), action_name(edit.action), edit.area, std::move(operation));
  }

  void add_site(const Box& area) {
    sites_.insert(area.grown(2 * pipe_reach), true);
    has_sites_ = true;
  }

  Json earlier(InstanceId object) const { return reference_json(Reference::to(before_, object)); }
  Json later(InstanceId object) const { return reference_json(Reference::to(after_, object)); }

  Json operation_for(const Edit& edit) {
    switch (edit.subject) {
      case Subject::zoning: return zoning(edit);
      case Subject::terrain:
      case Subject::resource: return grid(edit);
      case Subject::name: return name(edit);
      case Subject::loan:
        return {{"op", "loan"},
                {"row", edit.field->after.value - 1},
                {"fields", fields_json(after_.city.get<EconomySection>().loans, edit.field->after)}};
      case Subject::tile: return {{"op", "tile"}};
      case Subject::mod:
      case Subject::asset: return listing(edit);
      case Subject::mod_data: return mod_data(edit);
      default: break;
    }
    if (edit.patch != nullptr)
      return (edit.after ? edit.after : edit.before).kind() == Kind::park ? paint<ParkId>(edit)
                                                                          : paint<DistrictId>(edit);
    if (edit.field != nullptr) return setting(edit);
    if (edit.action != Action::changed) return replacement(edit.before, edit.after);
    if (!edit.before) return {};
    return {{"op", "switch"},
            {"object", earlier(edit.before)},
            {"what", edit.what},
            {"was", edit.was},
            {"now", edit.now}};
  }

  Json replacement(InstanceId was, InstanceId now) {
    Json operation{{"op", "object"}};
    if (was) operation["object"] = earlier(was);
    if (now) {
      operation["now"] = whole_record(now);
      operation["now"]["reference"] = later(now);
      // Twins are allowed, so a repeat is known by there being more of them than there were.
      if (const size_t twins = earlier_.all(Reference::to(after_, now)).size(); twins > 0)
        operation["twins"] = twins;
    }
    if ((now ? now : was).kind() == Kind::building)
      add_parts(operation, now ? after_ : before_, now ? now : was);
    return operation;
  }

  /// The chain of a building's parts as it ends up, from the main one.
  void add_parts(Json& operation, const Survey& survey, InstanceId building) {
    const InstanceId parent = survey.roles().parent(BuildingId::of(building.slot()));
    InstanceId main = parent.kind() == Kind::building ? parent : building;
    if (&survey == &before_) main = changes_.after_of(main);
    const Buildings& all = after_.roles().buildings;
    const std::vector<BuildingId> chain = follow_chain(all, all.sub_building, BuildingId::of(main.slot()));
    if (chain.size() < 2 && parent.kind() != Kind::building) return;
    for (const BuildingId part : chain) operation["parts"].push_back(later(InstanceId::of(part)));
  }

  Json record(InstanceId object) const {
    const Table& table = *after_.city.table_of(object.kind());
    Json result{{"fields", fields_json(table, table.slot_row(object.slot()))}};
    if (const std::string_view text = after_.names().of(object); !text.empty()) result["name"] = text;
    return result;
  }

  Json whole_record(InstanceId object) {
    switch (object.kind()) {
      case Kind::node: return node(NodeId::of(object.slot()));
      case Kind::segment: return segment(SegmentId::of(object.slot()));
      case Kind::building: return building(BuildingId::of(object.slot()));
      case Kind::line: return line(LineId::of(object.slot()));
      default: return record(object);
    }
  }

  Json node(NodeId id, bool is_stop = false) {
    const Network& network = after_.network();
    const InstanceId object = InstanceId::of(id);
    Json result = record(object);
    result["reference"] = later(object);
    result["arms"] = network.segments_at(id).size();
    if (const InstanceId was = is_stop ? InstanceId{} : changes_.before_of(object))
      result["was"] = earlier(was);
    const BuildingId pillar = network.nodes.building[id];
    if (pillar && after_.roles().parent(pillar) == object) {
      result["pillar"] = bare_building(pillar);
      result["pillar"]["reference"] = later(InstanceId::of(pillar));
    }
    const LaneId lane = network.nodes.lane[id];
    if (const auto owner = lane ? after_.lane_owners()[lane] : LaneOwners::Owner{}; owner.segment) {
      result["stands_on"] = {{"segment", later(InstanceId::of(owner.segment))},
                             {"lane", owner.index},
                             {"lane_flags", network.lanes.flags[lane]},
                             {"segment_flags", network.segments.flags[owner.segment]}};
    }
    return result;
  }

  Json bare_segment(SegmentId id) const {
    const Network& network = after_.network();
    Json result = record(InstanceId::of(id));
    for (const LaneId lane : network.lanes_of(id))
      result["lanes"].push_back(fields_json(network.lanes, network.lanes.row(lane)));
    if (network.segments.blocks[id] == std::array<ZoneBlockId, 4>{}) return result;
    const ZoneBlocks& blocks = after_.city.get<ZoneSection>().blocks;
    for (const ZoneBlockId block : network.segments.blocks[id])
      result["blocks"].push_back(block && blocks.contains(block) ? fields_json(blocks, blocks.row(block))
                                                                 : Json());
    return result;
  }

  Json segment(SegmentId id) {
    Json result = bare_segment(id);
    result["start"] = node(after_.network().segments.start_node[id]);
    result["end"] = node(after_.network().segments.end_node[id]);
    return result;
  }

  Json road(const Edit& edit) {
    const auto id = SegmentId::of(edit.before.slot());
    const Road& fate = changes_.roads.at(id);
    add_site(before_.bounds(edit.before));
    Json operation{{"op", "road"},
                   {"object", earlier(edit.before)},
                   {"was", style_json(before_, id)},
                   {"whole", fate.is_whole()},
                   {"pieces", Json::array()}};
    for (const Road::Piece& piece : fate.pieces) operation["pieces"].push_back(segment(piece.segment));
    for (const NodeId end : before_.network().ends(id)) {
      const NodeId kept = changes_.matching(Kind::node).after_of(end);
      if (kept && !fate.is_whole()) operation["ends"].push_back(node(kept));
    }
    return operation;
  }

  Json bare_building(BuildingId id) const {
    const Buildings& all = after_.roles().buildings;
    Json result = record(InstanceId::of(id));
    if (all.citizen_units[id]) {
      const CitizenUnits& units = after_.city.get<CitizenSection>().units;
      for (const CitizenUnitId unit : follow_chain(units, units.next, all.citizen_units[id]))
        result["units"].push_back(fields_json(units, units.row(unit)));
    }
    if (const WaterSourceId source = all.water_source[id]) {
      const WaterSources& sources = after_.city.get<WaterFlowSection>().sources;
      result["water_source"] = fields_json(sources, sources.row(source));
    }
    add_vehicles(result, InstanceId::of(id));
    return result;
  }

  void add_vehicles(Json& result, InstanceId owner) const {
    for (size_t i = 0; i < (owner.kind() == Kind::line ? 1 : 2); ++i) {
      if (const std::string model = after_.vehicle_choice(owner, i == 1); !model.empty())
        result[vehicle_choice_settings.at(i)] = model;
    }
  }

  Json building(BuildingId id) {
    const Buildings& all = after_.roles().buildings;
    Json result = bare_building(id);
    if (const SegmentId access = all.access_segment[id]; access && after_.network().segments.contains(access))
      result["access"] = later(InstanceId::of(access));
    if (!all.net_node[id]) return result;
    for (const NodeId own : after_.network().node_chain(all.net_node[id]))
      result["nodes"].push_back(node(own));
    return result;
  }

  Json route(PathId first) const {
    const Paths& paths = after_.city.get<PathSection>().units;
    Json units = Json::array();
    for (const PathId unit : follow_chain(paths, paths.next, first)) {
      Json roads = Json::array();
      for (const SegmentId along : paths.segments[unit]) {
        if (along && !after_.network().segments.contains(along)) return Json::array();
        if (along) roads.push_back(later(InstanceId::of(along)));
      }
      units.push_back({{"fields", fields_json(paths, paths.row(unit))}, {"segments", std::move(roads)}});
    }
    return units;
  }

  Json line(LineId id) {
    const Lines& lines = after_.city.get<TransitSection>().lines;
    Json result = record(InstanceId::of(id));
    add_vehicles(result, InstanceId::of(id));
    if (lines.building[id]) result["shelter"] = later(InstanceId::of(lines.building[id]));
    for (const Stop stop : stops_of(after_.network(), lines.first_stop[id])) {
      Json& item = result["stops"].emplace_back(node(stop.node, true));
      if (!stop.link) continue;
      item["link"] = bare_segment(stop.link);
      if (const PathId path = after_.network().segments.path[stop.link]) item["route"] = route(path);
    }
    return result;
  }

  Json setting(const Edit& edit) const {
    const FieldPlace& field = *edit.field;
    const Table& table = *after_.city.get(field.section).tables()[field.table];
    const ColumnBase& was = before_.city.get(field.section).tables()[field.table]->column(field.column);
    if (was.shape().refers_to != Kind::none) return {};
    Json operation{{"op", "setting"},
                   {"what", edit.what},
                   {"section", field.section},
                   {"table", table.name()},
                   {"field", was.name()},
                   {"was", setting_json(was, field.before, field.mask)},
                   {"now", setting_json(table.column(field.column), field.after, field.mask)}};
    if (field.mask != ~u64{0}) operation["mask"] = std::to_string(field.mask);
    if (edit.subject == Subject::budget) {
      operation["budget"] = budget_name(after_.city.format(), field.after.value - 1);
    } else if (table.kind() == Kind::none) {
      operation["row"] = field.after.value - 1;
    } else if (edit.before.slot() != 0) {
      operation["object"] = earlier(edit.before);
    }
    return operation;
  }

  Json name(const Edit& edit) const {
    Json operation{{"op", "name"}, {"was", edit.was}, {"now", edit.now}};
    if (!edit.before) return operation;
    if (Reference::to(before_, edit.before).kind == Kind::none) return {};
    operation["object"] = earlier(edit.before);
    if (edit.after.kind() == Kind::segment) operation["piece"] = later(edit.after);
    return operation;
  }

  static Json zoning(const Edit& edit) {
    Json cells = Json::array();
    for (const ZonedCell& cell : edit.patch->zoned)
      cells.push_back({cell.position.x, cell.position.z, static_cast<u8>(cell.was)});
    return {{"op", "zoning"},
            {"zone", static_cast<u8>(edit.patch->zoned.front().now)},
            {"cells", std::move(cells)}};
  }

  Json grid(const Edit& edit) const {
    const auto column_in = [&](const City& city) -> const ColumnBase& {
      if (edit.subject == Subject::terrain) return city.get<TerrainSection>().points.height;
      const std::vector<const ColumnBase*> columns = city.get<ResourceSection>().cells.columns();
      return **std::ranges::find(columns, edit.what, &ColumnBase::name);
    };
    const ColumnBase& column = column_in(after_.city);
    std::vector<u32> values;
    for (const u32 cell : edit.patch->cells) values.push_back(static_cast<u32>(column.number(Row{cell + 1})));
    return {{"op", "grid"},
            {"field", column.name()},
            {"cells", runs_json(edit.patch->cells)},
            {"was", cells_digest(column_in(before_.city), edit.patch->cells)},
            {"values", values}};
  }

  template <class AreaId>
  Json paint(const Edit& edit) const {
    const auto& section = after_.city.get<DistrictSection>();
    const Paint<AreaId> painted(section);
    std::vector<AreaId> areas{AreaId{}};
    Json references = Json::array();
    std::vector<u32> values;
    std::array<u32, 8> previous{};
    for (const u32 cell : edit.patch->cells) {
      const PaintCell<AreaId> now = painted.at(cell);
      std::array<u32, 8> shares{};
      for (size_t i = 0; i < now.areas.size(); ++i) {
        const AreaId area = now.areas.at(i);
        if (now.strengths.at(i) == 0 || (area && !after_.city.table_of(AreaId::kind)->slot_row(area.value)))
          continue;
        shares.at(2 * i) = static_cast<u32>(std::ranges::find(areas, area) - areas.begin());
        shares.at(2 * i + 1) = now.strengths.at(i);
        if (shares.at(2 * i) < areas.size()) continue;
        areas.push_back(area);
        references.push_back(later(InstanceId::of(area)));
      }
      if (std::exchange(previous, shares) != shares || values.empty()) {
        values.insert(values.end(), shares.begin(), shares.end());
        values.push_back(0);
      }
      ++values.back();
    }
    return {{"op", "paint"},
            {"grid", kind_name(AreaId::kind)},
            {"areas", std::move(references)},
            {"cells", runs_json(edit.patch->cells)},
            {"was", paint_digest(before_, AreaId::kind, edit.patch->cells)},
            {"values", values}};
  }

  Json listing(const Edit& edit) const {
    Json operation{{"op", "listing"}, {"name", edit.what}};
    for (const ModInfo& item : edit.subject == Subject::mod ? mods_ : assets_) {
      if (item.name == edit.what && item.workshop_id != ModInfo::no_workshop_id)
        operation["workshop_id"] = std::to_string(item.workshop_id);
    }
    return operation;
  }

  Json mod_data(const Edit& edit) const {
    const bool is_side_table = !City::side_table_owner(edit.what).empty();
    if (is_side_table)
      return edit.action == Action::added ? Json{{"op", "side_table"}, {"key", edit.what}} : Json();
    Json operation{
        {"op", "mod_data"}, {"key", edit.what}, {"was", blob_digest(before_.city.find_mod_data(edit.what))}};
    const ModData* data = after_.city.find_mod_data(edit.what);
    if (data == nullptr) return operation;
    operation["bytes"] = data->bytes ? base64_json(data->bytes->view()) : Json();
    if (after_.city.find<NetSection>() != nullptr)
      operation["numbering"] = std::to_string(numbering_of(after_.city));
    return operation;
  }

  void write_ground() {
    if (Json ground = ground_json(changes_, sites_, earlier_); ground.size() > 1)
      emit("derived", "changed", {}, std::move(ground));
  }

  void write_growth() {
    for (const BuildingId id : changes_.withered) {
      emit("growth", "removed", before_.bounds(InstanceId::of(id)), replacement(InstanceId::of(id), {}));
    }
    for (const BuildingId id : changes_.grown) {
      add_site(after_.bounds(InstanceId::of(id)));
      emit("growth", "added", after_.bounds(InstanceId::of(id)), replacement({}, InstanceId::of(id)));
    }
  }

  const Changes& changes_;
  const Survey& before_;
  const Survey& after_;
  const std::vector<ModInfo> mods_ = after_.city.metadata().list("mods");
  const std::vector<ModInfo> assets_ = after_.city.metadata().list("assets");
  Finder earlier_;
  SpatialIndex<bool> sites_;
  bool has_sites_ = false;
  std::set<std::string> left_out_;
  std::string lines_;
};

}  // namespace
}  // namespace changelog

std::string change_log_members(const Changes& changes, const std::vector<EditIndex>& selected) {
  return changelog::Writer(changes).run(selected);
}

std::string change_log(const Changes& changes) {
  return fmt::format("{{\n  \"schema\": \"cityvc.diff/1\",\n{}\n}}\n",
                     change_log_members(changes, select_edits(changes, {})));
}

}  // namespace cityvc
