#pragma once

#include "city/network.hpp"
#include "sections/paths.hpp"
#include "sections/transit.hpp"

namespace cityvc {

struct Stop {
  NodeId node;
  /// To the next stop; none at the end of an unfinished line.
  SegmentId link;
};

/// The link that starts at a stop, if any.
SegmentId onward_link(const Network& network, NodeId stop);

/// In order, from the first. A broken chain ends where it breaks.
std::vector<Stop> stops_of(const Network& network, NodeId first_stop);

/// The segments that a route passes along, in order, live or not.
std::vector<SegmentId> route_of(const Paths& paths, PathId first);

}  // namespace cityvc
