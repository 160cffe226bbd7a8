// Nodes, segments, zone blocks and stops must agree about each other.

#include "base/text.hpp"
#include "check/inspection.hpp"
#include "city/lines.hpp"
#include "sections/zones.hpp"

namespace cityvc {
namespace {

constexpr Rule one_sided{"one-sided-reference"};
constexpr Rule ghost_node{"ghost-node"};
constexpr Rule node_shape{"node-shape"};
constexpr Rule open_line{"open-line"};
constexpr Rule cut_off_stop{"cut-off-stop"};

void check_ends(Remarks& remarks, const Network& network, SegmentId id) {
  const InstanceId segment = InstanceId::of(id);
  const auto [start, end] = network.ends(id);
  if (start && start == end) {
    remarks.push_back({one_sided, segment, "end_node", "starts and ends at", InstanceId::of(start)});
    return;
  }
  for (const auto* column : {&network.segments.start_node, &network.segments.end_node}) {
    const NodeId node = (*column)[id];
    if (!node) {
      remarks.push_back({dangling, segment, column->name(), "has no node at one end"});
    } else if (network.nodes.contains(node) && std::ranges::count(network.nodes.segments[node], id) == 0) {
      remarks.push_back(
          {one_sided, segment, column->name(), "is not listed by its end,", InstanceId::of(node)});
    }
  }
}

void check_listed_segments(Remarks& remarks, const Network& network, NodeId node) {
  const std::span<const SegmentId> here = network.segments_at(node);
  for (size_t i = 0; i < here.size(); ++i) {
    const auto [start, end] = network.ends(here[i]);
    // A segment with a bad end has been reported already.
    if (start == end || !network.nodes.contains(start) || !network.nodes.contains(end)) continue;
    const bool repeated = std::ranges::count(here.first(i), here[i]) != 0;
    if (!repeated && (start == node || end == node)) continue;
    remarks.push_back({one_sided, InstanceId::of(node), "segments",
                       repeated ? "lists a segment twice:" : "lists a segment that does not end there:",
                       InstanceId::of(here[i])});
  }
}

/// A building's own node, a power pole and the first stop of a new line all stand alone in the game.
bool may_stand_alone(const Network& network, NodeId node) {
  const NetType type = network.info(node).type;
  return (network.nodes.flags[node] & (NodeFlag::untouchable | NodeFlag::outside)) != 0 ||
         type == NetType::power_line || type == NetType::transit_link;
}

/// Only what no prefab could explain: whether two segments make a junction depends on much that we lack.
void check_shape(Remarks& remarks, const Network& network, NodeId node) {
  const std::span<const SegmentId> here = network.segments_at(node);
  const u32 flags = network.nodes.flags[node];
  const bool false_end = (flags & NodeFlag::end) != 0 && here.size() != 1;
  const bool false_middle = (flags & (NodeFlag::middle | NodeFlag::bend)) != 0 && here.size() != 2;
  if (!false_end && !false_middle) return;
  const bool comparable = std::ranges::all_of(here, [&](SegmentId id) {
    return network.segments.contains(id) && std::ranges::count(here, id) == 1 &&
           network.info(id).is_solid() && network.info(id).type == network.info(node).type;
  });
  if (!comparable) return;
  remarks.push_back(
      {node_shape, InstanceId::of(node), "flags",
       (false_end ? "is drawn as a dead end, but has " : "is drawn as joining two segments, but has ") +
           counted(here.size(), "segment")});
}

void check_network(Remarks& remarks, const Network& network) {
  for (const SegmentId segment : network.segments.ids()) check_ends(remarks, network, segment);
  for (const NodeId node : network.nodes.ids()) {
    if (!network.segments_at(node).empty()) {
      check_listed_segments(remarks, network, node);
      check_shape(remarks, network, node);
    } else if (!may_stand_alone(network, node)) {
      remarks.push_back({ghost_node, InstanceId::of(node), {}, "is a ghost node: no segment meets it"});
    }
  }
}

void check_blocks(Remarks& remarks, const NetSection& net, const ZoneSection& zones) {
  const ZoneBlocks& blocks = zones.blocks;
  std::vector<SegmentId> owners(blocks.capacity());
  for (const SegmentId segment : net.segments.ids()) {
    for (const ZoneBlockId block : net.segments.blocks[segment]) {
      if (!blocks.contains(block)) continue;
      if (const SegmentId first = std::exchange(owners[block.value], segment)) {
        remarks.push_back(
            {two_owners, InstanceId::of(block), {}, "is claimed a second time, by", InstanceId::of(segment)});
        owners[block.value] = blocks.segment[block] == segment ? segment : first;
      }
    }
  }
  for (const ZoneBlockId block : blocks.ids()) {
    const SegmentId named = blocks.segment[block];
    if (!owners[block.value]) {
      remarks.push_back({no_owner, InstanceId::of(block), {}, "belongs to no road"});
    } else if (named != owners[block.value] && net.segments.contains(named)) {
      remarks.push_back(
          {one_sided, InstanceId::of(block), "segment", "is not listed by its road,", InstanceId::of(named)});
    }
  }
}

void check_stop(Remarks& remarks, const Network& network, NodeId stop) {
  if (network.nodes.lane[stop]) return;
  // Once the game shows its own notice there, the stop is the player's to mend.
  const bool noticed = network.nodes.problems[stop] != 0;
  remarks.push_back({{cut_off_stop.name, noticed ? Severity::warning : Severity::fault},
                     InstanceId::of(stop),
                     "lane",
                     "is a stop on no road or track"});
}

void check_line(Remarks& remarks, Owners& owners, const Network& network, const Lines& lines, LineId id) {
  const InstanceId line = InstanceId::of(id);
  const NodeId first = lines.first_stop[id];
  NodeId stop = first;
  while (network.nodes.contains(stop) && !owners[stop.value]) {
    owners[stop.value] = line;
    check_stop(remarks, network, stop);
    stop = network.segments.end_node[onward_link(network, stop)];
  }
  if (!stop && first && (lines.flags[id] & LineFlag::complete) != 0) {
    remarks.push_back({open_line, line, {}, "is marked complete, but does not return to its first stop"});
  } else if (network.nodes.contains(stop) && owners[stop.value] != line) {
    remarks.push_back({two_owners, line, "first_stop", "shares stops with", owners[stop.value]});
  } else if (network.nodes.contains(stop) && stop != first) {
    remarks.push_back({chain_loop, line, "first_stop", "runs in a circle that misses its first stop"});
  }
}

}  // namespace

void plan_network_rules(Inspection& inspection) {
  const Catalogue& catalogue = inspection.city.catalogue();
  inspection.add<NetSection>([&](Remarks& remarks, const NetSection& net) {
    check_network(remarks, {net, catalogue});
  });
  inspection.add<NetSection, ZoneSection>(check_blocks);
  inspection.add<NetSection, TransitSection>(
      [&](Remarks& remarks, const NetSection& net, const TransitSection& transit) {
        const Network network(net, catalogue);
        Owners& owners = inspection.owners_of(Kind::node);
        owners.resize(net.nodes.capacity());
        for (const LineId id : transit.lines.ids()) {
          // The game has given up on an invalid line, and removes it.
          if ((transit.lines.flags[id] & LineFlag::invalid) == 0)
            check_line(remarks, owners, network, transit.lines, id);
        }
      });
}

}  // namespace cityvc
