#pragma once

// One entry of an asset package, to and from its components.

#include <array>
#include <map>

#include "package/package.hpp"
#include "scene/tree.hpp"

namespace cityvc {

/// Limits the memory that one entry takes when decoded.
inline constexpr size_t max_values_in_entry = 1'000'000;

/// What a document leaves out about a component, and the game needs to read it.
struct ComponentTypes {
  struct Field {
    std::string key;  ///< Empty for a null field, which is stored without a name.
    std::string type;
  };
  /// Assembly-qualified, as are the fields' types. Empty for a null component.
  std::string type;
  std::vector<Field> fields;
};

/// Pictures, geometry and mods' data by their MD5, which is all that a document holds of them.
using Blobs = std::map<std::string, ByteView>;

struct DecodedEntry {
  /// An entry that is no object has one of type Data, and one that cannot be decoded has one of type Opaque.
  SceneValue components;
  std::vector<ComponentTypes> types;
  /// Views of the entry's bytes.
  Blobs blobs;
  /// Old packages fill entries up with zeros.
  size_t padding = 0;
  /// What its components encode to, which is its own bytes unless it was patched by hand.
  SharedBytes encoded;
  /// Why it is opaque.
  std::string problem;
};

/// An entry counts as decoded only if its components encode to the same bytes. One that fails its checksum
/// was patched by hand, and is read as forgivingly as the game reads it.
DecodedEntry decode_entry(const Entry& entry, u16 format);

/// Takes types and blobs from the first of `known` that has them, and padding from the very first. Throws
/// `invalid`, naming the component and the field.
Buffer encode_entry(std::span<const SceneValue> components, u16 format,
                    const std::vector<const DecodedEntry*>& known);

// Shared by the two directions.

/// A material's property has one of these keys, by the number that it is stored with.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 4> property_kinds{
    {{"color", "f32x4"}, {"vector", "f32x4"}, {"number", "f32"}, {"texture", "text"}}};
/// The size and MD5 of a blob, and what can be told of its content.
SceneValue describe_blob(ByteView bytes, std::string_view type);
/// Where the bytes hold what looks like a checksum stored as text.
std::vector<size_t> checksum_positions(ByteView bytes);
inline constexpr size_t checksum_size = 32;

/// Calls `visit` with a zero of the whole-number primitive of this name. False if there is none.
template <class Visit>
bool visit_whole_type(std::string_view type, Visit visit) {
  const auto is = [&](std::string_view name, auto zero) { return type == name && (visit(zero), true); };
  return is("i32", i32{}) || is("u8", u8{}) || is("u32", u32{}) || is("u64", u64{}) || is("i64", i64{}) ||
         is("i16", i16{}) || is("u16", u16{}) || is("i8", i8{});
}
/// How many floats a type such as f32x3 holds; 0 for any other.
size_t float_count(std::string_view type);

}  // namespace cityvc
