#pragma once

// Routes of the fewest segments, which is near enough for a sample. Traffic proper is the simulator's job.

#include "edit/lines.hpp"
#include "sample/site.hpp"

namespace cityvc {

class Router {
 public:
  explicit Router(const Network& network);

  struct Limits {
    u32 most_segments = ~u32{0};
    std::array<SegmentId, 2> closed;
    bool highways = true;
    /// The search may stop once it has reached this node.
    NodeId origin;
  };
  /// Finds the way to `goal` from the nodes around it, and returns them, nearest first.
  const std::vector<NodeId>& search(NodeId goal, const Limits& limits);
  /// From a node that the last search reached.
  std::vector<SegmentId> route_from(NodeId origin) const;
  std::optional<std::vector<SegmentId>> route(NodeId origin, NodeId goal,
                                              std::array<SegmentId, 2> closed = {});

  /// Where a vehicle enters a road, and where it leaves.
  std::array<NodeId, 2> way_through(SegmentId road) const;

 private:
  struct Step {
    SegmentId road;
    NodeId node;
    bool highway = false;
  };
  const Network* network_;
  std::vector<std::vector<Step>> arrivals_;
  /// Toward the goal. A node has been reached if its step has a node.
  std::vector<Step> onward_;
  std::vector<NodeId> reached_;
};

/// A round of stops on through streets near these points. Empty if there is none with two stops.
std::vector<PlannedStop> plan_round(const Site& site, Router& router, std::span<const Vec2> points);
void colour_line(Editor& editor, LineId line, Random& random);
/// The roads that transit lines run along.
std::set<SegmentId> roads_under_lines(const Site& site);

}  // namespace cityvc
