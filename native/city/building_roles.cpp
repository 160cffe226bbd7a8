#include "city/building_roles.hpp"

#include "city/city.hpp"

namespace cityvc {

Footprint lot_of(const Buildings& buildings, BuildingId id) {
  return Footprint::lot(buildings.position[id], buildings.angle[id], buildings.width[id],
                        buildings.length[id]);
}

BuildingRoles::BuildingRoles(const City& city)
    : buildings(city.get<BuildingSection>().buildings),
      infos_(buildings.prefab, city.catalogue(), &Catalogue::building) {
  if (buildings.size() == 0) return;
  parents_.resize(buildings.capacity());
  const auto adopt = [&](BuildingId child, InstanceId parent) {
    if (child && buildings.contains(child)) parents_[child.value] = parent;
  };
  std::vector<BuildingId> with_parts;
  for (const BuildingId id : buildings.ids()) {
    if (!buildings.sub_building[id]) continue;
    adopt(buildings.sub_building[id], InstanceId::of(id));
    with_parts.push_back(id);
  }
  std::erase_if(with_parts, [&](BuildingId id) { return static_cast<bool>(parent(id)); });
  std::vector<bool> seen(buildings.capacity());
  for (const BuildingId main : with_parts) {
    for (BuildingId part = buildings.sub_building[main]; buildings.contains(part) && !seen[part.value];
         part = buildings.sub_building[part]) {
      seen[part.value] = true;
      adopt(part, InstanceId::of(main));
    }
  }
  if (const auto* net = city.find<NetSection>()) {
    for (const Row row : net->nodes.rows()) {
      const BuildingId part = net->nodes.building[row];
      if (part && info(part).placement != Placement::placed)
        adopt(part, InstanceId::of(Kind::node, net->nodes.slot_of(row)));
    }
  }
}

Zone zone_under(const ZoneMap& zones, Vec2 lot_centre) {
  // The centre of an even lot is a corner of four cells, so look a little to each side.
  const Zone first = zones.zone_at(lot_centre + Vec2{2, 1});
  return first != Zone::none ? first : zones.zone_at(lot_centre - Vec2{2, 1});
}

}  // namespace cityvc
