#pragma once

#include "sections/common.hpp"
#include "sections/flags.hpp"

namespace cityvc {

struct Lanes : SlotTable<LaneId> {
  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", derived};
  Column<LaneId> next{this, "next", derived};
  Column<u8> reserved_previous{this, "reserved_previous", simulation.since(163)};
  Column<u8> reserved_next{this, "reserved_next", simulation.since(163)};
  Column<u8> reserved_frame{this, "reserved_frame", simulation.since(163)};
  Column<u16> last_reserver{this, "last_reserver", simulation.since(206)};
};

/// The segments that meet at a node, with the unused places zero.
using NodeSegments = std::array<SegmentId, 8>;

struct Nodes : SlotTable<NodeId> {
  using SlotTable::SlotTable;
  /// The game sets traffic lights itself until the player overrules it.
  Column<u32> flags{this, "flags",
                    edit.bits(NodeFlag::custom_traffic_lights)
                        .bits_while(NodeFlag::traffic_lights, NodeFlag::custom_traffic_lights)};
  Column<u32> flags2{this, "flags2", derived.since(115018)};
  Column<u64> problems{this, "problems", simulation};
  Column<u64> problems2{this, "problems2", simulation.since(115000)};
  Column<u8> max_wait_time{this, "max_wait_time", simulation};
  Column<u16> temp_counter{this, "temp_counter", simulation};
  Column<u16> final_counter{this, "final_counter", simulation};
  Column<Vec3> position{this, "position", edit};
  Column<NodeSegments> segments{this, "segments", derived};
  Column<u32> build_index{this, "build_index", derived};
  /// Its pillar, pole or outside connection.
  Column<BuildingId> building{this, "building", derived};
  /// The chain of nodes that belong to one building.
  Column<NodeId> next_building_node{this, "next_building_node", derived};
  /// Where a stop or a footpath's end meets another network.
  Column<LaneId> lane{this, "lane", derived};
  Column<u8> lane_offset{this, "lane_offset", derived};
  Column<u8> elevation{this, "elevation", derived};
  Column<u8> height_offset{this, "height_offset", derived};
  Column<u8> connect_count{this, "connect_count", derived};
  Column<EventRouteId> event_route{this, "event_route", derived.since(121007).may_dangle()};
  TextColumn prefab{this, "prefab", derived};
};

struct Segments : SlotTable<SegmentId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags",
                    edit.bits(SegmentFlag::invert | SegmentFlag::yield_start | SegmentFlag::yield_end)};
  Column<u32> flags2{this, "flags2", derived.since(114012)};
  Column<u64> problems{this, "problems", simulation.since(226)};
  Column<u64> problems2{this, "problems2", simulation.since(115000)};
  Column<std::array<u32, 2>> traffic_light_states{this, "traffic_light_states", simulation};
  Column<u8> fire_coverage{this, "fire_coverage", simulation.since(185)};
  Column<u8> wetness{this, "wetness", simulation.since(224)};
  Column<u8> condition{this, "condition", simulation.since(229)};
  Column<u16> noise_buffer{this, "noise_buffer", simulation.since(109007)};
  Column<u8> noise_density{this, "noise_density", simulation.since(109007)};
  Column<u8> attractiveness{this, "attractiveness", simulation.since(121030)};
  Column<u32> build_index{this, "build_index", derived};
  Column<u32> modified_index{this, "modified_index", derived};
  Column<LaneId> first_lane{this, "first_lane", derived};
  /// The route between two stops, on a transit line's segment.
  Column<PathId> path{this, "path", derived};
  /// Both point from the node into the segment, with unit length on the map.
  Column<Vec3> start_direction{this, "start_direction", edit};
  Column<Vec3> end_direction{this, "end_direction", edit};
  Column<NodeId> start_node{this, "start_node", derived};
  Column<NodeId> end_node{this, "end_node", derived};
  /// Start left, start right, end left, end right.
  Column<std::array<ZoneBlockId, 4>> blocks{this, "blocks", derived};
  Column<u16> traffic_buffer{this, "traffic_buffer", simulation};
  Column<u8> traffic_density{this, "traffic_density", simulation};
  Column<u16> name_seed{this, "name_seed", derived.since(312)};
  Column<u8> ignores_turn_limit{this, "ignores_turn_limit", derived.since(113015)};
  Column<EventRouteId> event_route{this, "event_route", derived.since(121005).may_dangle()};
  Column<SegmentId> next_event_route_segment{this, "next_event_route_segment",
                                             derived.since(121005).may_dangle()};
  TextColumn prefab{this, "prefab", edit};
  TextColumn tree{this, "tree", edit.since(114002)};
  TextColumn left_fence{this, "left_fence", edit.since(120003)};
  TextColumn right_fence{this, "right_fence", edit.since(120003)};
};

/// One bit for each segment slot: whether the player adjusted the street that it belongs to.
struct AdjustedSegments : List {
  using List::List;
  Column<u64> bits{this, "bits", derived};
};

/// Roads, rails, pipes, power lines and the links between transit stops.
struct NetSection : Section {
  static constexpr std::string_view tag = "NetManager";

  Lanes lanes{this, "lanes"};
  Nodes nodes{this, "nodes"};
  Segments segments{this, "segments"};
  PrefabObjects prefab_guides{this, "prefab_guides"};
  PrefabObjects prefab_milestones{this, "prefab_milestones"};
  TextValue guides{this, "guides", simulation};
  Value<std::array<u8, 2>> max_wetness{this, "max_wetness", simulation.since(237)};
  Value<u32> renamed_count{this, "renamed_count", simulation.since(319)};
  AdjustedSegments adjusted{this, "adjusted"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
