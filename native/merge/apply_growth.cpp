// Zoned buildings, which never conflict: they give way to a player's edit, and come along where there is
// room.

#include "edit/buildings.hpp"
#include "merge/draft.hpp"
#include "sections/citizens.hpp"

namespace cityvc {
namespace {

Box reach_of(const Buildings& buildings, BuildingId id) {
  return Box::around(buildings.position[id].flat(),
                     static_cast<float>(4 * (buildings.width[id] + buildings.length[id])));
}

void displace_ours(Draft& draft) {
  struct Claim {
    Side source;
    Footprint footprint;
  };
  std::vector<Claim> claims;
  for (const Step& step :
       draft.steps({Subject::network, Subject::building, Subject::name, Subject::zoning})) {
    Footprint footprint = step.is_undo() ? freed_ground(draft.plan.ours, step.index)
                                         : new_ground(draft.plan, draft.plan.theirs, step.index);
    for (size_t i = 0; step.edit->subject == Subject::zoning && i < step.edit->patch->zoned.size(); ++i) {
      const ZonedCell& cell = step.edit->patch->zoned[i];
      if ((step.is_undo() ? cell.now : cell.was) != Zone::none)
        footprint.slabs.push_back({cell.position, {1, 0}, 1, 1, -1e4F, 1e4F});
    }
    if (!footprint.slabs.empty()) claims.push_back({step.source, std::move(footprint)});
  }
  if (claims.empty()) return;
  SpatialIndex<const Claim*> by_place;
  for (const Claim& claim : claims) by_place.insert(claim.footprint.bounds(), &claim);

  const Plan& plan = draft.plan;
  const Buildings& merged = draft.editor.city().get<BuildingSection>().buildings;
  for (const BuildingId id : plan.ours.survey().roles().buildings.ids()) {
    if (!merged.contains(id)) continue;
    const InstanceId in_base = plan.ours.changes.before_of(InstanceId::of(id));
    bool is_in_the_way = false;
    by_place.query(reach_of(merged, id), [&](const Claim* claim) {
      // One that stands beside the edit in the city where it was made evidently fits, unless it is smaller
      // there.
      const InstanceId same =
          claim->source == Side::base ? in_base : plan.counterpart(plan.ours, InstanceId::of(id));
      const Buildings& there = draft.survey(claim->source).roles().buildings;
      const BuildingId twin = BuildingId::of(same.slot());
      const bool stood_there =
          same && there.width[twin] >= merged.width[id] && there.length[twin] >= merged.length[id];
      is_in_the_way = is_in_the_way || (!stood_there && claim->footprint.overlaps(lot_of(merged, id)));
    });
    if (!is_in_the_way) continue;
    // It counts as grown too if the marks that made it the player's were dropped in a conflict.
    const bool lost_its_marks =
        draft.undone.contains(InstanceId::of(id)) || draft.touched.contains(InstanceId::of(id));
    const bool grew_in_base = in_base && plan.ours.base().grew(BuildingId::of(in_base.slot()));
    const bool only_off_zoning =
        grew_in_base && !plan.ours.arrival_of(InstanceId::of(id)) &&
        (merged.flags[id] & (BuildingFlag::historical | BuildingFlag::custom_name)) == 0;
    if (!plan.ours.survey().grew(id) && !(grew_in_base && lost_its_marks) && !only_off_zoning) continue;
    remove_building(draft.editor, id);
    ++draft.report.houses_displaced;
  }
}

/// A house goes with the road that its zoning lay along, unless it stands on in their city.
void remove_stranded(Draft& draft) {
  const SlotSet& freed = draft.editor.freed(Kind::zone_block);
  if (freed.empty()) return;
  const Survey& ours = draft.survey(Side::ours);
  SpatialIndex<bool> lost_zoning;
  for (const u32 slot : freed.slots())
    lost_zoning.insert(BlockFrame(ours.city.get<ZoneSection>().blocks, ZoneBlockId::of(slot)).bounds(), true);
  const ZoneMap zones(draft.editor.city().get<ZoneSection>().blocks);
  for (const BuildingId id : ours.roles().buildings.ids()) {
    const Vec2 place = ours.roles().buildings.position[id].flat();
    bool is_near = false;
    lost_zoning.query(Box::around(place, 0), [&](bool /*block*/) { is_near = true; });
    if (!is_near || !draft.find(Side::ours, id) || draft.plan.counterpart(draft.plan.ours, id) ||
        !ours.grew(id) || stands_on_zoning(zones, place))
      continue;
    remove_building(draft.editor, id);
    ++draft.report.houses_displaced;
  }
}

/// Everything in the result that could be in the way of some houses.
class Occupants {
 public:
  Occupants(const City& city, const SpatialIndex<BuildingId>& houses)
      : network_(city), buildings_(city.get<BuildingSection>().buildings) {
    const auto add = [&](const Box& box, InstanceId object) {
      bool matters = false;
      houses.query(box, [&](BuildingId /*house*/) { matters = true; });
      if (matters) index_.insert(box, object);
    };
    for (const SegmentId id : network_.segments.ids()) {
      if (network_.info(id).is_solid())
        add(network_.curve(id).bounds().grown(network_.info(id).half_width), InstanceId::of(id));
    }
    for (const BuildingId id : buildings_.ids()) add(reach_of(buildings_, id), InstanceId::of(id));
  }

