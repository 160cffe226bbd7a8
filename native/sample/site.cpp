#include "sample/site.hpp"

#include "city/ground.hpp"
#include "edit/utilities.hpp"
#include "sections/economy.hpp"
#include "sections/water_flow.hpp"

namespace cityvc {
namespace {

/// Things on the ground are in each other's way whatever the slope.
Footprint at_any_height(Footprint footprint) {
  for (Slab& slab : footprint.slabs) std::tie(slab.bottom, slab.top) = std::pair(-1e4F, 1e4F);
  return footprint;
}

template <class Id>
std::vector<Id> live_in(const SpatialIndex<Id>& index, const SlotTable<Id>& table, const Box& box) {
  std::vector<Id> found;
  index.query(box, [&](Id id) {
    if (table.contains(id)) found.push_back(id);
  });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

float distance_to(const Curve& curve, Vec2 point) {
  return distance(curve.at(curve.nearest(point)).flat(), point);
}

}  // namespace

Site::Site(Editor& editing)
    : editor(editing),
      network(editing.network()),
      buildings(editing.edit<BuildingSection>().buildings),
      blocks(editing.edit<ZoneSection>().blocks),
      infos_(buildings.prefab, editing.city().catalogue(), &Catalogue::building) {
  for (const SegmentId id : network.segments.ids()) note(id);
  for (const BuildingId id : buildings.ids()) note(id);
}

float Site::ground(Vec2 point) const {
  return ground_height(editor.city().get<TerrainSection>().points, point);
}

bool Site::is_dry(Vec2 point) const {
  return Box::around({}, map_size / 2).contains(point) &&
         editor.city().get<WaterFlowSection>().points.depth[terrain_grid.cell_at(point)] == 0;
}

size_t Site::room_for(Kind kind) const {
  const Table& table = editor.table(kind);
  return table.capacity() - std::min(table.capacity(), 1 + table.size() + editor.freed(kind).slots().size());
}

void Site::spend(i64 amount) {
  auto& economy = editor.edit<EconomySection>();
  *economy.cash -= 100 * amount;
  if (*economy.shown_cash != std::numeric_limits<i64>::max()) *economy.shown_cash = *economy.cash;
}

void Site::note(SegmentId id) {
  const NetInfo prefab = network.info(id);
  if (prefab.type != NetType::transit_link)
    segment_index_.insert(network.curve(id).bounds().grown(prefab.half_width), id);
}

void Site::note(BuildingId id) { building_index_.insert(lot_of(buildings, id).bounds(), id); }

std::vector<SegmentId> Site::segments_in(const Box& box) const {
  return live_in(segment_index_, network.segments, box);
}

std::vector<BuildingId> Site::buildings_in(const Box& box) const {
  return live_in(building_index_, buildings, box);
}

bool Site::is_street(SegmentId id) const {
  return network.segments.contains(id) && network.info(id).has_zoning() &&
         (network.segments.flags[id] & SegmentFlag::untouchable) == 0;
}

SegmentId Site::street_of(BuildingId id) const {
  if (is_street(buildings.access_segment[id])) return buildings.access_segment[id];
  const Vec2 door = buildings.position[id].flat() +
                    front_of(buildings.angle[id]) * (4 * static_cast<float>(buildings.length[id]));
  std::pair nearest{12.0F, SegmentId{}};
  for (const SegmentId street : segments_in(Box::around(door, nearest.first))) {
    if (!is_street(street)) continue;
    nearest = std::min(nearest,
                       {distance_to(network.curve(street), door) - network.info(street).half_width, street});
  }
  return nearest.second;
}

bool Site::gives_way(BuildingId id) const {
  return info(id).placement == Placement::zoned &&
         (buildings.flags[id] & (BuildingFlag::historical | BuildingFlag::custom_name)) == 0;
}

Footprint Site::footprint_of(const Lot& lot) const {
  return at_any_height(Footprint::lot(at_height(lot.position, 0), lot.angle, lot.width, lot.length));
}

bool Site::clears_buildings(const Footprint& footprint, Zoned zoned,
                            std::array<BuildingId, 2> ignored) const {
  return std::ranges::none_of(buildings_in(footprint.bounds()), [&](BuildingId id) {
    return id != ignored[0] && id != ignored[1] && (zoned == Zoned::stay || !gives_way(id)) &&
           footprint.overlaps(lot_of(buildings, id));
  });
}

bool Site::fits(const Curve& curve, const NetInfo& prefab, std::array<NodeId, 2> ends,
                std::span<const SegmentId> ignored) const {
  constexpr float steepest = 0.2F;
  constexpr float sharpest_cosine = 0.7F;
  const float span = curve.length();
  if (span < 20 || std::abs(curve.points[3].y - curve.points[0].y) > steepest * span) return false;
  const Footprint whole = Footprint::along(curve, prefab.half_width);
  const std::array away{curve.direction(0).flat(), curve.direction(1).flat() * -1};
  for (const SegmentId other : segments_in(whole.bounds())) {
    const NetInfo theirs = network.info(other);
    if (!theirs.is_solid() || std::ranges::count(ignored, other) > 0) continue;
    // Roads that meet at a node share the ground of their junction.
    std::array<float, 2> junction{};
    for (size_t end = 0; end < ends.size(); ++end) {
      if (std::ranges::count(network.ends(other), ends.at(end)) == 0) continue;
      if (dot(away.at(end), network.direction_at(other, ends.at(end)).flat()) > sharpest_cosine) return false;
      junction.at(end) = std::min((prefab.half_width + theirs.half_width + 8) / span, 0.9F);
    }
    if (junction[0] > 0 && junction[1] > 0) return false;
    Footprint ours = Footprint::along(curve, prefab.half_width, junction[0], 1 - junction[1]);
    if (prefab.level == NetLevel::ground && theirs.level == NetLevel::ground) ours = at_any_height(ours);
    if (ours.overlaps(network.footprint(other))) return false;
  }
  return clears_buildings(at_any_height(whole), Zoned::give_way,
                          {network.nodes.building[ends[0]], network.nodes.building[ends[1]]});
}

bool Site::fits(const Lot& lot, Zoned zoned, BuildingId ignored) const {
  const Footprint footprint = footprint_of(lot);
  const Box box = footprint.bounds();
  const std::array corners{box.low, box.high, Vec2{box.low.x, box.high.z}, Vec2{box.high.x, box.low.z}};
  const auto in_the_way = [&](SegmentId id) {
    return network.info(id).level != NetLevel::tunnel && footprint.overlaps(network.footprint(id));
  };
  return clears_buildings(footprint, zoned, {ignored}) &&
         std::ranges::all_of(corners, [&](Vec2 corner) { return is_dry(corner); }) &&
         std::ranges::none_of(segments_in(box), in_the_way);
}

bool Site::is_bare(const Box& box) const {
  return buildings_in(box).empty() &&
         std::ranges::none_of(segments_in(box), [&](SegmentId id) { return network.info(id).is_solid(); });
}

void Site::evict(const Footprint& footprint) {
  const Footprint reach = at_any_height(footprint);
  for (const BuildingId id : buildings_in(reach.bounds())) {
    if (gives_way(id) && reach.overlaps(lot_of(buildings, id))) bulldoze(editor, id);
  }
}

BuildingId Site::build(std::string_view prefab, const Lot& lot) {
  const BuildingId id = place_building(editor, prefab, lot);
  note(id);
  if (buildings.access_segment.stored()) buildings.access_segment.at(id) = street_of(id);
  conduct_power(editor, lot.position, power_reach + 2 * static_cast<float>(lot.width));
  return id;
}

std::optional<Lot> Site::find_lot(u8 width, u8 length, Vec2 near, float reach, BuildingId ignored) const {
  std::vector<std::pair<float, SegmentId>> streets;
  for (const SegmentId id : segments_in(Box::around(near, reach))) {
    if (is_street(id)) streets.emplace_back(distance(network.curve(id).at(0.5F).flat(), near), id);
  }
  std::ranges::sort(streets);
  for (const auto& [metres, street] : streets) {
    const Curve curve = network.curve(street);
    const float nearer = cross(curve.direction(0.5F).flat(), near - curve.at(0.5F).flat()) > 0 ? -1 : 1;
    for (const float side : {nearer, -nearer}) {
      const Vec2 along = curve.direction(0.5F).flat() * side;
      const float setback = network.info(street).half_width + 1 + 4 * static_cast<float>(length);
      const Lot lot{curve.at(0.5F).flat() - left_of(along) * setback, std::atan2(along.z, along.x), width,
                    length};
      if (fits(lot, Zoned::give_way, ignored)) return lot;
    }
  }
  return std::nullopt;
}

}  // namespace cityvc
