#include "city/network.hpp"

#include "city/city.hpp"

namespace cityvc {

Network::Network(const City& city) : Network(city.get<NetSection>(), city.catalogue()) {}

Network::Network(const NetSection& section, const Catalogue& catalogue)
    : nodes(section.nodes),
      segments(section.segments),
      lanes(section.lanes),
      node_infos_(nodes.prefab, catalogue, &Catalogue::net),
      segment_infos_(segments.prefab, catalogue, &Catalogue::net) {}

bool Network::leaves(SegmentId id, NodeId node) const {
  const bool inverted = (segments.flags[id] & SegmentFlag::invert) != 0;
  return (segments.start_node[id] == node) != inverted ? info(id).forward : info(id).backward;
}

Curve Network::curve(SegmentId id) const {
  const Row row = segments.row(id);
  return Curve::between(nodes.position[segments.start_node[row]], segments.start_direction[row],
                        nodes.position[segments.end_node[row]], segments.end_direction[row]);
}

Footprint Network::footprint(SegmentId id) const {
  const NetInfo prefab = info(id);
  return prefab.is_solid() ? Footprint::along(curve(id), prefab.half_width) : Footprint();
}

std::vector<LaneId> Network::lanes_of(SegmentId id) const {
  return follow_chain(lanes, lanes.next, segments.first_lane[id]);
}

std::vector<NodeId> Network::node_chain(NodeId first) const {
  return follow_chain(nodes, nodes.next_building_node, first);
}

// Worked out from both real maps; a test holds it to every node of each.
u32 Network::shape_flags(NodeId node) const {
  const std::span<const SegmentId> here = segments_at(node);
  const u32 old_flags = nodes.flags[node];
  if (here.empty()) return 0;

  const NetInfo first = info(here.front());
  bool one_prefab = true;
  bool one_family = true;
  bool all_raised = true;
  bool any_wide = false;
  size_t roads_in = 0;
  size_t roads_out = 0;
  for (const SegmentId id : here) {
    const NetInfo prefab = info(id);
    one_prefab = one_prefab && segments.prefab[id] == segments.prefab[here.front()];
    one_family = one_family && prefab.family == first.family;
    all_raised = all_raised && prefab.level == NetLevel::bridge;
    if (prefab.type != NetType::road) continue;
    any_wide = any_wide || (prefab.half_width >= 14 && !prefab.highway);
    roads_out += leaves(id, node) ? 1 : 0;
    roads_in += leaves(id, other_end(id, node)) ? 1 : 0;
  }

  u32 flags = NodeFlag::junction;
  if (here.size() == 1) {
    flags = NodeFlag::end;
  } else if (here.size() == 2 && (one_prefab || (all_raised && one_family)) && roads_in == roads_out) {
    const bool straight =
        dot(direction_at(here[0], node).flat(), direction_at(here[1], node).flat()) < -0.999F;
    flags = straight ? NodeFlag::middle : NodeFlag::bend;
  }
  const bool pinned = (old_flags & (NodeFlag::untouchable | NodeFlag::twin)) != 0 ||
                      (all_raised && (old_flags & NodeFlag::on_ground) == 0);
  if ((flags & (NodeFlag::end | NodeFlag::middle)) != 0 && one_prefab && !pinned) flags |= NodeFlag::moveable;
  if ((old_flags & NodeFlag::outside) != 0) flags = 0;

  if (!one_family && roads_in + roads_out > 0) flags |= NodeFlag::transition;
  if (roads_in == 1) flags |= NodeFlag::one_way_in;
  if (roads_out == 1) flags |= NodeFlag::one_way_out;
  if ((old_flags & NodeFlag::custom_traffic_lights) != 0)
    return flags | (old_flags & NodeFlag::traffic_lights);
  return any_wide && roads_in > 2 ? flags | NodeFlag::traffic_lights : flags;
}

LaneOwners::LaneOwners(const Network& network) : lanes_(&network.lanes), owners_(1) {
  for (const SegmentId segment : network.segments.ids()) {
    u8 index = 0;
    for (Row row = lanes_->row(network.segments.first_lane[segment]); row;
         row = lanes_->row(lanes_->next[row])) {
      if (row.value >= owners_.size()) owners_.resize(std::max<size_t>(row.value, lanes_->size()) + 1);
      if (owners_[row.value].segment) break;
      owners_[row.value] = {segment, index++};
    }
  }
}

}  // namespace cityvc
