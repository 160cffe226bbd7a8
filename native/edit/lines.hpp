#pragma once

#include "edit/editor.hpp"

namespace cityvc {

/// A route along these segments, in as many units as it takes.
PathId add_path(Editor& editor, std::span<const SegmentId> route);

/// A stop halfway along a road, and the roads that lead from it to the next.
struct PlannedStop {
  SegmentId road;
  std::vector<SegmentId> onward;
};

/// A complete line, such as a "Bus", that runs round its stops. It needs two at least.
LineId add_line(Editor& editor, std::string_view prefab, std::span<const PlannedStop> stops);
/// Replaces a line's stops. Its vehicles are released.
void reroute(Editor& editor, LineId line, std::span<const PlannedStop> stops);
void remove_stops(Editor& editor, LineId line);
void remove_line(Editor& editor, LineId line);
/// One more than any line of that prefab has.
u16 next_line_number(Editor& editor, std::string_view prefab);

}  // namespace cityvc
