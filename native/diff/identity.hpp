#pragma once

// What makes two objects the same object, whatever their slots: kind, prefab and geometry.

#include "city/survey.hpp"
#include "diff/changes.hpp"

namespace cityvc {

/// Never zero. Equal for an object that two players built alike in the same place.
u64 node_key(const Network& network, NodeId node);
u64 segment_key(const Network& network, SegmentId segment);
u64 building_key(const Buildings& buildings, BuildingId building);
u64 line_key(const Survey& survey, LineId line);
template <class Scenery>
u64 scenery_key(const Scenery& table, u32 slot) {
  const Row row = table.slot_row(slot);
  return Key::of(table.prefab[row], table.x[row], table.z[row]);
}

/// What a player can set on a piece of road besides its shape, read along the earlier segment that it lies
/// on.
struct Style {
  /// The segment's text fields, in the order of `text_columns`.
  std::vector<std::string_view> texts;
  /// Whether it is laid against that direction. False for a prefab that is the same both ways.
  bool backwards = false;
  /// A stop sign at the low and the high end of the piece.
  std::array<bool, 2> yields{};

  Style(const Network& network, Road::Piece piece);
  static std::vector<size_t> text_columns(const Segments& segments);
  bool operator==(const Style&) const = default;
};

/// The nodes at the low and the high end of a piece.
std::array<NodeId, 2> piece_ends(const Network& network, Road::Piece piece);
/// The earlier segment's style as it would be on this piece: stop signs stay at its own ends.
Style style_along(const Network& network, SegmentId whole, float from, float to);

}  // namespace cityvc
