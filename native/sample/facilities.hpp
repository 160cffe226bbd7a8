#pragma once

#include "sample/site.hpp"

namespace cityvc {

/// What every few streets have.
inline constexpr std::array local_facilities{
    Facility{"Elementary School", 6, 4, 10000}, Facility{"Medical Clinic", 4, 4, 10000},
    Facility{"Fire House", 4, 3, 12000},        Facility{"Police Station", 4, 3, 12000},
    Facility{"Regular Playground", 4, 4, 2000}, Facility{"Cemetery", 8, 6, 7000},
    Facility{"High School", 8, 6, 24000},       Facility{"Water Tower", 2, 2, 3500}};

/// On the nearest lot by a street, clearing zoned buildings away. Nothing if there is no room.
BuildingId place_facility(Site& site, const Facility& facility, Vec2 near, float reach, Random& random);

struct Station {
  BuildingId building;
  SegmentId track;
};
/// The same for a railway station, with a sub-building and a track of its own behind it.
Station place_station(Site& site, Vec2 near, float reach, Random& random);

}  // namespace cityvc
