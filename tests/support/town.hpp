#pragma once

// A small town for scenario tests, and words for what players do to it.

#include <functional>

#include "edit/buildings.hpp"
#include "edit/districts.hpp"
#include "edit/landscape.hpp"
#include "edit/lines.hpp"
#include "edit/names.hpp"
#include "edit/networks.hpp"
#include "edit/zoning.hpp"

namespace cityvc::test {

/// Flat land 50 m high, with Basic Roads on a grid of 96 m from (0, 0) to (384, 192).
///   - "Main Street" runs along z = 0, with housing zoned south of it and a house with two residents at (24,
///   -24).
///   - An Elementary School stands at (48, 48), and a bus line runs round the block from (288, 96) to (384,
///   192).
///   - The district "Harbour" covers x from 200 to 400, and ten trees stand along z = 400 from x = 0, 20 m
///   apart.
const City& town();

using Play = std::function<void(Editor&)>;
/// `before_saving` may do what only the game can, such as adding shared strings.
City make_town(const SaveContext& context, const Play& before_saving = {});
/// The city after these edits, saved and read back.
City played(const City& city, const Play& play);

/// These throw if there is none within 10 m.
NodeId node_at(const City& city, Vec2 point);
SegmentId segment_at(const City& city, Vec2 point);
BuildingId building_at(const City& city, Vec2 point);
TreeId tree_at(const City& city, Vec2 point);

/// A road from the node at the first point, or from a new one, through the others.
std::vector<SegmentId> road(Editor& editor, std::vector<Vec2> points, std::string_view prefab = "Basic Road");
/// A house of two by two cells that grew by itself, with one household.
BuildingId grow_house(Editor& editor, Vec2 point, std::string_view prefab = "L1 2x2 Detached01");
/// A station with a sub-building and a track of its own.
BuildingId place_station(Editor& editor, Vec2 point);
/// A bus line round the block of 96 m whose south-west corner this is.
LineId bus_round(Editor& editor, Vec2 corner);

/// The same save with a byte too many in one section, as a newer game might write it.
City with_unknown_field(const City& city, std::string_view tag);

using Told = std::vector<std::string>;
/// The sentences of the diff, sorted.
Told told(const City& before, const City& after);

}  // namespace cityvc::test
