#pragma once

// Districts and park areas. `AreaId` is a `DistrictId` or a `ParkId`.

#include "edit/editor.hpp"
#include "sections/districts.hpp"

namespace cityvc {

/// With no ground yet. The seed picks the game's default name.
template <class AreaId>
AreaId add_area(Editor& editor, u64 seed);
/// Gives it all of the cells whose centres are in the box. No area erases.
template <class AreaId>
void paint_area(Editor& editor, AreaId area, const Box& box);
/// Removes it and its paint.
template <class AreaId>
void remove_area(Editor& editor, AreaId area);

/// A cell as the game keeps it: each area once, the strongest first, and unused places holding other numbers.
template <class AreaId>
PaintCell<AreaId> tidied(const PaintCell<AreaId>& cell);

}  // namespace cityvc
