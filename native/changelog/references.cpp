#include "changelog/references.hpp"

#include "city/ground.hpp"
#include "city/lines.hpp"
#include "diff/identity.hpp"
#include "sections/districts.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"

namespace cityvc::changelog {
namespace {

/// Pipes, power lines and fences follow the ground, so their height is no part of their place.
std::array<float, 3> place_of(const Network& network, NodeId node) {
  const Vec3 position = network.nodes.position[node];
  return {position.x, network.info(node).is_solid() ? position.y : 0, position.z};
}

template <class Scenery>
Reference to_scenery(const Scenery& table, u32 slot) {
  const Row row = table.slot_row(slot);
  const Vec2 place = scenery_position(table, row);
  return {table.kind(), table.prefab[row], {place.x, place.z}};
}

template <class Standing>
Reference to_standing(const Standing& table, u32 slot) {
  const Row row = table.slot_row(slot);
  return {table.kind(), {}, {table.position[row].x, table.position[row].z, table.angle[row]}};
}

Reference to_segment(const Network& network, SegmentId segment) {
  std::array ends = network.ends(segment);
  if (Reference::runs_backwards(network, segment)) std::swap(ends[0], ends[1]);
  Reference reference{Kind::segment, network.segments.prefab[segment]};
  std::ranges::copy(place_of(network, ends[0]), reference.at.begin());
  std::ranges::copy(place_of(network, ends[1]), reference.at.begin() + 3);
  return reference;
}

Reference to_line(const Survey& survey, LineId line) {
  const Lines& lines = survey.city.get<TransitSection>().lines;
  const std::vector<Stop> stops = stops_of(survey.network(), lines.first_stop[line]);
  Reference reference{Kind::line, lines.prefab[line], {}, stops.size()};
  for (size_t i = 0; i < 3 && !stops.empty(); ++i) {
    const Vec3 place = survey.network().nodes.position[stops[i * stops.size() / 3].node];
    reference.at.at(2 * i) = place.x;
    reference.at.at(2 * i + 1) = place.z;
  }
  return reference;
}

size_t bucket_of(const Reference& reference, size_t count) {
  return (reference.kind == Kind::line ? 0 : Key::of(reference.at[0], reference.at[1], reference.at[2])) %
         count;
}

}  // namespace

bool Reference::runs_backwards(const Network& network, SegmentId segment) {
  const std::array ends = network.ends(segment);
  return place_of(network, ends[1]) < place_of(network, ends[0]);
}

Reference Reference::to(const Survey& survey, InstanceId object) {
  const City& city = survey.city;
  const u32 slot = object.slot();
  if (slot == 0) return {object.kind()};
  switch (object.kind()) {
    case Kind::node: {
      const auto [x, y, z] = place_of(survey.network(), NodeId::of(slot));
      const NetInfo info = survey.network().info(NodeId::of(slot));
      return {Kind::node, {}, {x, y, z}, info.is_solid() ? 0 : 1 + static_cast<u64>(info.type)};
    }
    case Kind::segment: return to_segment(survey.network(), SegmentId::of(slot));
    case Kind::building: {
      const Buildings& buildings = survey.roles().buildings;
      Reference reference = to_standing(buildings, slot);
      reference.prefab = buildings.prefab[BuildingId::of(slot)];
      return reference;
    }
    case Kind::zone_block: return to_standing(city.get<ZoneSection>().blocks, slot);
    case Kind::tree: return to_scenery(city.get<TreeSection>().trees, slot);
    case Kind::prop: return to_scenery(city.get<PropSection>().props, slot);
    case Kind::line: return to_line(survey, LineId::of(slot));
    case Kind::district:
      return {
          Kind::district, {}, {}, city.get<DistrictSection>().districts.random_seed[DistrictId::of(slot)]};
    case Kind::park:
      return {Kind::park, {}, {}, city.get<DistrictSection>().parks.random_seed[ParkId::of(slot)]};
    default: return {};
  }
}

const Finder::Buckets& Finder::buckets_of(Kind kind) {
  const auto [entry, is_new] = buckets_.try_emplace(kind);
  Buckets& buckets = entry->second;
  if (!is_new) return buckets;
  survey_->city.get(City::section_of(kind));  // Throws with the cause if it is opaque.
  const Table& table = *survey_->city.table_of(kind);
  buckets.first.resize(table.size() | 1);
  buckets.next.resize(table.capacity());
  for (const Row row : table.rows()) {
    const u32 slot = table.slot_of(row);
    if (slot == 0) continue;
    const Reference reference = Reference::to(*survey_, InstanceId::of(kind, slot));
    buckets.next[slot] = std::exchange(buckets.first[bucket_of(reference, buckets.first.size())], slot);
  }
  return buckets;
}

bool Finder::fits(const Reference& wanted, InstanceId object) const {
  const Reference held = Reference::to(*survey_, object);
  // A zoned building changes its prefab as it levels up, and a stop shifts with the road under it.
  constexpr float stop_drift = 16;
  const float tolerance = wanted.kind == Kind::line ? stop_drift : 0;
  return held.mark == wanted.mark &&
         std::ranges::equal(held.at, wanted.at,
                            [&](float a, float b) { return std::abs(a - b) <= tolerance; }) &&
         (held.prefab == wanted.prefab ||
          (wanted.kind == Kind::building &&
           survey_->roles().info(BuildingId::of(object.slot())).placement == Placement::zoned));
}

std::vector<InstanceId> Finder::all(const Reference& wanted) {
  const Buckets& buckets = buckets_of(wanted.kind);
  std::vector<InstanceId> found;
  for (u32 slot = buckets.first[bucket_of(wanted, buckets.first.size())]; slot != 0;
       slot = buckets.next[slot]) {
    if (fits(wanted, InstanceId::of(wanted.kind, slot))) found.push_back(InstanceId::of(wanted.kind, slot));
  }
  std::ranges::reverse(found);
  return found;
}

u64 numbering_of(const City& city) {
  const Network network(city);
  u64 sum = 0;
  for (const NodeId node : network.nodes.ids()) sum += Key::of(node.value, node_key(network, node));
  for (const SegmentId id : network.segments.ids()) sum += Key::of(id.value, segment_key(network, id));
  return sum;
}

}  // namespace cityvc::changelog
