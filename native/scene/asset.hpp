#pragma once

// Asset packages as scene documents: one path for each entry, under the first entry that refers to it.

#include "scene/entry_codec.hpp"

namespace cityvc {

inline constexpr size_t max_asset_entries = 20'000;
/// Of entries that refer to entries.
inline constexpr size_t max_reference_depth = 64;

struct Asset {
  /// `label` names the file in errors.
  Asset(const SharedBytes& bytes, std::string_view label);

  SharedBytes file;
  Package package;
  /// These two follow the package's entries.
  std::vector<DecodedEntry> entries;
  std::vector<std::string> paths;
  SceneTree scene{"asset"};
};

/// Turns the checksums by which an asset's entries refer to each other into links, so that an edit shows once
/// and not again in everything above it.
SceneTree with_links(SceneTree scene);
/// The reverse.
SceneTree with_checksums(SceneTree scene);

/// Builds the package that a scene with links describes. Types, pictures and geometry come from the sources,
/// and the order of entries from the first. An entry that stays as it was keeps its checksum, even a wrong
/// one.
SharedBytes build_package(const SceneTree& linked, const std::vector<const Asset*>& sources);

/// Throws `invalid` with `label`, the path and the field for a bad document.
Imported import_asset(ByteView document, std::string_view label, const Asset& onto);

/// Calls `visit` on each text that may refer to an entry, with the key of its field.
template <class Value, class Visit>
void visit_references(Value& value, const Visit& visit, const std::string& key = {}) {
  if (value.type == SceneValue::Type::text) visit(value, key);
  if (const SceneValue* type = value.find("type"); type != nullptr && type->text == "Entry") return;
  for (auto& item : value.items) {
    if (item.key != "md5")
      visit_references(item, visit, value.type == SceneValue::Type::list ? key : item.key);
  }
}

inline constexpr std::string_view package_path = "$package";

}  // namespace cityvc
