#include "diff/identity.hpp"

#include "city/lines.hpp"

namespace cityvc {

u64 node_key(const Network& network, NodeId node) {
  const Vec3 position = network.nodes.position[node];
  const NetInfo prefab = network.info(node);
  // Pipes, power lines and fences follow the ground up and down. Roads and tracks share level crossings.
  return prefab.is_solid() ? Key::of(position.flat(), position.y) : Key::of(position.flat(), prefab.type);
}

u64 segment_key(const Network& network, SegmentId segment) {
  std::array<u64, 2> ends{};
  std::ranges::transform(network.ends(segment), ends.begin(),
                         [&](NodeId node) { return node_key(network, node); });
  return Key::of(std::min(ends[0], ends[1]), std::max(ends[0], ends[1]));
}

u64 building_key(const Buildings& buildings, BuildingId building) {
  return Key::of(buildings.prefab[building], buildings.position[building].flat(), buildings.angle[building]);
}

u64 line_key(const Survey& survey, LineId line) {
  const Lines& lines = survey.city.get<TransitSection>().lines;
  u64 key = Key::of(lines.prefab[line]);
  for (const Stop stop : stops_of(survey.network(), lines.first_stop[line])) {
    key = Key::of(key, survey.network().nodes.position[stop.node].flat());
  }
  return key;
}

std::vector<size_t> Style::text_columns(const Segments& segments) {
  std::vector<size_t> indexes;
  for (size_t i = 0; i < segments.column_count(); ++i) {
    if (segments.column(i).spec().role == Role::edit && segments.column(i).shape().scalar == Scalar::text)
      indexes.push_back(i);
  }
  return indexes;
}

Style::Style(const Network& network, Road::Piece piece) {
  const Row row = network.segments.row(piece.segment);
  for (const size_t index : text_columns(network.segments)) {
    const NullableText& text = network.segments.column(index).text(row);
    texts.push_back(text ? std::string_view(*text) : std::string_view());
  }
  const u32 flags = network.segments.flags[row];
  const NetInfo prefab = network.info(piece.segment);
  const bool symmetric =
      prefab.forward == prefab.backward && !prefab.guessed && prefab.type != NetType::landscape;
  backwards = !symmetric && ((flags & SegmentFlag::invert) != 0) != piece.reversed;
  yields = {(flags & SegmentFlag::yield_start) != 0, (flags & SegmentFlag::yield_end) != 0};
  if (piece.reversed) std::swap(yields[0], yields[1]);
}

std::array<NodeId, 2> piece_ends(const Network& network, Road::Piece piece) {
  std::array ends = network.ends(piece.segment);
  if (piece.reversed) std::swap(ends[0], ends[1]);
  return ends;
}

Style style_along(const Network& network, SegmentId whole, float from, float to) {
  Style style(network, {whole});
  style.yields = {style.yields[0] && from == 0, style.yields[1] && to == 1};
  return style;
}

}  // namespace cityvc
