#include "city/lines.hpp"

#include <set>

namespace cityvc {

SegmentId onward_link(const Network& network, NodeId stop) {
  const auto links = network.segments_at(stop);
  const auto onward =
      std::ranges::find(links, stop, [&](SegmentId link) { return network.segments.start_node[link]; });
  return onward == links.end() ? SegmentId{} : *onward;
}

std::vector<Stop> stops_of(const Network& network, NodeId first_stop) {
  std::vector<Stop> stops;
  std::set<NodeId> seen;
  for (NodeId node = first_stop; network.nodes.contains(node) && seen.insert(node).second;) {
    stops.push_back({node, onward_link(network, node)});
    node = network.segments.end_node[stops.back().link];
  }
  return stops;
}

std::vector<SegmentId> route_of(const Paths& paths, PathId first) {
  std::vector<SegmentId> route;
  for (const PathId unit : follow_chain(paths, paths.next, first)) {
    for (const SegmentId segment : paths.segments[unit]) {
      if (segment) route.push_back(segment);
    }
  }
  return route;
}

}  // namespace cityvc
