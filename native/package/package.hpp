#pragma once

#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

/// The types that we act on. An entry may have any other number.
enum class EntryType : i32 {
  object = 1,
  material = 2,
  texture = 3,
  mesh = 4,
  data = 52,
  map_metadata = 100,
  save_metadata = 101,
  system_map_metadata = 102,
  asset_metadata = 103,
  scenario_metadata = 108,
};

struct Entry {
  std::string name;
  std::string checksum;  ///< MD5 as the index gives it. Other entries refer to this one by it.
  EntryType type{};
  SharedBytes bytes;

  static Entry make(std::string name, EntryType type, SharedBytes bytes);
  bool checksum_holds() const;
};

/// The .crp container: an index, then the entries back to back.
struct Package {
  static constexpr u16 newest_format = 12;

  u16 format = newest_format;
  std::string name;
  std::string author;  ///< Empty, or encrypted by the game.
  u32 version = 1;
  std::string main_entry;
  std::vector<Entry> entries;

  /// Reads the index without checking checksums. `label` names the file in errors, which are `damaged`, or
  /// `unsupported` where a newer package format may be the cause.
  static Package parse(const SharedBytes& file, std::string_view label);

  /// The entry that holds the city of a save, map or scenario; null in an asset package.
  const Entry* city_data() const;
  /// The entry that describes that city to the game's load list, or null.
  const Entry* city_metadata() const;

  /// Throws `damaged` if the package holds a city and an entry fails its checksum. Asset packages pass:
  /// some in everyday use were published with a wrong checksum.
  void verify(std::string_view label) const;

  /// Replaces an entry of this package, and mends the metadata's reference to it and the metadata's checksum.
  void replace(const Entry& entry, SharedBytes bytes);

  /// The bytes that come before the first entry.
  Buffer index() const;
  SharedBytes to_bytes() const;
};

}  // namespace cityvc
