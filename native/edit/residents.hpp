#pragma once

#include "edit/editor.hpp"

namespace cityvc {

/// Adds an empty unit of five places to the end of a building's chain. `use` is a `CitizenUnitFlag`.
CitizenUnitId add_unit(Editor& editor, BuildingId building, u16 use);
/// Seats a new citizen, at home, in the first free place of a unit, which must have one.
CitizenId add_resident(Editor& editor, CitizenUnitId home, u16 age);

}  // namespace cityvc
