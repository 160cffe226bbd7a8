#pragma once

#include "sample/site.hpp"

namespace cityvc {

void add_household(Editor& editor, BuildingId home, Random& random);
/// Gives a new building its households, or its empty places for workers, pupils and visitors.
void move_in(Site& site, BuildingId building, Random& random);
/// Seats the jobless and children in vacant places, and counts the population.
void find_jobs(Editor& editor, Random& random);
/// Citizens age, and some are born and some go, the homeless first.
void let_citizens_age(Site& site, Random& random, double days);

}  // namespace cityvc
