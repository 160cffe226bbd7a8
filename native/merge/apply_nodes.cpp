// Nodes follow their segments: whether they stay, their shape, their pillars, and the lanes that they stand
// on.

#include "diff/identity.hpp"
#include "edit/buildings.hpp"
#include "edit/networks.hpp"
#include "merge/draft.hpp"

namespace cityvc {
namespace {

/// Equal for nodes whose flags the game would work out alike.
u64 shape_key(const Network& network, NodeId node) {
  u64 sum = node_key(network, node);
  for (const SegmentId id : network.segments_at(node)) {
    sum +=
        Key::of(network.segments.prefab[id], network.direction_at(id, node).flat(), network.leaves(id, node));
  }
  return sum;
}

/// The same node in the base and in theirs.
struct Versions {
  NodeId base;
  NodeId theirs;
};

Versions versions_of(const Draft& draft, const std::map<NodeId, Draft::Arrival>& arrived, NodeId node) {
  const Plan& plan = draft.plan;
  const auto as_node = [](InstanceId object) { return NodeId::of(object.slot()); };
  const auto arrival = arrived.find(node);
  if (arrival == arrived.end())
    return {as_node(plan.ours.changes.before_of(InstanceId::of(node))), plan.counterpart(plan.ours, node)};
  const InstanceId source = arrival->second.source;
  if (arrival->second.side == Side::base)
    return {as_node(source), as_node(plan.theirs.changes.after_of(source))};
  return {as_node(plan.theirs.changes.before_of(source)), as_node(source)};
}

void take_pillar(Draft& draft, NodeId node, Side side, NodeId source_node) {
  const Survey& source = draft.survey(side);
  Nodes& nodes = draft.editor.net().nodes;
  const BuildingId held = nodes.building[node];
  BuildingId wanted = source.network().nodes.building[source_node];
  if (source.roles().parent(wanted) != InstanceId::of(source_node)) wanted = {};
  if (!held && !wanted) return;
  const Buildings& buildings = draft.editor.city().get<BuildingSection>().buildings;
  if (held && wanted && building_key(buildings, held) == building_key(source.roles().buildings, wanted))
    return;
  if (held && !draft.editor.created(Kind::building).contains(held.value) &&
      !draft.survey(Side::ours).roles().parent(held))
    return;
  remove_building(draft.editor, held);
  const BuildingId brought = wanted ? bring_building(draft, side, wanted) : BuildingId{};
  nodes.building.at(node) = brought;
}

void take_shape(Draft& draft, NodeId node, Side side, NodeId source_node) {
  const Nodes& sources = draft.survey(side).network().nodes;
  Nodes& nodes = draft.editor.net().nodes;
  u32 taken = Network::shape_bits | NodeFlag::level_crossing | NodeFlag::underground | NodeFlag::on_ground |
              NodeFlag::asym_forward | NodeFlag::asym_backward | NodeFlag::twin;
  if (((nodes.flags[node] | sources.flags[source_node]) & NodeFlag::custom_traffic_lights) != 0)
    taken &= ~NodeFlag::traffic_lights;
  nodes.flags.at(node) = (nodes.flags[node] & ~taken) | (sources.flags[source_node] & taken);
  for (const auto column : {&Nodes::elevation, &Nodes::height_offset, &Nodes::connect_count})
    (nodes.*column).at(node) = (sources.*column)[source_node];
  nodes.flags2.copy_value(nodes.row(node), sources.flags2, sources.row(source_node));
  nodes.prefab.copy_value(nodes.row(node), sources.prefab, sources.row(source_node));
  take_pillar(draft, node, side, source_node);
}

bool pillar_changed(const Draft& draft, Versions versions) {
  const auto key_in = [&](Side side, NodeId node) {
    return building_key(draft.survey(side).roles().buildings,
                        draft.survey(side).network().nodes.building[node]);
  };
  return versions.base && versions.theirs &&
         key_in(Side::base, versions.base) != key_in(Side::theirs, versions.theirs);
}

}  // namespace

void settle_nodes(Draft& draft) {
  const std::set<NodeId> nodes = std::exchange(draft.editor.pending.reshaped_nodes, {});
  if (nodes.empty()) return;
  Editor& editor = draft.editor;
  const Network& network = editor.network();
  std::map<NodeId, Draft::Arrival> arrived;
  for (const Draft::Arrival& arrival : draft.arrivals()) {
    if (arrival.merged.kind() == Kind::node) arrived.emplace(NodeId::of(arrival.merged.slot()), arrival);
  }
  for (const NodeId node : nodes) {
    if (!network.nodes.contains(node)) continue;
    if (network.segments_at(node).empty()) {
      const bool is_owned =
          (network.nodes.flags[node] & NodeFlag::untouchable) != 0 &&
          (draft.chained.contains(node) || draft.find(Side::ours, draft.survey(Side::ours).owner(node)));
      if (!is_owned) remove_node(editor, node);
      continue;
    }
    const Versions versions = versions_of(draft, arrived, node);
    const u64 key = shape_key(network, node);
    const auto is_as = [&](Side side, NodeId version) {
      return version && shape_key(draft.survey(side).network(), version) == key;
    };
    if (!arrived.contains(node) && is_as(Side::ours, node)) continue;
    if (is_as(Side::theirs, versions.theirs)) {
      take_shape(draft, node, Side::theirs, versions.theirs);
    } else if (is_as(Side::base, versions.base)) {
      take_shape(draft, node, Side::base, versions.base);
    } else {
      if (pillar_changed(draft, versions)) take_pillar(draft, node, Side::theirs, versions.theirs);
      reshape_node(editor, node);
    }
    draft.touched.insert(InstanceId::of(node));
  }
  for (const NodeId node : nodes) mark_dead_ends(editor, node);
}

void reseat_lane_users(Draft& draft) {
  Editor& editor = draft.editor;
  const auto reseat = [&](NodeId node, Side side, NodeId source_node) {
    const Survey& source = draft.survey(side);
    const LaneId source_lane = source.network().nodes.lane[source_node];
    if (!source_lane) return;
    const LaneOwners::Owner owner = source.lane_owners()[source_lane];
    const std::vector<SegmentId> pieces = draft.pieces_of(side, owner.segment);
    stand_on_lane(editor, node, owner.index, pieces);
    NetSection& net = editor.net();
    const LaneId lane = net.nodes.lane[node];
    draft.touched.insert(InstanceId::of(node));
    if (!lane) return draft.note("A stop or a footpath's end lost the road that it stood on");
    net.lanes.flags.at(lane) |=
        static_cast<u16>(source.network().lanes.flags[source_lane] & (LaneFlag::stop | LaneFlag::stop2));
    if (pieces.size() != 1 ||
        editor.network().curve(pieces[0]).points != source.network().curve(owner.segment).points)
      return;
    net.nodes.lane_offset.at(node) = source.network().nodes.lane_offset[source_node];
    net.segments.flags.at(pieces[0]) |=
        source.network().segments.flags[owner.segment] & (SegmentFlag::stop_left | SegmentFlag::stop_right |
                                                          SegmentFlag::stop_left2 | SegmentFlag::stop_right2);
  };
  for (const Draft::Arrival& arrival : draft.arrivals()) {
    if (arrival.merged.kind() != Kind::node || editor.was_freed(arrival.merged)) continue;
    reseat(NodeId::of(arrival.merged.slot()), arrival.side, NodeId::of(arrival.source.slot()));
  }
  if (editor.freed(Kind::lane).empty()) return;
  const Nodes& nodes = editor.net().nodes;
  for (const NodeId node : nodes.ids()) {
    if (editor.was_freed(InstanceId::of(nodes.lane[node]))) reseat(node, Side::ours, node);
  }
}

}  // namespace cityvc
