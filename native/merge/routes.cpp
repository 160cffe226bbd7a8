// The route between two stops, carried over onto what the merge made of its roads.

#include "city/lines.hpp"
#include "merge/draft.hpp"

namespace cityvc {
namespace {

struct Position {
  SegmentId segment;
  u8 offset = 0;
  u8 lane = 0;
};

std::vector<Position> positions_of(const Paths& paths, PathId first) {
  std::vector<Position> positions;
  for (const PathId unit : follow_chain(paths, paths.next, first)) {
    for (size_t i = 0; i < Paths::most_positions && paths.segments[unit].at(i); ++i) {
      positions.push_back({paths.segments[unit].at(i), paths.offsets[unit].at(i), paths.lanes[unit].at(i)});
    }
  }
  return positions;
}

/// Where a route passes from one position's segment to a neighbouring position's.
Vec2 turning_point(const Network& network, Position here, const Position* neighbour) {
  if (neighbour != nullptr && neighbour->segment != here.segment) {
    for (const NodeId node : network.ends(here.segment)) {
      if (std::ranges::count(network.ends(neighbour->segment), node) > 0)
        return network.nodes.position[node].flat();
    }
  }
  return network.curve(here.segment).at(static_cast<float>(here.offset) / 255).flat();
}

/// Empty if one of its roads is gone.
std::vector<Position> carried_positions(Draft& draft, Side side, const std::vector<Position>& positions) {
  const Network& source = draft.survey(side).network();
  const Network& merged = draft.editor.network();
  std::vector<Position> carried;
  for (size_t i = 0; i < positions.size(); ++i) {
    const Position here = positions[i];
    const std::vector<SegmentId> pieces = draft.pieces_of(side, here.segment);
    if (pieces.empty()) return {};
    const Vec2 entry = turning_point(source, here, i > 0 ? &positions[i - 1] : nullptr);
    const Vec2 exit = turning_point(source, here, i + 1 < positions.size() ? &positions[i + 1] : nullptr);
    const auto nearest_to = [&](Vec2 point) {
      return std::ranges::min_element(pieces, {},
                                      [&](SegmentId id) { return merged.curve(id).distance_to(point); });
    };
    const auto last = nearest_to(exit);
    for (auto piece = nearest_to(entry);; piece += piece < last ? 1 : -1) {
      const bool same_course =
          pieces.size() == 1 &&
          merged.segments.start_node[*piece] == draft.find(side, source.segments.start_node[here.segment]);
      const size_t lanes = std::max<size_t>(merged.lanes_of(*piece).size(), 1);
      carried.push_back(
          {*piece, same_course ? here.offset : static_cast<u8>(merged.curve(*piece).nearest(exit) * 255),
           static_cast<u8>(std::min<size_t>(here.lane, lanes - 1))});
      if (piece == last) break;
    }
  }
  return carried;
}

}  // namespace

void carry_route(Draft& draft, SegmentId link, Side side, PathId route) {
  const auto* section = route ? draft.survey(side).city.find<PathSection>() : nullptr;
  const std::vector<Position> positions =
      section == nullptr ? std::vector<Position>()
                         : carried_positions(draft, side, positions_of(section->units, route));
  Segments& segments = draft.editor.net().segments;
  draft.editor.drop_path(std::exchange(segments.path.at(link), {}));
  draft.touched.insert(InstanceId::of(link));
  // The game finds a route for a link that has none and is not waiting for one.
  if (positions.empty()) segments.flags.at(link) &= ~(SegmentFlag::waiting_path | SegmentFlag::path_length);

  PathId unit;
  for (size_t i = 0; i < positions.size(); ++i) {
    auto& paths = static_cast<Paths&>(draft.editor.table(Kind::path));
    const size_t place = i % Paths::most_positions;
    if (place == 0) {
      const PathId previous = std::exchange(unit, draft.bring(side, route));
      (previous ? paths.next.at(previous) : segments.path.at(link)) = unit;
      paths.offsets.at(unit) = paths.lanes.at(unit) = {};
    }
    paths.position_count.at(unit) = static_cast<u8>(place + 1);
    paths.segments.at(unit).at(place) = positions[i].segment;
    paths.offsets.at(unit).at(place) = positions[i].offset;
    paths.lanes.at(unit).at(place) = positions[i].lane;
  }
}

}  // namespace cityvc
