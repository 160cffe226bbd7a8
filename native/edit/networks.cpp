#include "edit/networks.hpp"

#include "base/error.hpp"
#include "city/ground.hpp"
#include "city/names.hpp"
#include "edit/names.hpp"
#include "edit/release.hpp"
#include "edit/zoning.hpp"
#include "sections/buildings.hpp"

namespace cityvc {
namespace {

Vec3 heading(Vec3 from, Vec3 to) {
  const float span = distance(from.flat(), to.flat());
  return span > 0 ? (to - from) * (1 / span) : Vec3{1, 0, 0};
}

void add_lanes(Editor& editor, SegmentId segment, size_t count) {
  NetSection& net = editor.net();
  LaneId previous;
  for (size_t i = 0; i < count; ++i) {
    const auto lane = editor.create<LaneId>();
    (previous ? net.lanes.next.at(previous) : net.segments.first_lane.at(segment)) = lane;
    previous = lane;
  }
}

/// The save knows better than the catalogue how many lanes a prefab has, if it uses that prefab already.
size_t lane_count(Editor& editor, SegmentId segment) {
  const Network& network = editor.network();
  if (network.info(segment).guessed) {
    for (const SegmentId other : network.segments.ids()) {
      if (network.segments.first_lane[other] &&
          network.segments.prefab[other] == network.segments.prefab[segment]) {
        return network.lanes_of(other).size();
      }
    }
  }
  return network.info(segment).lanes;
}

void stamp(Editor& editor, SegmentId segment) {
  Segments& segments = editor.net().segments;
  segments.build_index.at(segment) = segments.modified_index.at(segment) = editor.stamp();
  editor.stamp();  // The game stamps the blocks at a segment's end with the next number.
}

/// A copy of a segment from one of its ends to a junction on it.
SegmentId add_piece(Editor& editor, SegmentId whole, bool is_first, NodeId junction, Vec3 direction) {
  Segments& segments = editor.net().segments;
  const auto piece = editor.create<SegmentId>();
  segments.copy_row(segments.row(piece), segments, segments.row(whole));
  (is_first ? segments.end_node : segments.start_node).at(piece) = junction;
  (is_first ? segments.end_direction : segments.start_direction).at(piece) =
      is_first ? direction * -1 : direction;
  segments.flags.at(piece) &= ~(is_first ? SegmentFlag::yield_end : SegmentFlag::yield_start);
  segments.first_lane.at(piece) = {};
  segments.path.at(piece) = {};
  segments.blocks.at(piece) = {};
  stamp(editor, piece);
  add_lanes(editor, piece, editor.network().lanes_of(whole).size());
  return piece;
}

}  // namespace

NodeId add_node(Editor& editor, Vec3 position, std::string_view prefab) {
  const auto node = editor.create<NodeId>();
  Nodes& nodes = editor.net().nodes;
  nodes.position.at(node) = position;
  nodes.prefab.set(node, std::string(prefab));
  nodes.build_index.at(node) = editor.stamp();
  return node;
}

NodeId add_node(Editor& editor, Vec2 position, std::string_view prefab, float elevation) {
  const float ground = ground_height(editor.city().get<TerrainSection>().points, position);
  const NodeId node = add_node(editor, at_height(position, ground + elevation), prefab);
  Nodes& nodes = editor.net().nodes;
  nodes.elevation.at(node) = static_cast<u8>(clamped_index(std::abs(elevation), 256));
  nodes.flags.at(node) |= elevation == 0 ? NodeFlag::on_ground : elevation < 0 ? NodeFlag::underground : 0;
  return node;
}

SegmentId add_segment(Editor& editor, NodeId start, NodeId end, std::string_view prefab) {
  const Vec3 forward = heading(editor.net().nodes.position[start], editor.net().nodes.position[end]);
  return add_segment(editor, start, end, prefab, forward, forward * -1);
}

SegmentId add_segment(Editor& editor, NodeId start, NodeId end, std::string_view prefab, Vec3 start_direction,
                      Vec3 end_direction) {
  const auto segment = editor.create<SegmentId>();
  Segments& segments = editor.net().segments;
  segments.prefab.set(segment, prefab);
  segments.start_node.at(segment) = start;
  segments.end_node.at(segment) = end;
  segments.start_direction.at(segment) = start_direction;
  segments.end_direction.at(segment) = end_direction;
  stamp(editor, segment);
  attach(editor, segment);
  add_lanes(editor, segment, lane_count(editor, segment));
  lay_blocks(editor, segment);
  editor.pending.unsettled.push_back(InstanceId::of(segment));
  return segment;
}

std::vector<SegmentId> build_road(Editor& editor, NodeId from, std::span<const Vec2> points,
                                  std::string_view prefab) {
  std::vector<SegmentId> built;
  for (const Vec2 point : points) {
    const NodeId to = add_node(editor, point, prefab);
    built.push_back(add_segment(editor, from, to, prefab));
    from = to;
  }
  return built;
}

void attach(Editor& editor, SegmentId segment) {
  Nodes& nodes = editor.net().nodes;
  for (const NodeId node : editor.network().ends(segment)) {
    NodeSegments& places = nodes.segments.at(node);
    auto* const free_place = std::ranges::find(places, SegmentId{});
    if (free_place == places.end()) {
      fail(ErrorCode::refused, "{}: the junction at {:.0f}, {:.0f} would have a ninth segment",
           editor.city().label(), nodes.position[node].x, nodes.position[node].z);
    }
    *free_place = segment;
    editor.pending.reshaped_nodes.insert(node);
  }
}

void detach(Editor& editor, SegmentId segment) {
  Nodes& nodes = editor.net().nodes;
  for (const NodeId node : editor.network().ends(segment)) {
    if (!nodes.contains(node)) continue;
    NodeSegments& places = nodes.segments.at(node);
    std::fill(std::remove(places.begin(), places.end(), segment), places.end(), SegmentId{});
    editor.pending.reshaped_nodes.insert(node);
  }
}

void remove_lanes(Editor& editor, SegmentId segment) {
  for (const LaneId lane : editor.network().lanes_of(segment)) editor.destroy(lane);
  editor.net().segments.first_lane.at(segment) = {};
}

void remove_segment(Editor& editor, SegmentId segment) {
  if (!editor.net().segments.contains(segment)) return;
  detach(editor, segment);
  remove_lanes(editor, segment);
  remove_blocks(editor, segment);
  editor.drop_path(editor.net().segments.path[segment]);
  editor.destroy(segment);
}

void remove_node(Editor& editor, NodeId node) {
  if (const BuildingId part = editor.net().nodes.building[node]) {
    // Mostly a pillar, but a dam's power house has workers and a water source.
    const Buildings& buildings = editor.city().get<BuildingSection>().buildings;
    release_units(editor, buildings.citizen_units[part]);
    release_water_source(editor, buildings.water_source[part]);
    editor.destroy(part);
  }
  editor.destroy(node);
}

void bulldoze(Editor& editor, SegmentId segment) {
  const Network& network = editor.network();
  const std::array ends = network.ends(segment);
  remove_segment(editor, segment);
  for (const NodeId node : ends) {
    const bool owned = (network.nodes.flags[node] & NodeFlag::untouchable) != 0;
    if (network.segments_at(node).empty() && !owned) remove_node(editor, node);
  }
}

void stand_on_lane(Editor& editor, NodeId node, size_t lane_index, std::span<const SegmentId> segments) {
  const Network& network = editor.network();
  Nodes& nodes = editor.net().nodes;
  nodes.lane.at(node) = {};
  if (segments.empty()) return;
  const Vec2 place = nodes.position[node].flat();
  const SegmentId nearest =
      std::ranges::min(segments, {}, [&](SegmentId id) { return network.curve(id).distance_to(place); });
  const std::vector<LaneId> lanes = network.lanes_of(nearest);
  if (lanes.empty()) return;
  nodes.lane.at(node) = lanes[std::min(lane_index, lanes.size() - 1)];
  nodes.lane_offset.at(node) = static_cast<u8>(network.curve(nearest).nearest(place) * 255);
}

void move_lane_users(Editor& editor, std::span<const LaneId> lanes, std::span<const SegmentId> onto) {
  const Nodes& nodes = editor.net().nodes;
  for (const Row row : nodes.rows()) {
    if (!nodes.lane[row]) continue;
    const size_t index = std::ranges::find(lanes, nodes.lane[row]) - lanes.begin();
    if (index < lanes.size()) stand_on_lane(editor, NodeId::of(nodes.slot_of(row)), index, onto);
  }
}

NodeId split(Editor& editor, SegmentId segment, float t) {
  const Network& network = editor.network();
  const NodeId start = network.segments.start_node[segment];
  const NodeId junction = add_node(editor, network.curve(segment).at(t), network.segments.prefab[segment]);
  editor.net().nodes.flags.at(junction) |=
      network.nodes.flags[start] & (NodeFlag::on_ground | NodeFlag::underground);
  split_at(editor, segment, junction);
  return junction;
}

std::array<SegmentId, 2> split_at(Editor& editor, SegmentId segment, NodeId junction) {
  const Network& network = editor.network();
  const Curve curve = network.curve(segment);
  const Vec3 direction = curve.direction(curve.nearest(network.nodes.position[junction].flat()));
  const std::array pieces{add_piece(editor, segment, true, junction, direction),
                          add_piece(editor, segment, false, junction, direction)};
  const std::string name(find_name(editor.city(), InstanceId::of(segment)));
  const std::vector<ZonedPoint> zoning = zoning_of(editor, segment);
  move_lane_users(editor, network.lanes_of(segment), pieces);
  remove_segment(editor, segment);
  for (const SegmentId piece : pieces) {
    attach(editor, piece);
    lay_blocks(editor, piece, zoning);
    if (!name.empty()) rename(editor, InstanceId::of(piece), name);
  }
  return pieces;
}

void upgrade(Editor& editor, SegmentId segment, std::string_view prefab) {
  Segments& segments = editor.net().segments;
  const std::vector<LaneId> old_lanes = editor.network().lanes_of(segment);
  remove_lanes(editor, segment);
  segments.prefab.set(segment, prefab);
  segments.modified_index.at(segment) = editor.stamp();
  add_lanes(editor, segment, lane_count(editor, segment));
  move_lane_users(editor, old_lanes, std::array{segment});
  relay_blocks(editor, segment);
  for (const NodeId node : editor.network().ends(segment)) editor.pending.reshaped_nodes.insert(node);
  editor.pending.unsettled.push_back(InstanceId::of(segment));
}

void move_node(Editor& editor, NodeId node, Vec3 position) {
  const Network& network = editor.network();
  NetSection& net = editor.net();
  net.nodes.position.at(node) = position;
  for (const SegmentId segment : network.segments_at(node)) {
    if (dot(net.segments.start_direction[segment].flat(), net.segments.end_direction[segment].flat()) <
        -0.999F) {
      const auto [start, end] = network.ends(segment);
      net.segments.start_direction.at(segment) = heading(net.nodes.position[start], net.nodes.position[end]);
      net.segments.end_direction.at(segment) = net.segments.start_direction[segment] * -1;
    }
    relay_blocks(editor, segment);
    editor.pending.reshaped_nodes.insert(network.other_end(segment, node));
    editor.pending.unsettled.push_back(InstanceId::of(segment));
  }
  editor.pending.reshaped_nodes.insert(node);
}

void reshape_node(Editor& editor, NodeId node) {
  const Network& network = editor.network();
  NetSection& net = editor.net();
  const std::span<const SegmentId> here = network.segments_at(node);
  if (here.empty() || network.info(node).type == NetType::transit_link) return;
  const auto rank = [&](SegmentId id) {
    return std::tuple(network.info(id).half_width, network.info(id).level == NetLevel::ground,
                      net.segments.prefab[id] == net.nodes.prefab[node]);
  };
  net.nodes.prefab.set(node, net.segments.prefab[std::ranges::max(here, {}, rank)]);
  net.nodes.flags.at(node) = (net.nodes.flags[node] & ~Network::shape_bits) | network.shape_flags(node);
  mark_dead_ends(editor, node);
}

void mark_dead_ends(Editor& editor, NodeId node) {
  const Network& network = editor.network();
  NetSection& net = editor.net();
  for (const SegmentId segment : network.segments_at(node)) {
    const bool dead_end = std::ranges::any_of(
        network.ends(segment), [&](NodeId end) { return (net.nodes.flags[end] & NodeFlag::end) != 0; });
    u32& flags = net.segments.flags.at(segment);
    flags = dead_end ? flags | SegmentFlag::end : flags & ~SegmentFlag::end;
  }
}

}  // namespace cityvc
