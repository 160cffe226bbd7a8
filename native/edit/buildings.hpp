#pragma once

#include "edit/editor.hpp"

namespace cityvc {

struct Lot {
  Vec2 position;
  float angle = 0;  ///< Radians. The width runs along (cos, sin).
  u8 width = 4;     ///< In cells of 8 m.
  u8 length = 4;
};

/// A finished, working building on the ground.
BuildingId place_building(Editor& editor, std::string_view prefab, const Lot& lot);
/// Makes a building, or a segment with its nodes, part of another building, as a station's tracks are.
void add_sub_building(Editor& editor, BuildingId main, BuildingId part);
void add_own_segment(Editor& editor, BuildingId owner, SegmentId segment);
BuildingId add_pillar(Editor& editor, NodeId node, std::string_view prefab);

void move_building(Editor& editor, BuildingId building, Vec2 position, float angle);
/// Removes it with its sub-buildings and own networks.
void bulldoze(Editor& editor, BuildingId building);
/// Removes the one building, with its citizen units and water source.
void remove_building(Editor& editor, BuildingId building);

}  // namespace cityvc
