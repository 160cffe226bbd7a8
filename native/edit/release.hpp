#pragma once

// Letting go of what pointed at removed objects, as the game would.

#include "edit/editor.hpp"

namespace cityvc {

/// Frees a chain of units. Its citizens live on, without that home, job or seat.
void release_units(Editor& editor, CitizenUnitId first);
void release_water_source(Editor& editor, WaterSourceId source);
/// With its trailers, seats and path.
void release_vehicle(Editor& editor, VehicleId vehicle);

/// Visits every section that can refer to something that the editor freed. Throws `unsupported` if one of
/// them is opaque, bookkeeping aside.
void release_references(Editor& editor);

}  // namespace cityvc
