#pragma once

#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

/// A JSON value from a scene document. It is the same however its numbers were spelt.
struct SceneValue {
  enum class Type : u8 { null, boolean, number, text, list, object };

  Type type = Type::null;
  bool truth = false;
  /// The number, rounded once from its digits: by way of `number` it could round twice.
  float single = 0;
  double number = 0;
  /// Its name in the object that holds it, or in the object that holds its list.
  std::string key;
  std::string text;
  /// Of a list or an object, in the document's order.
  std::vector<SceneValue> items;

  /// Null if the object has no such field.
  const SceneValue* find(std::string_view name) const;
  /// Whatever the order of fields. -0 is not 0.
  bool operator==(const SceneValue& other) const;

  // These throw `invalid`, naming the field. They take every form that JsonWriter writes.
  const SceneValue& at(std::string_view name) const;
  bool as_boolean() const;
  const std::string& as_text() const;
  i64 as_integer(i64 lowest, i64 highest) const;
  u64 as_natural(u64 highest = ~u64{0}) const;
  float as_float() const;
  double as_double() const;
  const std::vector<SceneValue>& as_list() const;
  const std::vector<SceneValue>& as_list(size_t size) const;
  /// Throws `invalid`: field "KEY": PROBLEM.
  [[noreturn]] void refuse(std::string_view problem) const;
};

/// Doubles hold every whole number below this.
inline constexpr i64 exact_integer_end = i64{1} << 53;

}  // namespace cityvc
