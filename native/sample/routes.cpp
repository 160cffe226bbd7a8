#include "sample/routes.hpp"

#include "city/lines.hpp"

namespace cityvc {

Router::Router(const Network& network)
    : network_(&network), arrivals_(network.nodes.capacity()), onward_(network.nodes.capacity()) {
  for (const SegmentId id : network.segments.ids()) {
    if (network.info(id).type != NetType::road) continue;
    for (const NodeId from : network.ends(id)) {
      const NodeId to = network.other_end(id, from);
      if (network.leaves(id, from) && network.nodes.contains(from) && network.nodes.contains(to))
        arrivals_[to.value].push_back({id, from, network.info(id).highway});
    }
  }
}

const std::vector<NodeId>& Router::search(NodeId goal, const Limits& limits) {
  for (const NodeId node : reached_) onward_[node.value] = {};
  reached_ = {goal};
  onward_[goal.value].node = goal;
  size_t next = 0;
  for (u32 depth = 0;
       depth < limits.most_segments && next < reached_.size() && !onward_[limits.origin.value].node;
       ++depth) {
    for (const size_t end = reached_.size(); next < end; ++next) {
      const NodeId here = reached_[next];
      for (const Step& step : arrivals_[here.value]) {
        const bool closed = step.road == limits.closed[0] || step.road == limits.closed[1];
        if (onward_[step.node.value].node || closed || (step.highway && !limits.highways)) continue;
        onward_[step.node.value] = {step.road, here};
        reached_.push_back(step.node);
      }
    }
  }
  return reached_;
}

std::vector<SegmentId> Router::route_from(NodeId origin) const {
  std::vector<SegmentId> roads;
  for (Step step = onward_[origin.value]; step.road; step = onward_[step.node.value])
    roads.push_back(step.road);
  return roads;
}

std::optional<std::vector<SegmentId>> Router::route(NodeId origin, NodeId goal,
                                                    std::array<SegmentId, 2> closed) {
  search(goal, {.closed = closed, .origin = origin});
  if (!onward_[origin.value].node) return std::nullopt;
  return route_from(origin);
}

std::array<NodeId, 2> Router::way_through(SegmentId road) const {
  const auto [start, end] = network_->ends(road);
  return network_->leaves(road, start) ? std::array{start, end} : std::array{end, start};
}

std::vector<PlannedStop> plan_round(const Site& site, Router& router, std::span<const Vec2> points) {
  std::vector<PlannedStop> stops;
  for (const Vec2 point : points) {
    std::vector<SegmentId> near = site.segments_in(Box::around(point, 120));
    std::ranges::stable_sort(
        near, {}, [&](SegmentId id) { return distance(site.network.curve(id).at(0.5F).flat(), point); });
    const auto found = std::ranges::find_if(near, [&](SegmentId id) {
      const auto [in, out] = router.way_through(id);
      return site.is_street(id) && std::ranges::count(stops, id, &PlannedStop::road) == 0 &&
             router.route(out, in, {id});
    });
    if (found != near.end()) stops.push_back({*found});
  }
  if (stops.size() < 2) return {};
  for (size_t i = 0; i < stops.size(); ++i) {
    const SegmentId here = stops[i].road;
    const SegmentId next = stops[(i + 1) % stops.size()].road;
    const auto between = router.route(router.way_through(here)[1], router.way_through(next)[0], {here, next});
    if (!between) return {};
    stops[i].onward = {here};
    stops[i].onward.insert(stops[i].onward.end(), between->begin(), between->end());
    stops[i].onward.push_back(next);
  }
  return stops;
}

void colour_line(Editor& editor, LineId line, Random& random) {
  Lines& lines = editor.edit<TransitSection>().lines;
  lines.flags.at(line) |= LineFlag::custom_colour;
  for (u8& channel : lines.colour.at(line)) channel = static_cast<u8>(30 + random.below(200));
}

std::set<SegmentId> roads_under_lines(const Site& site) {
  const Paths& paths = site.editor.city().get<PathSection>().units;
  std::set<SegmentId> roads;
  for (const SegmentId id : site.network.segments.ids()) {
    for (const SegmentId road : route_of(paths, site.network.segments.path[id])) roads.insert(road);
  }
  return roads;
}

}  // namespace cityvc
