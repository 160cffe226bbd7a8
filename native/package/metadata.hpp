#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

/// A mod or Workshop asset that was enabled when the game saved.
struct ModInfo {
  static constexpr u64 no_workshop_id = ~u64{0};

  std::string name;
  u64 workshop_id = no_workshop_id;

  bool operator==(const ModInfo&) const = default;
};

/// A metadata entry: what the game's load list shows of a save or map.
struct Metadata {
  /// Text stands for strings, dates and checksums of entries; monostate for a null field, which has no name.
  using Value =
      std::variant<std::monostate, std::string, bool, u8, i32, u32, i64, u64, float, std::vector<ModInfo>>;
  struct Field {
    std::string type;  ///< Assembly-qualified.
    std::string name;
    Value value;
  };

  std::string type;
  std::string name;
  std::vector<Field> fields;
  /// Values carry no length, so parsing ends at a field of unknown type. That field and all after it, or the
  /// zero padding of old entries, are kept here.
  size_t unread_fields = 0;
  std::string unread;

  static Metadata parse(ByteView entry);
  /// The metadata of a save of game 1.21, whose city entry has the given checksum.
  static Metadata for_save(const std::string& city_name, const std::string& data_checksum);
  SharedBytes to_bytes() const;

  /// Empty if the field is absent, null or of another type.
  std::string text(std::string_view field) const;
  std::vector<ModInfo> list(std::string_view field) const;
  /// Returns false, changing nothing, unless the field exists and holds that type.
  bool set(std::string_view field, Value value);
};

}  // namespace cityvc
