#pragma once

#include "city/zoning.hpp"
#include "edit/editor.hpp"

namespace cityvc {

/// Paints the usable cells whose centres are in the box. Returns how many changed.
size_t paint_zone(Editor& editor, const Box& area, Zone zone);

struct ZonedPoint {
  Vec2 position;
  Zone zone = Zone::none;
};

/// The zoned cells of a segment's blocks.
std::vector<ZonedPoint> zoning_of(const Editor& editor, SegmentId segment);
/// Gives a segment the zone blocks that the game would, painted where they cover these points.
void lay_blocks(Editor& editor, SegmentId segment, std::span<const ZonedPoint> zoning = {});
void remove_blocks(Editor& editor, SegmentId segment);
/// Replaces the blocks of a segment that changed shape or width, keeping their zoning.
void relay_blocks(Editor& editor, SegmentId segment);

}  // namespace cityvc
