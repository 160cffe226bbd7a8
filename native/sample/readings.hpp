#pragma once

#include "sample/site.hpp"

namespace cityvc {

/// Gives fresh, plausible values to the simulation's own columns: buildings' buffers, traffic densities,
/// offers, pulses, coverage, water, weather and the ledger.
void take_readings(Site& site, Random& random);

}  // namespace cityvc
