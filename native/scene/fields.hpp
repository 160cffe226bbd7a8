#pragma once

// A column's values as JSON, both ways. The form follows from the column's description.

#include "scene/document.hpp"
#include "sections/table.hpp"

namespace cityvc {

/// Text, null, or {"hex": ...} for bytes that are no text.
void write_text(JsonWriter& out, const NullableText& text);
NullableText read_text(const SceneValue& value);

/// Gives the slot that a reference to this kind means.
using Resolve = std::function<u32(Kind kind, const SceneValue& reference)>;

/// What some rows of one column hold.
struct Cells {
  std::vector<u8> bytes;
  NullableText text;
};

/// One thread uses one of these.
class Field {
 public:
  /// Without `all`, a flags word shows only the player's bits.
  Field(const Table& table, size_t index, bool all);

  const std::string& name() const { return name_; }
  size_t index() const { return index_; }
  const ColumnBase& column() const { return *column_; }

  /// With its key.
  void write(JsonWriter& out, Row row) const;
  /// The numbers of `count` rows in one list, with runs as [value, length].
  void write_runs(JsonWriter& out, Row first, size_t count) const;

  /// These throw `invalid`, naming the field. Bits that the document leaves out are those of `row`.
  Cells read(const SceneValue& value, Row row, const Resolve& resolve) const;
  Cells read_runs(const SceneValue& value, size_t count) const;
  bool holds(Row first, const Cells& cells) const;
  /// Into the same table of a copy of the city.
  void store(Table& table, Row first, const Cells& cells) const;

 private:
  enum class Form : u8 { numbers, text, hex, flags, metres, radians, zones };

  void write_scalar(JsonWriter& out, u64 bits) const;
  void write_flags(JsonWriter& out, u64 bits) const;
  u64 read_scalar(const SceneValue& value) const;
  u64 read_flags(const SceneValue& value, u64 old) const;
  u64 shown_bits(u64 flags) const;

  const ColumnBase* column_;
  size_t index_;
  bool all_;
  Form form_ = Form::numbers;
  std::string name_;
  std::string key_json_;
  std::vector<std::string> bit_names_;
  /// Each bit's name, or each text of the pool, as JSON.
  std::vector<std::string> json_;
};

}  // namespace cityvc
