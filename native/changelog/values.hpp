#pragma once

// Fields and references as JSON, out and back. Only this layer's .cpp files include it.

#include <nlohmann/json.hpp>

#include "changelog/references.hpp"

namespace cityvc::changelog {

/// Its reals are floats, so each is printed in its shortest form and read back exactly.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, i64, u64, float>;

/// A part of a log being read. Whatever is not as asked throws `damaged`, with the path to it.
class Input {
 public:
  Input(const Json& value, std::string path) : value_(&value), path_(std::move(path)) {}

  const Json& json() const { return *value_; }
  bool has(std::string_view key) const { return value_->contains(key); }
  Input operator[](std::string_view key) const;
  std::vector<Input> items(size_t most) const;
  /// None if the member is absent.
  std::vector<Input> items_of(std::string_view key, size_t most) const;
  std::string_view text() const;
  /// A number, or its digits as text.
  u64 whole(u64 most = ~u64{0}) const;
  std::vector<u32> wholes(u32 most) const;
  /// A coordinate or an angle.
  float real() const;
  Reference reference() const;
  std::string base64() const;
  /// The bits of one scalar.
  u64 scalar(Shape shape) const;
  void read_value(ColumnBase& column, Row row) const;
  /// Fields that are absent become zero, and references stay as they are.
  void read_fields(Table& table, Row row) const;
  /// The cells of a grid, from runs.
  std::vector<u32> cells(size_t grid_size) const;

  [[noreturn]] void malformed(std::string_view problem) const;

 private:
  const Json* value_;
  std::string path_;
};

Json value_json(const ColumnBase& column, Row row);
/// Every field that is stored, is not zero and holds no slot.
Json fields_json(const Table& table, Row row);
/// All of a field, or the player's bits of it within `mask`.
Json setting_json(const ColumnBase& column, Row row, u64 mask);
Json reference_json(const Reference& reference);
/// What a player can set on a segment, read in the direction of its reference.
Json style_json(const Survey& survey, SegmentId segment);
/// Ascending cells as pairs of a first cell and a count.
Json runs_json(const std::vector<u32>& cells);
Json base64_json(ByteView bytes);
/// Equal for the same bytes, or for none.
std::string blob_digest(const ModData* data);
/// Equal for equal values in these cells of a grid.
std::string cells_digest(const ColumnBase& column, const std::vector<u32>& cells);
/// Equal for the same owners, by seed, of these cells of paint.
std::string paint_digest(const Survey& survey, Kind kind, const std::vector<u32>& cells);

}  // namespace cityvc::changelog
