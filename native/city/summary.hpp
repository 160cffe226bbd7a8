#pragma once

// What a city needs in order to load, and how full it is.

#include <map>

#include "city/city.hpp"

namespace cityvc {

/// What the game's load list shows of the city. Empty in an asset package, or if the entry cannot be read.
Metadata readable_metadata(const Package& package);
/// The name of the city or map, or else of the package.
std::string package_title(const Package& package);

/// One Workshop item, which may hold many prefabs.
struct RequiredAsset {
  u64 workshop_id = ModInfo::no_workshop_id;
  /// As the metadata gives it, or else that of its first prefab in alphabetical order.
  std::string name;
  /// Objects that use one of its prefabs. Zero if it was only enabled, or no section was decoded.
  size_t uses = 0;

  bool operator==(const RequiredAsset&) const = default;
};

struct RequiredContent {
  std::vector<ModInfo> mods;          ///< In the metadata's order.
  std::vector<RequiredAsset> assets;  ///< By id. Those that are not from the Workshop come last.
};

/// What the metadata lists as enabled. It decodes no section; unreadable metadata lists nothing.
RequiredContent listed_content(const Package& package);
/// The same, with the Workshop assets that objects use. It decodes every section, and skips opaque ones.
RequiredContent required_content(const City& city);

/// Objects by prefab. The names last as long as the city.
using PrefabUses = std::map<std::string_view, size_t>;
/// Those of segments, buildings, trees and props. It decodes only their sections.
PrefabUses placed_prefabs(const City& city);
RequiredContent required_content(const Package& package, const PrefabUses& prefabs);

/// The item of a prefab named "<id>.<name>", or `ModInfo::no_workshop_id`.
u64 workshop_id_of(std::string_view prefab);
/// Empty for `ModInfo::no_workshop_id`.
std::string workshop_link(u64 workshop_id);

/// The networks and buildings in use that the city's catalogue does not list, and so classifies by guess.
PrefabUses guessed_prefabs(const City& city);

struct ObjectCount {
  Kind kind = Kind::none;
  size_t count = 0;
  /// The most that this save can hold, which mods may raise. Zero where the game's list grows as needed.
  size_t limit = 0;

  /// At 90% of the limit or more.
  bool is_near_limit() const { return limit != 0 && count * 10 >= limit * 9; }
};

/// One count for each kind of object whose section decodes. The most familiar kinds come first.
std::vector<ObjectCount> object_counts(const City& city);

}  // namespace cityvc
