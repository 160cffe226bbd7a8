#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "base/bytes.hpp"
#include "base/vec.hpp"

namespace cityvc {

inline constexpr float map_size = 17280;
inline constexpr float pi = 3.14159265F;

/// A whole number in [0, end), whatever a file's floats hold: NaN gives 0.
inline size_t clamped_index(float value, size_t end) {
  return value >= 1 ? static_cast<size_t>(std::min(value, static_cast<float>(end - 1))) : 0;
}

struct Box {
  Vec2 low{1e9F, 1e9F};
  Vec2 high{-1e9F, -1e9F};

  static Box around(Vec2 centre, float reach) { return Box{centre, centre}.grown(reach); }
  bool empty() const { return !(low.x <= high.x); }
  Box grown(float by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
  void add(Vec2 point) { add(Box{point, point}); }
  void add(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.z, other.low.z)};
    high = {std::max(high.x, other.high.x), std::max(high.z, other.high.z)};
  }
  bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z && other.low.z <= high.z;
  }
  /// An empty box could be anywhere.
  bool may_meet(const Box& other) const { return empty() || other.empty() || meets(other); }
  bool contains(Vec2 point) const { return meets({point, point}); }
  Vec2 centre() const { return (low + high) * 0.5F; }
};

/// A segment's centre line: a cubic Bezier curve.
struct Curve {
  std::array<Vec3, 4> points;

  /// As the game shapes it. Each direction points from its end into the curve.
  static Curve between(Vec3 start, Vec3 start_direction, Vec3 end, Vec3 end_direction);

  Vec3 at(float t) const;
  /// Toward the end, with unit length on the map.
  Vec3 direction(float t) const;
  float length() const;
  Box bounds() const;
  /// The parameter of the closest point on the map.
  float nearest(Vec2 point) const;
  float distance_to(Vec2 point) const { return distance(at(nearest(point)).flat(), point); }
};

/// A rectangle on the map, between two heights.
struct Slab {
  Vec2 centre;
  Vec2 axis{1, 0};  ///< Unit length.
  float half_length = 0;
  float half_width = 0;
  float bottom = 0;
  float top = 0;

  Box bounds() const;
  bool covers(Vec2 point) const;
  bool overlaps(const Slab& other) const;
};

/// The room that something takes up.
struct Footprint {
  std::vector<Slab> slabs;

  /// The part of a curve between two parameters.
  static Footprint along(const Curve& curve, float half_width, float from = 0, float to = 1);
  /// A building's lot, of cells of 8 m.
  static Footprint lot(Vec3 position, float angle, size_t width, size_t length);

  Box bounds() const;
  bool covers(Vec2 point) const;
  /// Things that only touch do not overlap, nor does a bridge with what it clears.
  bool overlaps(const Footprint& other) const;
};

}  // namespace cityvc
