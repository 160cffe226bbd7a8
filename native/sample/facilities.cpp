#include "sample/facilities.hpp"

#include "edit/networks.hpp"
#include "sample/people.hpp"

namespace cityvc {

BuildingId place_facility(Site& site, const Facility& facility, Vec2 near, float reach, Random& random) {
  const std::optional<Lot> lot = site.find_lot(facility.width, facility.length, near, reach);
  if (!lot) return {};
  site.evict(*lot);
  const BuildingId id = site.build(facility.prefab, *lot);
  move_in(site, id, random);
  site.spend(facility.cost);
  return id;
}

Station place_station(Site& site, Vec2 near, float reach, Random& random) {
  const std::optional<Lot> grounds = site.find_lot(14, 7, near, reach);
  if (!grounds) return {};
  site.evict(*grounds);
  const auto place = [&](float aside, float forward) {
    return grounds->position + bearing(grounds->angle) * aside + front_of(grounds->angle) * forward;
  };
  Editor& editor = site.editor;
  const BuildingId hall = site.build("Train Station", {place(-8, 12), grounds->angle, 10, 4});
  add_sub_building(editor, hall,
                   site.build("Integrated Metro Station", {place(44, 12), grounds->angle, 2, 4}));
  move_in(site, hall, random);
  constexpr std::string_view prefab = "Train Station Track";
  const NodeId start = add_node(editor, place(-52, -20), prefab);
  const SegmentId track = build_road(editor, start, std::array{place(52, -20)}, prefab).front();
  add_own_segment(editor, hall, track);
  site.note(track);
  site.spend(45000);
  return {hall, track};
}

}  // namespace cityvc
