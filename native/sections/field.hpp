#pragma once

// What is said once about each field of a save: its type, the formats that have it, and who writes it.

#include <array>

#include "base/vec.hpp"
#include "sections/ids.hpp"

namespace cityvc {

/// The version of the city stream, such as 121034 for game 1.21.1.
using Format = u32;
inline constexpr Format newest_format = 121034;

enum class Role : u8 {
  edit,        ///< A player set it. Diffs show it and merges combine it.
  simulation,  ///< Time changes it. It is never an edit, and never conflicts.
  derived,     ///< It follows from edits: links, shapes, stamps. Whoever edits keeps it right.
};

/// Built from `edit`, `simulation` or `derived`, as in `simulation.since(115000).may_dangle()`.
struct FieldSpec {
  static constexpr Format never = ~Format{0};
  struct Range {
    Format first = never;
    Format end = never;
  };

  Role role = Role::derived;
  std::array<Range, 3> formats{{{0, never}}};
  u64 player_bits = ~u64{0};
  u64 conditional_bits = 0;
  u64 condition = 0;
  bool dangles = false;
  bool rounds = false;

  constexpr bool in(Format format) const {
    bool inside = false;
    for (const Range range : formats) inside = inside || (format >= range.first && format < range.end);
    return inside;
  }

  constexpr FieldSpec since(Format format) const {
    return with([&](FieldSpec& spec) { spec.formats[0].first = format; });
  }
  constexpr FieldSpec before(Format format) const {
    return with([&](FieldSpec& spec) { spec.formats[0].end = format; });
  }
  /// Release branches overlap, so a field may also be in up to two earlier stretches of formats.
  constexpr FieldSpec also(Format first, Format end) const {
    return with([&](FieldSpec& spec) {
      spec.formats[spec.formats[1].first == never ? 1 : 2] = {first, end};
    });
  }
  /// Stored only by a mod's side table, whose layout calls `Codec::adopt`.
  constexpr FieldSpec from_mod() const { return since(never); }
  /// Of a flags word, only these bits are the player's.
  constexpr FieldSpec bits(u64 mask) const {
    return with([&](FieldSpec& spec) { spec.player_bits = mask; });
  }
  /// These bits are the player's too, but only while the bit `flag` is set.
  constexpr FieldSpec bits_while(u64 mask, u64 flag) const {
    return with([&](FieldSpec& spec) {
      spec.conditional_bits = mask;
      spec.condition = flag;
    });
  }
  /// A reference that the game itself leaves pointing at removed objects.
  constexpr FieldSpec may_dangle() const {
    return with([](FieldSpec& spec) { spec.dangles = true; });
  }
  /// Floats in an encoded array, which come back a rounding step away.
  constexpr FieldSpec rounded() const {
    return with([](FieldSpec& spec) { spec.rounds = true; });
  }

 private:
  template <class Change>
  constexpr FieldSpec with(Change change) const {
    FieldSpec copy = *this;
    change(copy);
    return copy;
  }
};

/// Tables inherit these, so that a field's line reads `{this, "name", edit.since(312)}`.
struct Roles {
  static constexpr FieldSpec edit{Role::edit};
  static constexpr FieldSpec simulation{Role::simulation};
  static constexpr FieldSpec derived{Role::derived};
};

enum class Scalar : u8 { unsigned_number, signed_number, real, text };

/// A value's type as generic code sees it: `count` scalars of `width` bytes each.
struct Shape {
  Scalar scalar = Scalar::unsigned_number;
  u8 width = 1;
  u16 count = 1;
  Kind refers_to = Kind::none;

  constexpr size_t size() const { return size_t{width} * count; }
  constexpr Shape times(size_t factor) const {
    return {scalar, width, static_cast<u16>(count * factor), refers_to};
  }
};

template <class T>
inline constexpr Shape shape_of{std::is_floating_point_v<T> ? Scalar::real
                                : std::is_signed_v<T>       ? Scalar::signed_number
                                                            : Scalar::unsigned_number,
                                sizeof(std::enable_if_t<std::is_arithmetic_v<T>, T>)};
template <Kind K, class Number>
inline constexpr Shape shape_of<Id<K, Number>>{Scalar::unsigned_number, sizeof(Number), 1, K};
template <>
inline constexpr Shape shape_of<InstanceId>{Scalar::unsigned_number, sizeof(u32), 1, Kind::instance};
template <>
inline constexpr Shape shape_of<Vec2> = shape_of<float>.times(2);
template <>
inline constexpr Shape shape_of<Vec3> = shape_of<float>.times(3);
template <>
inline constexpr Shape shape_of<Vec4> = shape_of<float>.times(4);
template <class T, size_t N>
inline constexpr Shape shape_of<std::array<T, N>> = shape_of<T>.times(N);

/// Bytes that we carry without naming their parts.
template <size_t N>
using RawBytes = std::array<u8, N>;

}  // namespace cityvc
