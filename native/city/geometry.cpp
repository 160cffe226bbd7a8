#include "city/geometry.hpp"

namespace cityvc {
namespace {

/// The game lets lots and kerbs touch, and floats are inexact.
constexpr float touching = 1;
/// Our estimates, in metres: the room that a road needs above it, and a building's height.
constexpr float road_clearance = 4.5F;
constexpr float building_height = 12;

float reach_along(const Slab& slab, Vec2 direction) {
  return std::abs(dot(slab.axis, direction)) * slab.half_length +
         std::abs(cross(slab.axis, direction)) * slab.half_width;
}

}  // namespace

Curve Curve::between(Vec3 start, Vec3 start_direction, Vec3 end, Vec3 end_direction) {
  const Vec2 chord = (end - start).flat();
  const Vec2 from_start = start_direction.flat();
  const Vec2 from_end = end_direction.flat();
  const float span = cityvc::length(chord);
  float start_reach = span / 3;
  float end_reach = span / 3;
  // Where the tangents meet, the handles reach 0.3 of the way round that corner.
  if (const float turn = cross(from_start, from_end); dot(from_start, from_end) >= -0.999F && turn != 0) {
    const float first_leg = std::min(std::max(cross(chord, from_end) / turn, span * 0.1F), span);
    const float second_leg = std::min(std::max(cross(chord, from_start) / turn, span * 0.1F), span);
    start_reach = std::min(first_leg, (first_leg + second_leg) * 0.3F);
    end_reach = std::min(second_leg, (first_leg + second_leg) * 0.3F);
  }
  return {{start, start + start_direction * start_reach, end + end_direction * end_reach, end}};
}

Vec3 Curve::at(float t) const {
  const float s = 1 - t;
  return points[0] * (s * s * s) + points[1] * (3 * s * s * t) + points[2] * (3 * s * t * t) +
         points[3] * (t * t * t);
}

Vec3 Curve::direction(float t) const {
  const float s = 1 - t;
  const Vec3 tangent = (points[1] - points[0]) * (s * s) + (points[2] - points[1]) * (2 * s * t) +
                       (points[3] - points[2]) * (t * t);
  const float flat = cityvc::length(tangent.flat());
  return flat > 0 ? tangent * (1 / flat) : Vec3{1, 0, 0};
}

float Curve::length() const {
  constexpr int steps = 8;
  float total = 0;
  Vec2 previous = points[0].flat();
  for (int step = 1; step <= steps; ++step) {
    const Vec2 next = at(static_cast<float>(step) / steps).flat();
    total += distance(previous, next);
    previous = next;
  }
  return std::isfinite(total) ? total : 0;
}

Box Curve::bounds() const {
  Box box;
  for (const Vec3 point : points) box.add(point.flat());
  return box;
}

float Curve::nearest(Vec2 point) const {
  const auto gap = [&](float t) { return dot(at(t).flat() - point, at(t).flat() - point); };
  constexpr int steps = 8;
  float best = 0;
  float least = gap(best);
  const auto consider = [&](float t) {
    if (const float candidate = gap(t); t >= 0 && t <= 1 && candidate < least) {
      best = t;
      least = candidate;
    }
  };
  for (int step = 1; step <= steps; ++step) consider(static_cast<float>(step) / steps);
  for (int halvings = 1; halvings <= 10; ++halvings) {
    const float from = best;
    const float step = 1 / static_cast<float>(steps << halvings);
    consider(from - step);
    consider(from + step);
  }
  return best;
}

Box Slab::bounds() const {
  const Vec2 reach{reach_along(*this, {1, 0}), reach_along(*this, {0, 1})};
  return {centre - reach, centre + reach};
}

bool Slab::covers(Vec2 point) const {
  return std::abs(dot(axis, point - centre)) <= half_length &&
         std::abs(cross(axis, point - centre)) <= half_width;
}

bool Slab::overlaps(const Slab& other) const {
  if (top <= other.bottom || other.top <= bottom) return false;
  const std::array sides{axis, Vec2{-axis.z, axis.x}, other.axis, Vec2{-other.axis.z, other.axis.x}};
  return std::ranges::all_of(sides, [&](Vec2 side) {
    return std::abs(dot(side, other.centre - centre)) <
           reach_along(*this, side) + reach_along(other, side) - touching;
  });
}

Footprint Footprint::along(const Curve& curve, float half_width, float from, float to) {
  constexpr float slab_length = 16;
  constexpr size_t most_slabs = 64;
  const size_t count = 1 + clamped_index(curve.length() * (to - from) / slab_length, most_slabs);
  Footprint footprint;
  footprint.slabs.reserve(count);
  Vec3 start = curve.at(from);
  for (size_t i = 1; i <= count; ++i) {
    const Vec3 end = curve.at(from + (to - from) * static_cast<float>(i) / static_cast<float>(count));
    const Vec2 chord = (end - start).flat();
    const float height = (start.y + end.y) / 2;
    footprint.slabs.push_back({start.flat() + chord * 0.5F, length(chord) > 0 ? unit(chord) : Vec2{1, 0},
                               length(chord) / 2, half_width, height, height + road_clearance});
    start = end;
  }
  return footprint;
}

Footprint Footprint::lot(Vec3 position, float angle, size_t width, size_t length) {
  // Foundations reach down the slope, to a road a little below.
  constexpr float foundation = 2;
  return {{{position.flat(),
            {std::cos(angle), std::sin(angle)},
            static_cast<float>(width) * 4,
            static_cast<float>(length) * 4,
            position.y - foundation,
            position.y + building_height}}};
}

Box Footprint::bounds() const {
  Box box;
  for (const Slab& slab : slabs) box.add(slab.bounds());
  return box;
}

bool Footprint::covers(Vec2 point) const {
  return std::ranges::any_of(slabs, [&](const Slab& slab) { return slab.covers(point); });
}

bool Footprint::overlaps(const Footprint& other) const {
  return std::ranges::any_of(slabs, [&](const Slab& ours) {
    return std::ranges::any_of(other.slabs, [&](const Slab& theirs) { return ours.overlaps(theirs); });
  });
}

}  // namespace cityvc
