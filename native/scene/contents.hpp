#pragma once

// What of a city goes into its document, and under which paths. Export and import both follow this.

#include "city/city.hpp"
#include "city/names.hpp"
#include "scene/fields.hpp"

namespace cityvc {

/// One table as the document shows it.
struct Sheet {
  std::string_view tag;
  size_t table_index = 0;  ///< In its section; 0 is the section's own values.
  const Table* table = nullptr;
  /// The path of the section's values, or the parent of the table's items.
  std::string path;
  std::string type;
  std::vector<Field> fields;
  /// Of a grid or a long list, the items under each path; otherwise 0.
  size_t row_length = 0;
  bool has_names = false;

  /// Its objects hold nothing of a player's but names, so only the named ones are listed.
  bool only_named() const { return fields.empty(); }
  InstanceId object(size_t slot) const { return InstanceId::of(table->kind(), static_cast<u32>(slot)); }
  /// The numbers in its paths are below this.
  size_t end() const {
    return row_length == 0 ? table->capacity() : (table->size() + row_length - 1) / row_length;
  }
  Row first_row(size_t number) const { return table->row_at(number * std::max<size_t>(row_length, 1)); }
  size_t length_of_row(size_t number) const {
    return std::min(row_length, table->size() - number * row_length);
  }
  std::string path_of(size_t number) const {
    return table_index == 0 ? path : path + '/' + std::to_string(number);
  }
};

/// Bytes that we carry unread.
struct OpaquePart {
  std::string path;
  ByteView bytes;
};

/// The city must outlive it.
class Contents {
 public:
  Contents(const City& city, bool all);

  /// Whether a path with this number is in the document.
  bool lists(const Sheet& sheet, size_t number) const {
    return sheet.first_row(number) && (!sheet.only_named() || !names.of(sheet.object(number)).empty());
  }
  /// Null if the document holds none of that kind.
  const Sheet* sheet_of(Kind kind) const;
  /// The name and fields of one path.
  void write(JsonWriter& out, const Sheet& sheet, size_t number) const;

  Names names;
  std::vector<Sheet> sheets;
  std::vector<OpaquePart> opaque;

 private:
  void add(std::string_view tag, const Section& section, bool all);
  bool has_named(Kind kind) const;
};

}  // namespace cityvc
