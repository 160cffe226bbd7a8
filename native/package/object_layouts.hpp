#pragma once

// How the game writes each type inside an asset package's entries. docs/assets.md credits the sources.

#include <string_view>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

struct LayoutMember {
  std::string_view name;
  /// A primitive (see `stored_as`) or a type with a layout; `[]` after it means an i32 count and the items.
  std::string_view type;
  /// The package formats that have it.
  u16 first_format = 0;
  u16 last_format = 0xFFFF;

  bool is_in(u16 format) const { return format >= first_format && format <= last_format; }
};
using ObjectLayout = std::vector<LayoutMember>;

/// An assembly-qualified name without its assembly, and without the `UnityEngine.` of the engine's own types.
std::string_view short_type(std::string_view qualified);

/// Null for a type that is a primitive, or that names its own fields.
const ObjectLayout* object_layout(std::string_view type);

/// The primitive that a type without a layout is written as: bool, i8 to u64, f32, f64, f32x2 to f32x16,
/// text, bytes (an i32 count and those bytes), pixels (the same, 16 bytes each), geometry or property.
std::string_view stored_as(std::string_view type);

}  // namespace cityvc
