#pragma once

// The moves of the random player. Each returns what it did, or nothing if it found no place for it.

#include "sample/site.hpp"

namespace cityvc {

struct Turn {
  Site& site;
  Random& random;
  Box area;
  /// Where to act, or the nearest thing to act on.
  Vec2 spot;

  /// One of those that are wanted, at random; none if none is.
  template <class Id, class Wanted>
  Id pick(std::vector<Id> ids, Wanted wanted) const {
    std::erase_if(ids, [&](Id id) { return !wanted(id); });
    return ids.empty() ? Id{} : random.pick(ids);
  }
};

using Move = std::string (*)(const Turn&);

/// A move is listed more than once to make it likelier.
std::span<const Move> network_moves();
std::span<const Move> land_moves();
std::span<const Move> city_wide_moves();

/// Removes a street with the zoned buildings that face it, unless that would cut anything off or take it from
/// under a line or a placed building. Returns whether it did.
bool remove_street(Site& site, SegmentId street);
/// Returns how many.
size_t fell_trees(Editor& editor, const Box& box, size_t most);

/// "built a road at 120, -40".
std::string done_at(std::string_view what, Vec2 place);

}  // namespace cityvc
