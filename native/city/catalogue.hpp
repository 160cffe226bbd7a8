#pragma once

// A save names its prefabs and says nothing else of them. The catalogue says what they are.

#include <string>
#include <unordered_map>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

enum class NetType : u8 {
  road,
  rail,
  metro,
  footpath,
  pipe,
  power_line,
  transit_link,
  ship,
  air,
  connection,
  landscape
};
enum class NetLevel : u8 { ground, bridge, tunnel };

struct NetInfo {
  NetType type = NetType::road;
  NetLevel level = NetLevel::ground;
  /// The game's class, such as "Small Road". Where two meet, the node is a transition.
  std::string_view family;
  bool highway = false;
  float half_width = 8;
  /// Of every kind: pavements and parking count too.
  u8 lanes = 6;
  bool forward = true;
  bool backward = true;
  bool guessed = false;

  bool has_zoning() const { return type == NetType::road && level == NetLevel::ground && !highway; }
  /// Whether it takes up room that nothing else may share.
  bool is_solid() const {
    return type == NetType::road || type == NetType::rail || type == NetType::metro ||
           type == NetType::footpath;
  }
};

enum class Placement : u8 {
  placed,   ///< By the player.
  zoned,    ///< Grows on zoning.
  part,     ///< Comes with a network or another building.
  unknown,  ///< Only the save can tell: see `BuildingRoles`.
};

struct BuildingInfo {
  Placement placement = Placement::unknown;
  /// The game's names, such as "LandfillSiteAI", "Garbage" and "ResidentialLow". Empty if unknown.
  std::string_view ai;
  std::string_view service;
  std::string_view sub_service;
  u8 level = 1;
  bool guessed = false;
};

class Catalogue {
 public:
  /// The base game's prefabs.
  static const std::shared_ptr<const Catalogue>& built_in();
  /// This catalogue plus the rows of a table exported from a game, which win. `label` names it in errors.
  std::shared_ptr<const Catalogue> extended(std::string table, std::string_view label) const;

  /// A name that is not listed is classified by its words, and marked as guessed.
  NetInfo net(std::string_view prefab) const;
  BuildingInfo building(std::string_view prefab) const;

 private:
  void read(std::string_view table, std::string_view label);

  std::vector<std::shared_ptr<const std::string>> texts_;
  std::unordered_map<std::string_view, NetInfo> nets_;
  std::unordered_map<std::string_view, BuildingInfo> buildings_;
};

/// A prefab's name without its Workshop id and suffix: "123.Big Park_Data" gives "Big Park".
std::string_view display_name(std::string_view prefab);

}  // namespace cityvc
