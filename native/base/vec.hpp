#pragma once

#include <cmath>

namespace cityvc {

/// A point or direction on the map, in metres. The origin is the map's centre.
struct Vec2 {
  float x = 0;
  float z = 0;

  bool operator==(const Vec2&) const = default;
  Vec2 operator+(Vec2 other) const { return {x + other.x, z + other.z}; }
  Vec2 operator-(Vec2 other) const { return {x - other.x, z - other.z}; }
  Vec2 operator*(float factor) const { return {x * factor, z * factor}; }
};

/// The same with height: y is up.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vec3&) const = default;
  Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vec3 operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
  Vec2 flat() const { return {x, z}; }
};

/// A position with a radius, or a rotation as a quaternion.
struct Vec4 {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  bool operator==(const Vec4&) const = default;
};

inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
inline float cross(Vec2 a, Vec2 b) { return a.x * b.z - a.z * b.x; }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline float length(Vec3 v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }
inline Vec3 at_height(Vec2 point, float y) { return {point.x, y, point.z}; }
/// Zero stays zero.
inline Vec2 unit(Vec2 v) { return length(v) > 0 ? v * (1 / length(v)) : v; }

}  // namespace cityvc
