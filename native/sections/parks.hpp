#pragma once

// The park areas of DistrictSection: parks, industry areas, campuses, airports and pedestrian zones.

#include "sections/section.hpp"

namespace cityvc {

enum class ParkType : u8 {
  none,
  city_park,
  amusement_park,
  zoo,
  nature_reserve,
  industry,
  farming,
  forestry,
  ore,
  oil,
  campus,
  trade_school,
  liberal_arts,
  university,
  airport,
  pedestrian_zone,
};

/// "nature reserve".
std::string_view park_type_name(ParkType type);

/// Slot 0 is live and stands for no park. The columns after the common ones are stored only for their type of
/// park, and must be zero in any other.
struct Parks : SlotTable<ParkId> {
  static constexpr size_t most_reasons = 64;
  static constexpr size_t most_gates = 255;

  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", derived.since(110001)};
  Column<u32> event_policies{this, "event_policies", edit.since(112015)};
  Column<u32> park_policies{this, "park_policies", edit.since(110009)};
  Column<u32> park_effects{this, "park_effects", simulation.since(110009)};
  Column<u32> specializations{this, "specializations", edit.since(115012)};

  /// It picks the default name.
  Column<u64> random_seed{this, "random_seed", derived};
  Column<BuildingId> main_gate{this, "main_gate", derived.since(110002).may_dangle()};
  Column<u16> condition{this, "condition", simulation.since(110005)};
  Column<RawBytes<6>> old_entertainment{this, "old_entertainment", simulation.since(110007).before(110014)};
  Column<RawBytes<4>> entertainment{this, "entertainment", simulation.since(110014)};
  Column<RawBytes<4>> old_happiness{this, "old_happiness", simulation.since(115011).before(115022)};
  Column<RawBytes<16>> happiness{this, "happiness", simulation.since(115022)};
  Column<u32> last_visitors{this, "last_visitors", simulation.since(110014)};
  Column<u32> total_visitors{this, "total_visitors", simulation.since(110008)};
  Column<RawBytes<8>> ticket_income{this, "ticket_income", simulation.since(110008)};
  Column<u16> ticket_price{this, "ticket_price", edit.since(110008)};
  Column<RawBytes<8>> visitors{this, "visitors", simulation.since(110008)};
  /// A `ParkType`. It follows from the main building.
  Column<u8> type{this, "type", derived.since(110011)};
  Column<u8> level{this, "level", simulation.since(110011)};
  Column<BuildingId> random_gate{this, "random_gate", simulation.since(110012).may_dangle()};
  Column<u8> temp_gate_count{this, "temp_gate_count", simulation.since(110012)};
  Column<u8> gate_count{this, "gate_count", simulation.since(110012)};
  Column<RawBytes<8>> capacities{this, "capacities", simulation.since(110018)};
  Column<u8> day_night_count{this, "day_night_count", simulation.since(110019)};
  Column<RawBytes<4>> attractiveness{this, "attractiveness", simulation.since(110020)};
  Column<u8> area_factor{this, "area_factor", simulation.since(110024)};
  Column<RawBytes<4>> work_bonuses{this, "work_bonuses", simulation.since(111011)};
  Column<u64> production{this, "production", simulation.since(111009)};
  Column<RawBytes<4>> workers{this, "workers", simulation.since(111009)};

  // Industry areas: for each of thirteen materials.
  Column<std::array<RawBytes<40>, 13>> materials{this, "materials", simulation.since(111009)};
  Column<std::array<RawBytes<16>, 13>> material_trade{this, "material_trade", simulation.since(111010)};

