#pragma once

#include "city/building_roles.hpp"
#include "city/city.hpp"
#include "city/names.hpp"

namespace cityvc {

/// What a save implies but does not store, each part worked out when first asked for. One thread uses one of
/// these, and the city must not change meanwhile.
class Survey {
 public:
  explicit Survey(City surveyed) : city(std::move(surveyed)) {}
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  const City city;

  /// These throw if their section is opaque.
  const Network& network() const { return network_ ? *network_ : network_.emplace(city); }
  const BuildingRoles& roles() const { return roles_ ? *roles_ : roles_.emplace(city); }
  const LaneOwners& lane_owners() const {
    return lane_owners_ ? *lane_owners_ : lane_owners_.emplace(network());
  }
  const Names& names() const { return names_ ? *names_ : names_.emplace(city); }
  /// Null if the zones are opaque.
  const ZoneMap* zone_map() const;

  /// The transit line or the building that a node or segment is part of, if any.
  InstanceId owner(NodeId node) const;
  InstanceId owner(SegmentId segment) const;
  bool is_transit(NodeId node) const {
    return network().info(node).type == NetType::transit_link || owner(node).kind() == Kind::line;
  }
  bool is_transit(SegmentId segment) const { return is_transit(network().segments.start_node[segment]); }

  /// Whether a building came by itself and may go by itself. A zoned building that was renamed, made
  /// historical or stands off its zoning counts as placed. A prefab that the catalogue lacks is taken to have
  /// grown if its lot is of a zoned building's size and stands on zoning.
  bool grew(BuildingId id) const;

  /// Empty for what has no place, such as a citizen.
  Box bounds(InstanceId object) const;
  /// The player's name for a district, park or line, else something like "Bus Line 3".
  std::string title(InstanceId object) const;
  /// The title of the district, or else the park, at a point; empty if neither.
  std::string district_at(Vec2 point) const;
  /// The vehicle model that the player chose for a building or line; empty for the default.
  std::string vehicle_choice(InstanceId chooser, bool second = false) const;

 private:
  mutable std::optional<Network> network_;
  mutable std::optional<BuildingRoles> roles_;
  mutable std::optional<LaneOwners> lane_owners_;
  mutable std::optional<Names> names_;
  mutable std::optional<ZoneMap> zone_map_;
  mutable std::vector<InstanceId> node_owners_;
  mutable std::vector<Box> district_bounds_, park_bounds_;
};

}  // namespace cityvc