  /// `was_beside` says whether the house stood beside that object in its own city, where it evidently fitted.
  template <class WasBeside>
  bool block(const Footprint& lot, WasBeside was_beside) const {
    bool blocked = false;
    index_.query(lot.bounds(), [&](InstanceId object) {
      if (blocked || was_beside(object)) return;
      blocked =
          lot.overlaps(object.kind() == Kind::segment ? network_.footprint(SegmentId::of(object.slot()))
                                                      : lot_of(buildings_, BuildingId::of(object.slot())));
    });
    return blocked;
  }

 private:
  Network network_;
  const Buildings& buildings_;
  SpatialIndex<InstanceId> index_;
};

/// Houses are not worth refusing a merge for, so they stop short of the game's limits.
bool has_room(Draft& draft) {
  constexpr size_t spare = 256;
  return std::ranges::all_of(std::array{Kind::building, Kind::citizen_unit, Kind::citizen}, [&](Kind kind) {
    const Table& table = draft.editor.table(kind);
    return table.size() + draft.editor.freed(kind).slots().size() + spare * (kind == Kind::citizen ? 5 : 1) <
           table.capacity();
  });
}

void bring_theirs(Draft& draft) {
  const Plan& plan = draft.plan;
  const Buildings& theirs = plan.theirs.survey().roles().buildings;
  std::vector<BuildingId> houses = plan.theirs.changes.grown;
  std::erase_if(houses,
                [&](BuildingId id) { return static_cast<bool>(plan.twin(plan.theirs, InstanceId::of(id))); });
  if (houses.empty()) return;
  SpatialIndex<BuildingId> wanted;
  for (const BuildingId id : houses) wanted.insert(lot_of(theirs, id).bounds(), id);
  std::set<InstanceId> arrived;
  for (const Draft::Arrival& arrival : draft.arrivals()) {
    const bool is_solid = arrival.merged.kind() == Kind::segment || arrival.merged.kind() == Kind::building;
    if (is_solid && arrival.side == Side::theirs) arrived.insert(arrival.merged);
  }
  const auto was_beside = [&](InstanceId object) {
    if (draft.editor.created(object.kind()).contains(object.slot())) return arrived.contains(object);
    const InstanceId same = plan.counterpart(plan.ours, object);
    if (!same || plan.ours.arrival_of(object) || plan.theirs.arrival_of(same)) return false;
    const SegmentId road =
        object.kind() == Kind::segment ? plan.ours.changes.origin(SegmentId::of(object.slot())) : SegmentId{};
    return !plan.ours.changes.roads.contains(road) && !plan.theirs.changes.roads.contains(road);
  };

  const Occupants occupants(draft.editor.city(), wanted);
  const ZoneMap zones(draft.editor.city().get<ZoneSection>().blocks);
  std::erase_if(houses, [&](BuildingId id) {
    const Vec2 place = theirs.position[id].flat();
    const bool has_land = zone_under(zones, place) == zone_under(*plan.theirs.survey().zone_map(), place) &&
                          !occupants.block(lot_of(theirs, id), was_beside);
    if (!has_land) draft.editor.pending.vacated.push_back(lot_of(theirs, id));
    draft.report.houses_left += has_land ? 0 : 1;
    return !has_land;
  });
  for (const BuildingId id : houses) {
    const bool fits = has_room(draft);
    if (fits) bring_building(draft, Side::theirs, id);
    ++(fits ? draft.report.houses_brought : draft.report.houses_left);
  }
}

}  // namespace

void apply_growth(Draft& draft) {
  displace_ours(draft);
  remove_stranded(draft);
  bring_theirs(draft);
}

}  // namespace cityvc
