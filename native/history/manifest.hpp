#pragma once

// What a version says about itself, as JSON that people and git hosts can read.

#include <map>
#include <optional>

#include "city/summary.hpp"

namespace cityvc {

/// A node, as a later save of the same game still has it. Two players may give out one build index, but
/// hardly at one place.
struct Landmark {
  u32 build_index = 0;
  i32 x = 0;  ///< In whole metres.
  i32 z = 0;

  static Landmark of(u32 build_index, Vec3 position);
  bool operator==(const Landmark&) const = default;
};

/// Known only if the start of the city's stream could be read.
struct CityFacts {
  std::string id;  ///< The same for every save of one city.
  std::string game_version;
  u32 format = 0;
  u32 frame = 0;
  i64 date = 0;  ///< The city's own, in .NET ticks.
  u32 build_index = 0;
  std::map<std::string, u64> counts;
  /// The version that the game was started from, if it came from `checkout`.
  std::string stamp;
  std::optional<Landmark> newest_node;
};

struct Manifest {
  static constexpr std::string_view file_name = "cityvc.json";
  static constexpr u64 store_format = 1;

  std::string sha256;
  u64 size = 0;
  std::string name;
  /// Why the file was only stored by force; empty if it was sound.
  std::string damage;
  std::optional<CityFacts> city;

  std::string to_json() const;
  /// Throws `unsupported` for a later store format, else `damaged`. `label` names the version.
  static Manifest parse(std::string_view json, std::string_view label);
};

CityFacts facts_of(const City& city);

/// The manifest's second file: what the save's metadata lists as enabled. It may list thousands of assets and
/// seldom changes, so versions share it, and listing them does not read it. Counts of uses are left out for
/// the same reason.
inline constexpr std::string_view needs_file_name = "needs.json";
/// The prefabs in use, one a line, so that `commit` can see one vanish without restoring the parent.
inline constexpr std::string_view prefabs_file_name = "prefabs.txt";
std::string prefabs_to_text(const PrefabUses& prefabs);
std::string needs_to_json(const RequiredContent& needs);
RequiredContent parse_needs(std::string_view json, std::string_view label);

}  // namespace cityvc
