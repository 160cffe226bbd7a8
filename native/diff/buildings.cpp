#include "diff/identity.hpp"
#include "diff/parts.hpp"

namespace cityvc {
namespace {

bool same_spot(const Buildings& before, BuildingId id, const Buildings& after, BuildingId same) {
  return before.position[id].flat() == after.position[same].flat() && before.angle[id] == after.angle[same];
}

/// The game's own relocation keeps the slot and the occupants; Move It keeps the stamp too.
bool was_moved(const Changes& changes, BuildingId id) {
  const Buildings& before = changes.before.roles().buildings;
  const Buildings& after = changes.after.roles().buildings;
  if (!after.contains(id) || before.prefab[id] != after.prefab[id]) return false;
  const bool same_stamp = before.build_index[id] == after.build_index[id];
  if (changes.before.roles().info(id).placement == Placement::placed) {
    return same_stamp || (before.citizen_units[id] && before.citizen_units[id] == after.citizen_units[id]);
  }
  // Houses that grew in two players' games can share slot, stamp and prefab, so a moved one must stay near.
  constexpr float reach = 64;
  return same_stamp && (!changes.before.grew(id) ||
                        distance(before.position[id].flat(), after.position[id].flat()) <= reach);
}

void match_buildings(Changes& changes) {
  const Buildings& before = changes.before.roles().buildings;
  const Buildings& after = changes.after.roles().buildings;
  Matching& matching = changes.start_matching(Kind::building);
  const auto same_lot = [&](u32 slot) {
    return same_spot(before, BuildingId::of(slot), after, BuildingId::of(slot));
  };
  matching.start([&](u32 slot) {
    const auto id = BuildingId::of(slot);
    return same_lot(slot) && (before.prefab[id] == after.prefab[id] ||
                              (before.build_index[id] == after.build_index[id] &&
                               changes.before.roles().info(id).placement != Placement::placed));
  });
  matching.match_keys([&](u32 slot) { return building_key(before, BuildingId::of(slot)); },
                      [&](u32 slot) { return building_key(after, BuildingId::of(slot)); });
  // One that levelled up after a merge renumbered it.
  const auto lot_key = [](const Survey& survey, u32 slot) -> u64 {
    const Buildings& all = survey.roles().buildings;
    const auto id = BuildingId::of(slot);
    if (survey.roles().info(id).placement != Placement::zoned) return 0;
    return Key::of(all.position[id].flat(), all.angle[id], survey.roles().info(id).sub_service);
  };
  matching.match_keys([&](u32 slot) { return lot_key(changes.before, slot); },
                      [&](u32 slot) { return lot_key(changes.after, slot); });
  matching.match_proposed([&](u32 slot) { return was_moved(changes, BuildingId::of(slot)) ? slot : 0; });
}

/// Pillars, poles and outside connections are part of their node's state, and have no edits of their own.
bool belongs_to_node(const Survey& survey, BuildingId id) {
  return survey.roles().parent(id).kind() == Kind::node ||
         (survey.city.find<NetSection>() == nullptr && survey.roles().info(id).placement == Placement::part);
}

void compare_switches(Changes& changes, Edit edit) {
  const Buildings& before = changes.before.roles().buildings;
  const Buildings& after = changes.after.roles().buildings;
  const auto id = BuildingId::of(edit.before.slot());
  const auto same = BuildingId::of(edit.after.slot());
  const bool switched = (before.production_rate[id] == 0) != (after.production_rate[same] == 0);
  // The game ends an emptying by itself, so only its start is the player's.
  const bool emptying = (~before.flags[id] & after.flags[same] & BuildingFlag::downgrading) != 0;
  if ((!switched && !emptying) || changes.after.roles().info(same).placement == Placement::zoned ||
      changes.after.grew(same))
    return;
  edit.action = Action::changed;
  edit.accompanies = static_cast<bool>(changes.after.roles().parent(same));
  const auto add = [&](std::string_view what, bool on) {
    std::tie(edit.what, edit.was, edit.now) = std::tuple(what, on ? "off" : "on", on ? "on" : "off");
    changes.add(edit);
  };
  if (switched) add(building_power_switch, after.production_rate[same] != 0);
  if (emptying) add(building_emptying_switch, true);
}

void compare_kept(Changes& changes, const FieldComparer& fields, BuildingId id, BuildingId same) {
  const Buildings& before = changes.before.roles().buildings;
  const Buildings& after = changes.after.roles().buildings;
  if (belongs_to_node(changes.after, same)) return;
  Edit edit{.subject = Subject::building, .before = InstanceId::of(id), .after = InstanceId::of(same)};
  fields.compare(before.row(id), after.row(same), edit);
  compare_switches(changes, edit);
  if (after.level[same] > before.level[id] || before.prefab[id] != after.prefab[same])
    ++changes.growth.levelled_up;
  const bool lifted = (after.flags[same] & BuildingFlag::fixed_height) != 0 &&
                      std::abs(after.position[same].y - before.position[id].y) > 0.01F;
  if (same_spot(before, id, after, same) && !lifted) return;
  edit.action = Action::moved;
  edit.what = after.prefab[same];
  changes.add(edit);
}

InstanceId main_building_of(const Survey& survey, InstanceId object) {
  InstanceId owner;
  if (object.kind() == Kind::segment) owner = survey.owner(SegmentId::of(object.slot()));
  if (object.kind() == Kind::node) owner = survey.owner(NodeId::of(object.slot()));
  if (object.kind() == Kind::building) owner = object;
  if (owner.kind() != Kind::building) return {};
  const InstanceId parent = survey.roles().parent(BuildingId::of(owner.slot()));
  if (parent.kind() == Kind::building) owner = parent;
  return owner == object ? InstanceId{} : owner;
}

}  // namespace

void compare_buildings(Changes& changes) {
  match_buildings(changes);
  const Buildings& before = changes.before.roles().buildings;
  const Buildings& after = changes.after.roles().buildings;
  const Matching& matching = changes.matching(Kind::building);
  const FieldComparer fields(changes, BuildingSection::tag, before, after, {"position", "angle", "prefab"});
  for (const BuildingId id : before.ids()) {
    if (const BuildingId same = matching.after_of(id)) compare_kept(changes, fields, id, same);
  }
  for (const u32 slot : matching.gone()) {
    const auto id = BuildingId::of(slot);
    if (changes.before.grew(id)) {
      changes.withered.push_back(id);
    } else if (!belongs_to_node(changes.before, id)) {
      changes.add({.subject = Subject::building,
                   .action = Action::removed,
                   .before = InstanceId::of(id),
                   .what = before.prefab[id]});
    }
  }
  for (const u32 slot : matching.fresh()) {
    const auto id = BuildingId::of(slot);
    if (changes.after.grew(id)) {
      changes.grown.push_back(id);
    } else if (!belongs_to_node(changes.after, id)) {
      changes.add({.subject = Subject::building,
                   .action = Action::added,
                   .after = InstanceId::of(id),
                   .what = after.prefab[id]});
    }
  }
  const auto& old_section = changes.before.city.get<BuildingSection>();
  const auto& new_section = changes.after.city.get<BuildingSection>();
  compare_vehicle_choices(changes, Subject::building, false, owners_of(old_section.vehicle_choices),
                          owners_of(new_section.vehicle_choices));
  compare_vehicle_choices(changes, Subject::building, true, owners_of(old_section.second_vehicle_choices),
                          owners_of(new_section.second_vehicle_choices));
}

void link_parts(Changes& changes) {
  if (!changes.compared(Kind::building)) return;
  const auto changes_shape = [](const Edit& edit) {
    return edit.action != Action::changed && edit.subject <= Subject::building;
  };
  std::map<InstanceId, EditIndex> by_before, by_after;
  for (EditIndex index = 0; index < changes.edits.size(); ++index) {
    const Edit& edit = changes.edits[index];
    if (edit.subject != Subject::building || !changes_shape(edit)) continue;
    if (edit.before) by_before[edit.before] = index;
    if (edit.after) by_after[edit.after] = index;
  }
  for (EditIndex index = 0; index < changes.edits.size(); ++index) {
    Edit& edit = changes.edits[index];
    if (!changes_shape(edit)) continue;
    const auto link = [&](const std::map<InstanceId, EditIndex>& mains, InstanceId main) {
      if (const auto found = mains.find(main); found != mains.end()) {
        edit.accompanies = true;
        changes.links.emplace_back(found->second, index);
      }
    };
    if (edit.before) link(by_before, main_building_of(changes.before, edit.before));
    if (edit.after) link(by_after, main_building_of(changes.after, edit.after));
  }
}

}  // namespace cityvc
