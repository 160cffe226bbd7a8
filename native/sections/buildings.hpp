#pragma once

#include "sections/common.hpp"
#include "sections/flags.hpp"

namespace cityvc {

struct Buildings : SlotTable<BuildingId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", edit.bits(BuildingFlag::historical)};
  Column<u32> flags2{this, "flags2", simulation.since(112030)};
  Column<u64> problems{this, "problems", simulation};
  Column<u64> problems2{this, "problems2", simulation.since(115000)};
  /// The first node of its own networks.
  Column<NodeId> net_node{this, "net_node", derived};
  /// The next building in a chain that starts at the main one.
  Column<BuildingId> sub_building{this, "sub_building", derived.since(208)};
  Column<WaterSourceId> water_source{this, "water_source", derived};
  Column<u16> old_water_source{this, "old_water_source", simulation.since(95).before(184)};
  Column<u16> electricity_buffer{this, "electricity_buffer", simulation};
  Column<u16> water_buffer{this, "water_buffer", simulation};
  Column<u16> sewage_buffer{this, "sewage_buffer", simulation};
  Column<u16> heating_buffer{this, "heating_buffer", simulation.since(227)};
  Column<u16> garbage_buffer{this, "garbage_buffer", simulation};
  Column<u16> crime_buffer{this, "crime_buffer", simulation};
  Column<u16> mail_buffer{this, "mail_buffer", simulation.since(111003)};
  Column<u16> custom_buffer1{this, "custom_buffer1", simulation};
  Column<u16> custom_buffer2{this, "custom_buffer2", simulation};
  Column<u16> build_water_height{this, "build_water_height", derived.since(308)};
  /// Zero when the player has switched a service building off.
  Column<u8> production_rate{this, "production_rate", simulation};
  Column<u8> water_pollution{this, "water_pollution", simulation};
  Column<u8> construct_state{this, "construct_state", simulation};
  Column<u8> fire_intensity{this, "fire_intensity", simulation};
  Column<u8> fire_damage{this, "fire_damage", simulation};
  Column<u8> production_state{this, "production_state", simulation};
  Column<u8> health{this, "health", simulation};
  Column<u8> child_health{this, "child_health", simulation.since(113004)};
  Column<u8> senior_health{this, "senior_health", simulation.since(113004)};
  Column<u8> happiness{this, "happiness", simulation};
  Column<u8> citizen_count{this, "citizen_count", simulation};
  Column<u8> temp_import{this, "temp_import", simulation};
  Column<u8> temp_export{this, "temp_export", simulation};
  Column<u8> final_import{this, "final_import", simulation};
  Column<u8> final_export{this, "final_export", simulation};
  Column<u8> electricity_timer{this, "electricity_timer", simulation};
  Column<u8> heating_timer{this, "heating_timer", simulation.since(231)};
  Column<u8> water_timer{this, "water_timer", simulation};
  Column<u8> worker_timer{this, "worker_timer", simulation};
  Column<u8> incoming_timer{this, "incoming_timer", simulation};
  Column<u8> outgoing_timer{this, "outgoing_timer", simulation};
  Column<u8> health_timer{this, "health_timer", simulation};
  Column<u8> death_timer{this, "death_timer", simulation};
  Column<u8> service_timer{this, "service_timer", simulation};
  Column<u8> tax_timer{this, "tax_timer", simulation.since(172)};
  Column<u8> major_timer{this, "major_timer", simulation};
  Column<u8> level_up_progress{this, "level_up_progress", simulation.since(170)};
  /// The lot, in cells of 8 m: along the road, and away from it.
  Column<u8> width{this, "width", derived};
  Column<u8> length{this, "length", derived};
  Column<u8> education1{this, "education1", simulation};
  Column<u8> education2{this, "education2", simulation};
  Column<u8> education3{this, "education3", simulation};
  Column<u8> children{this, "children", simulation.since(113005)};
  Column<u8> teens{this, "teens", simulation};
  Column<u8> youngs{this, "youngs", simulation};
  Column<u8> adults{this, "adults", simulation};
  Column<u8> seniors{this, "seniors", simulation};
  Column<u8> fire_hazard{this, "fire_hazard", simulation.since(175)};
  Column<u8> level{this, "level", simulation.since(207)};
  Column<u32> cargo_traffic_rate{this, "cargo_traffic_rate", simulation.since(115004)};
  Column<u32> garbage_traffic_rate{this, "garbage_traffic_rate", simulation.since(115022)};
  Column<SegmentId> access_segment{this, "access_segment", derived.since(115013).may_dangle()};
  Column<SegmentId> event_access_segment{this, "event_access_segment", derived.since(121017).may_dangle()};
  Column<i32> cash_buffer{this, "cash_buffer", simulation.since(116001)};
  Column<u16> room_cost{this, "room_cost", simulation.since(117005)};
  Column<u16> room_cost_target{this, "room_cost_target", simulation.since(117005)};
  Column<u16> room_max{this, "room_max", simulation.since(117005)};
  Column<u16> room_used{this, "room_used", simulation.since(117005)};
  Column<u8> unemployed0{this, "unemployed0", simulation.since(120001)};
  Column<u8> unemployed1{this, "unemployed1", simulation.since(120001)};
  Column<u8> unemployed2{this, "unemployed2", simulation.since(120001)};
  Column<u8> unemployed3{this, "unemployed3", simulation.since(120001)};
  Column<u8> unemployed{this, "unemployed", simulation.since(120001)};
  Column<EventRouteId> event_route{this, "event_route", derived.since(121005).may_dangle()};
  Column<u32> build_index{this, "build_index", derived};
  /// The height follows the ground, so only x and z are the player's.
  Column<Vec3> position{this, "position", edit};
  Column<float> angle{this, "angle", edit};
  Column<u8> base_height{this, "base_height", derived};
  Column<CitizenUnitId> citizen_units{this, "citizen_units", derived};
  TextColumn prefab{this, "prefab", edit};
  TextColumn race_team{this, "race_team", edit.since(121026)};
};

struct BuildingSection : Section {
  static constexpr std::string_view tag = "BuildingManager";

  Buildings buildings{this, "buildings"};
  PrefabObjects prefab_guides{this, "prefab_guides"};
  PrefabObjects prefab_milestones{this, "prefab_milestones"};
  TextValue guides{this, "guides", simulation};
  Value<std::array<u32, 2>> old_city_problems{this, "old_city_problems", simulation.before(115000)};
  Value<std::array<u64, 4>> city_problems{this, "city_problems", simulation.since(115000)};
  VehicleChoices<BuildingId> vehicle_choices{this, "vehicle_choices"};
  VehicleChoices<BuildingId> second_vehicle_choices{this, "second_vehicle_choices"};
  /// Each is 32 times a factor and a position.
  Value<RawBytes<512>> monument_effects{this, "monument_effects", simulation.since(110016)};
  Value<RawBytes<512>> faculty_bonuses{this, "faculty_bonuses", simulation.since(112001)};

  void layout(Codec& io) override;
};

}  // namespace cityvc
