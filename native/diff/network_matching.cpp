#include "diff/network_matching.hpp"

#include "diff/identity.hpp"

namespace cityvc {
namespace {

bool same_layer(NetInfo a, NetInfo b) { return a.is_solid() ? b.is_solid() : a.type == b.type; }

/// A node that was dragged keeps its slot and stamp, and so does one of its segments at least.
bool was_dragged(const Network& before, const Network& after, NodeId node) {
  if (!after.nodes.contains(node) || before.nodes.build_index[node] != after.nodes.build_index[node])
    return false;
  if (!same_layer(before.info(node), after.info(node))) return false;
  // Two players can give one slot and stamp to different dead ends off one junction, so those must stay near.
  constexpr float dead_end_reach = 64;
  const bool near =
      distance(before.nodes.position[node].flat(), after.nodes.position[node].flat()) <= dead_end_reach;
  size_t kept = 0;
  for (const SegmentId segment : before.segments_at(node)) {
    const bool same = after.segments.contains(segment) && before.ends(segment) == after.ends(segment) &&
                      before.segments.build_index[segment] == after.segments.build_index[segment] &&
                      before.segments.name_seed[segment] == after.segments.name_seed[segment];
    kept += same ? 1 : 0;
  }
  return kept >= (near ? 1 : 2);
}

/// To make a junction near a node, the game replaces that node by one a little along the road.
NodeId find_replacement(const Network& before, const Network& after, const Matching& nodes, NodeId node) {
  constexpr float reach = 48;
  std::vector<NodeId> neighbours;
  for (const SegmentId segment : before.segments_at(node))
    neighbours.push_back(nodes.after_of(before.other_end(segment, node)));
  if (neighbours.size() < 2 || neighbours[0] == neighbours[1]) return {};
  for (const SegmentId first : after.segments_at(neighbours[0])) {
    const NodeId candidate = after.other_end(first, neighbours[0]);
    const auto is_joined = [&](NodeId neighbour) {
      return std::ranges::any_of(after.segments_at(candidate),
                                 [&](SegmentId id) { return after.other_end(id, candidate) == neighbour; });
    };
    if (!nodes.before_of(candidate) && std::ranges::all_of(neighbours, is_joined) &&
        distance(before.nodes.position[node].flat(), after.nodes.position[candidate].flat()) <= reach) {
      return candidate;
    }
  }
  return {};
}

/// Follows new segments along the curve from one end, as far as they stay on it.
std::vector<Road::Piece> walk_along(const Changes& changes, const Curve& curve, SegmentId whole,
                                    bool from_end) {
  const Network& after = changes.after.network();
  const Matching& nodes = changes.matching(Kind::node);
  const std::array old_ends = changes.before.network().ends(whole);
  const NodeId goal = nodes.after_of(old_ends.at(from_end ? 0 : 1));
  // Pieces only approximate the curve that they were cut from, and the more so the longer it is.
  const float tolerance = 2 + curve.length() / 50;
  const auto is_on_curve = [&](Vec3 point) {
    return length(curve.at(curve.nearest(point.flat())) - point) <= tolerance;
  };

  std::vector<Road::Piece> pieces;
  NodeId node = nodes.after_of(old_ends.at(from_end ? 1 : 0));
  for (float t = from_end ? 1 : 0; node && node != goal;) {
    const NodeId from = std::exchange(node, {});
    for (const SegmentId segment : after.segments_at(from)) {
      const NodeId next = after.other_end(segment, from);
      if (changes.origin(segment) || (next != goal && nodes.before_of(next))) continue;
      if (!same_layer(after.info(segment), changes.before.network().info(whole))) continue;
      const float next_t =
          next == goal ? (from_end ? 0 : 1) : curve.nearest(after.nodes.position[next].flat());
      if (next != goal && (next_t <= 0 || next_t >= 1 || !is_on_curve(after.nodes.position[next]))) continue;
      if ((from_end ? next_t >= t : next_t <= t) || !is_on_curve(after.curve(segment).at(0.5F))) continue;
      pieces.push_back({segment, std::min(t, next_t), std::max(t, next_t),
                        (after.segments.start_node[segment] == from) == from_end});
      node = next;
      t = next_t;
      break;
    }
  }
  return pieces;
}

}  // namespace

void match_nodes(Changes& changes) {
  const Network& before = changes.before.network();
  const Network& after = changes.after.network();
  Matching& nodes = changes.start_matching(Kind::node);
  const auto keys_of = [](const Network& network) {
    return [&](u32 slot) { return node_key(network, NodeId::of(slot)); };
  };
  nodes.start([&](u32 slot) { return keys_of(before)(slot) == keys_of(after)(slot); },
              [&](u32 slot) { return changes.before.is_transit(NodeId::of(slot)); },
              [&](u32 slot) { return changes.after.is_transit(NodeId::of(slot)); });
  nodes.match_keys(keys_of(before), keys_of(after));
  nodes.match_proposed([&](u32 slot) { return was_dragged(before, after, NodeId::of(slot)) ? slot : 0; });
  nodes.match_proposed(
      [&](u32 slot) { return find_replacement(before, after, nodes, NodeId::of(slot)).value; });
}

void match_segments(Changes& changes) {
  const Network& before = changes.before.network();
  const Network& after = changes.after.network();
  const Matching& nodes = changes.matching(Kind::node);
  // By the later save's nodes. Two segments may join the same pair, so their directions decide first.
  const auto key = [&](bool is_before, u32 slot, bool with_direction) -> u64 {
    const Network& network = is_before ? before : after;
    const auto id = SegmentId::of(slot);
    std::array ends = network.ends(id);
    if (is_before) ends = {nodes.after_of(ends[0]), nodes.after_of(ends[1])};
    if (!ends[0] || !ends[1]) return 0;
    const Vec3 direction =
        ends[0] < ends[1] ? network.segments.start_direction[id] : network.segments.end_direction[id];
    return Key::of(std::min(ends[0], ends[1]).value, std::max(ends[0], ends[1]).value,
                   with_direction ? direction.flat() : Vec2{});
  };
  Matching& segments = changes.start_matching(Kind::segment);
  segments.start([&](u32 slot) { return key(true, slot, true) == key(false, slot, true); },
                 [&](u32 slot) { return changes.before.is_transit(SegmentId::of(slot)); },
                 [&](u32 slot) { return changes.after.is_transit(SegmentId::of(slot)); });
  for (const bool with_direction : {true, false}) {
    segments.match_keys([&](u32 slot) { return key(true, slot, with_direction); },
                        [&](u32 slot) { return key(false, slot, with_direction); });
  }
}

std::vector<Road::Piece> find_pieces(const Changes& changes, SegmentId whole) {
  const Curve curve = changes.before.network().curve(whole);
  std::vector<Road::Piece> pieces = walk_along(changes, curve, whole, false);
  const float reached = pieces.empty() ? 0 : pieces.back().to;
  if (reached == 1) return pieces;
  std::vector<Road::Piece> from_end = walk_along(changes, curve, whole, true);
  std::erase_if(from_end, [&](const Road::Piece& piece) { return piece.from < reached; });
  pieces.insert(pieces.end(), from_end.rbegin(), from_end.rend());
  return pieces;
}

}  // namespace cityvc
