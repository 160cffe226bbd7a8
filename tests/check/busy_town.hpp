#pragma once

#include "check/check.hpp"
#include "city/lines.hpp"
#include "sections/buildings.hpp"
#include "sections/citizens.hpp"
#include "sections/vehicles.hpp"
#include "sections/water_flow.hpp"
#include "sections/zones.hpp"
#include "support/town.hpp"

namespace cityvc::test {

inline constexpr Vec2 house_place{24, -24};
inline constexpr Vec2 school_place{48, 48};
inline constexpr Vec2 station_place{200, 240};
inline constexpr Vec2 bus_place{300, 96};
inline constexpr LineId bus_line{1};
inline constexpr VehicleId bus{1};
inline constexpr VehicleId bus_trailer{2};
inline constexpr CitizenInstanceId walker{1};

/// The town with a station, an articulated bus, a walker and a parked car, so that every table has a row.
inline const City& busy_town() {
  static const City city = played(town(), [](Editor& editor) {
    place_station(editor, station_place);
    const BuildingId house = building_at(editor.city(), house_place);
    const std::array route{segment_at(editor.city(), {48, 0})};
    const CitizenId resident{1};

    Vehicles& vehicles = editor.edit<VehicleSection>().vehicles;
    vehicles.position.at(editor.create<VehicleId>()) = at_height(bus_place, 50);
    vehicles.trailer.at(bus) = editor.create<VehicleId>();
    for (const VehicleId id : {bus, bus_trailer}) vehicles.prefab.set(id, "Bus");
    vehicles.line.at(bus) = bus_line;
    vehicles.set_target(bus, InstanceId::of(editor.city().get<TransitSection>().lines.first_stop[bus_line]));
    vehicles.citizen_units.at(bus) = editor.create<CitizenUnitId>();
    vehicles.path.at(bus) = add_path(editor, route);

    ParkedVehicles& parked = editor.edit<VehicleSection>().parked;
    const auto car = editor.create<ParkedVehicleId>();
    parked.prefab.set(car, "Sedan");
    parked.owner.at(car) = resident;

    CitizenInstances& walkers = editor.edit<CitizenSection>().instances;
    walkers.prefab.set(editor.create<CitizenInstanceId>(), "Casual Male");
    walkers.citizen.at(walker) = resident;
    walkers.set_target(walker, InstanceId::of(house));
    walkers.path.at(walker) = add_path(editor, route);
  });
  return city;
}

/// A copy of the busy town with its tables at hand, to be damaged with nothing mended.
struct Scene {
  City city = busy_town();
  Nodes& nodes = city.edit<NetSection>().nodes;
  Segments& segments = city.edit<NetSection>().segments;
  Lanes& lanes = city.edit<NetSection>().lanes;
  ZoneBlocks& blocks = city.edit<ZoneSection>().blocks;
  Buildings& buildings = city.edit<BuildingSection>().buildings;
  CitizenUnits& units = city.edit<CitizenSection>().units;
  CitizenInstances& walkers = city.edit<CitizenSection>().instances;
  Vehicles& vehicles = city.edit<VehicleSection>().vehicles;
  Paths& paths = city.edit<PathSection>().units;
  Lines& lines = city.edit<TransitSection>().lines;
  Editor editor{city};

  NodeId corner = node_at(city, {0, 0});
  NodeId crossing = node_at(city, {96, 96});
  SegmentId street = segment_at(city, {48, 0});
  SegmentId next_street = segment_at(city, {144, 0});
  BuildingId house = building_at(city, house_place);
  BuildingId school = building_at(city, school_place);
  BuildingId station = building_at(city, station_place);
  std::vector<Stop> stops = stops_of(Network(city), lines.first_stop[bus_line]);

  LaneId last_lane(SegmentId id) const { return Network(city).lanes_of(id).back(); }
};

}  // namespace cityvc::test