  // Campuses, and slot 0.
  Column<RawBytes<22>> campus_counts{this, "campus_counts", simulation.since(112008)};
  TextColumn year_reports{this, "year_reports", simulation.since(112008)};
  Column<u8> is_main_campus{this, "is_main_campus", derived.since(112008)};
  Column<u8> grant{this, "grant", simulation.since(112008)};
  Column<u8> coaches{this, "coaches", edit.since(112008)};
  Column<i16> cheerleading_budget{this, "cheerleading_budget", edit.since(112008)};
  Column<u8> academic_staff{this, "academic_staff", edit.since(112025)};
  Column<float> academic_progress{this, "academic_progress", simulation.since(112025)};
  Column<std::array<i64, 25>> coach_hire_dates{this, "coach_hire_dates", simulation.since(112008)};
  Column<u8> win_chance{this, "win_chance", simulation.since(112008)};
  Column<i16> varsity_identity{this, "varsity_identity", edit.since(112008)};
  Column<std::array<u8, 3>> varsity_colour{this, "varsity_colour", edit.since(112008)};
  Column<i16> trophies{this, "trophies", simulation.since(112009)};
  Column<i16> static_modifier{this, "static_modifier", simulation.since(112011)};
  Column<i16> dynamic_modifier{this, "dynamic_modifier", simulation.since(112012)};
  Column<u16> sports{this, "sports", simulation.since(112013)};
  Column<u8> away_matches{this, "away_matches", simulation.since(112014)};
  Column<i16> campus_buildings{this, "campus_buildings", simulation.since(112024)};

  // Airports.
  Column<float> ground_height{this, "ground_height", derived.since(114000)};
  Column<RawBytes<8>> air_passengers{this, "air_passengers", simulation.since(114004)};
  Column<RawBytes<3>> airport_states{this, "airport_states", simulation.since(114008)};
  Column<RawBytes<8>> airport_counts{this, "airport_counts", simulation.since(114010)};
  Column<RawBytes<8>> airport_counts2{this, "airport_counts2", simulation.since(114011)};

  // Pedestrian zones. Each array is zero past its count.
  Column<u32> reason_count{this, "reason_count", simulation.since(115003)};
  /// The reason of each queue of `Deliveries`: requests, then as many of suggestions.
  Column<RawBytes<2 * most_reasons>> queue_reasons{this, "queue_reasons", simulation.since(115003)};
  /// As many as `gate_count` and `temp_gate_count`.
  Column<std::array<BuildingId, most_gates>> service_points{this, "service_points",
                                                            simulation.since(115013).may_dangle()};
  Column<std::array<BuildingId, most_gates>> temp_service_points{this, "temp_service_points",
                                                                 simulation.since(115013).may_dangle()};
  /// A service point picked for each category of vehicle.
  Column<u8> pick_count{this, "pick_count", simulation.since(115013)};
  Column<std::array<u64, most_reasons>> pick_categories{this, "pick_categories", simulation.since(115013)};
  Column<std::array<BuildingId, most_reasons>> picks{this, "picks", simulation.since(115013).may_dangle()};
  Column<std::array<RawBytes<42>, 4>> zone_counts{this, "zone_counts", simulation.since(115007)};
  Column<std::array<u32, 4>> zoned_cells{this, "zoned_cells", simulation.since(115015)};
  Column<RawBytes<2>> zone_focus{this, "zone_focus", simulation.since(115015)};
  Column<RawBytes<16>> old_goods{this, "old_goods", simulation.since(115016).before(115021)};
  Column<RawBytes<8>> goods_sold{this, "goods_sold", simulation.since(115016)};
  Column<std::array<RawBytes<17>, most_reasons>> reason_totals{this, "reason_totals",
                                                               simulation.since(115021)};
  Column<RawBytes<2>> has_service_points{this, "has_service_points", simulation.since(115023)};
};

/// Buildings that wait for a pedestrian zone's service points. Those of a zone that is gone are not written.
struct Deliveries : List {
  using List::List;
  Column<ParkId> park{this, "park", simulation.may_dangle()};
  Column<u8> queue{this, "queue", simulation};
  Column<BuildingId> building{this, "building", simulation.may_dangle()};
};

void park_record(Codec& io, Row row, Parks& parks, Deliveries& deliveries);
/// The deliveries that the stream can hold, in its order.
std::vector<Row> stored_deliveries(const Parks& parks, const Deliveries& deliveries);

}  // namespace cityvc
