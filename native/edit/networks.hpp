#pragma once

#include "edit/editor.hpp"

namespace cityvc {

NodeId add_node(Editor& editor, Vec3 position, std::string_view prefab);
/// A node on the ground, or `elevation` metres above it.
NodeId add_node(Editor& editor, Vec2 position, std::string_view prefab, float elevation = 0);

/// With its lanes and zone blocks. Each direction points from its node into the segment; without them it is
/// straight. Throws `refused` if a node would have a ninth segment.
SegmentId add_segment(Editor& editor, NodeId start, NodeId end, std::string_view prefab);
SegmentId add_segment(Editor& editor, NodeId start, NodeId end, std::string_view prefab, Vec3 start_direction,
                      Vec3 end_direction);

/// Builds straight segments on the ground, from a node through the points.
std::vector<SegmentId> build_road(Editor& editor, NodeId from, std::span<const Vec2> points,
                                  std::string_view prefab);

/// Removes it with its lanes and zone blocks, and any node that it leaves alone.
void bulldoze(Editor& editor, SegmentId segment);

/// Replaces a segment by two that meet at a new node, at parameter `t` of its curve. Its name, zoning and
/// stops pass to them.
NodeId split(Editor& editor, SegmentId segment, float t);
/// The same at an existing node. Returns the piece from the start, then the piece to the end.
std::array<SegmentId, 2> split_at(Editor& editor, SegmentId segment, NodeId junction);

/// Changes its prefab in place, keeping its zoning and stops.
void upgrade(Editor& editor, SegmentId segment, std::string_view prefab);
/// Straight segments stay straight, and their zoning stays where the new blocks cover it.
void move_node(Editor& editor, NodeId node, Vec3 position);

// The pieces of the edits above, for the merge.

/// Enters a segment in its nodes' lists, and takes it out.
void attach(Editor& editor, SegmentId segment);
void detach(Editor& editor, SegmentId segment);
/// Removes it with its lanes, zone blocks and path, but leaves its nodes.
void remove_segment(Editor& editor, SegmentId segment);
void remove_lanes(Editor& editor, SegmentId segment);
/// Removes it with its pillar.
void remove_node(Editor& editor, NodeId node);
/// Works out a node's prefab and shape flags, and the end marks of its segments.
void reshape_node(Editor& editor, NodeId node);
void mark_dead_ends(Editor& editor, NodeId node);
/// Sets a node on the lane with that index, of the nearest of these segments; on none if there are none.
void stand_on_lane(Editor& editor, NodeId node, size_t lane_index, std::span<const SegmentId> segments);
/// Moves whatever stands on these lanes (stops, the ends of footpaths) to the same lane of the nearest of
/// `onto`.
void move_lane_users(Editor& editor, std::span<const LaneId> lanes, std::span<const SegmentId> onto);

}  // namespace cityvc
