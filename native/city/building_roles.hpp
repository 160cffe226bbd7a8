#pragma once

#include "city/network.hpp"
#include "city/zoning.hpp"
#include "sections/buildings.hpp"

namespace cityvc {

Footprint lot_of(const Buildings& buildings, BuildingId id);
Zone zone_under(const ZoneMap& zones, Vec2 lot_centre);
inline bool stands_on_zoning(const ZoneMap& zones, Vec2 lot_centre) {
  return zone_under(zones, lot_centre) != Zone::none;
}

/// What each building is, and which are parts of something else. One thread uses one of these.
class BuildingRoles {
 public:
  explicit BuildingRoles(const City& city);

  const Buildings& buildings;

  BuildingInfo info(BuildingId id) const { return infos_[buildings.row(id)]; }
  /// The main building of a sub-building, the node of a pillar or pole, or nothing.
  InstanceId parent(BuildingId id) const {
    return id.value < parents_.size() ? parents_[id.value] : InstanceId{};
  }

 private:
  PrefabInfos<BuildingInfo> infos_;
  std::vector<InstanceId> parents_;
};

}  // namespace cityvc
