#pragma once

#include "sample/site.hpp"

namespace cityvc {

struct TrafficCounts {
  size_t vehicles = 0;
  size_t walkers = 0;
  size_t parked = 0;

  static TrafficCounts of(const City& city);
};

/// Sends people and vehicles from door to door, and buses round their lines, until there are this many or
/// nobody is left to go.
void fill_traffic(Site& site, Random& random, const TrafficCounts& wanted);
/// Most travellers arrive and are gone, and the rest get further along their routes.
void let_traffic_arrive(City& city, Random& random);

}  // namespace cityvc
