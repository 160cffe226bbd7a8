// Districts and every type of park, as the published readers that docs/format.md lists describe them.

#include <catch2/catch.hpp>

#include "support/by_hand.hpp"

using namespace cityvc;
using test::ByHand;

namespace {

constexpr size_t district = 127;
constexpr size_t park = 9;

/// Sets bit `n` of the n-th mask.
void policies(ByHand& hand) {
  std::vector<u64> packed(16 * 32 * 128 / 8);
  size_t mask = 0;
  const auto set = [&](const char* table, size_t slot, std::initializer_list<const char*> columns) {
    for (const char* column : columns) {
      const size_t bit = (mask * 32 + mask) * 128 + slot;
      packed[bit / 8] |= 1U << bit % 8;
      hand.on(table, {slot}).expect(column, 4, 1U << mask++);
    }
  };
  set("districts", district,
      {"specializations", "service_policies", "taxation_policies", "planning_policies", "special_policies",
       "specialization_effects", "service_effects", "taxation_effects", "planning_effects", "special_effects",
       "event_policies", "event_effects"});
  set("parks", park, {"event_policies", "park_policies", "park_effects", "specializations"});
  hand.array(1, packed);
}

void district_record(ByHand& hand, size_t slot) {
  hand.on("districts", {slot});
  hand.records(
      "random_seed:8 temp_population:3 population:3 population_changes:2*16 happiness:1 crime_rate:1 "
      "ages:33*5 health:33*5 lifespan:331 school_demand:33*3");
  for (int i = 0; i < 6; ++i) hand.records("zones:33433311333331111141332222223341 collapsed:22");
  hand.records(
      "specialized:3*48 green_specialized:3*24 births_and_deaths:33*2 education:3*32 education:33*6 "
      "capacities:333344*2 capacities:3344*2 capacities:3*6 jails:3333 criminals:224 taxis:22 "
      "snow_dumps:4444 heating:33 snow_cover:44 tanks_and_shelters:4433*2 power_sources:3333 "
      "libraries:33 care:3*8 industries:3*30");
  for (int i = 0; i < 5; ++i) hand.records("consumption:333342333333444433334211 heat_consumption:33");
  hand.records("usage:3*8 ground:44241");
  for (int i = 0; i < 2; ++i) hand.records("trade:4*15 mail_trade:444 fish_trade:444");
  for (int i = 0; i < 3; ++i) hand.records("tourist_visits:333 tourists:33");
  hand.records("subcultures:3431*4");
  if (slot == 0)
    hand.records(
        "hotel_counts:3333 hotel_colour:1111 hotel_popularity:333 hotel_name:t hotel_chain:1 hotel_bonus:33");
  hand.records(slot == 0 ? ":1=0" : ":1=1 style:t").records("library_visitors:33 airline:1");
}

void campus(ByHand& hand) {
  hand.records("campus_counts:2224444");
  for (u64 report = 0; report < 13; ++report) {
    hand.records(":44112 :4444 :8").array(8, {1, 5, report, 9, 2}).array(8, {7, report, 0, 0, 3});
    for (int i = 0; i < 3; ++i) hand.array(1, {4, 0, report, 1, 1});
    hand.array(1, {0x15}).records(":1888").text("A milestone").records(":2");
  }
  hand.records(
      "is_main_campus:1=1 grant:1 coaches:1 cheerleading_budget:2 academic_staff:1 academic_progress:4");
  std::string dates;
  for (int i = 0; i < 25; ++i) dates += " coach_hire_dates";
  hand.by_slot(8, dates).records("win_chance:1 varsity_identity:2");
  hand.by_slot(1, "varsity_colour varsity_colour varsity_colour");
  hand.records("trophies:2 static_modifier:2 dynamic_modifier:2 sports:2").arrays(1, "away_matches");
  hand.records("campus_buildings:2");
}

/// With two reasons, and one building in the second queue of suggestions.
void pedestrian_zone(ByHand& hand) {
  hand.records(
      "reason_count:4=2 queue_reasons:1 :4=0 queue_reasons:1 :4=0 queue_reasons:1 :4=0 queue_reasons:1 :4=1");
  hand.on("deliveries")
      .arrays(2, "building")
      .expect("park", 1, park)
      .expect("queue", 1, 3)
      .on("parks", {park});
  hand.by_slot(2, "service_points service_points").by_slot(2, "temp_service_points");
  hand.records("pick_count:1=2 pick_categories:8 picks:2 pick_categories:8 picks:2");
  for (int i = 0; i < 4; ++i) hand.records("zone_counts:3*14 zoned_cells:4");
  hand.records("zone_focus:11 goods_sold:44 reason_totals:14444*2 has_service_points:11");
}

void park_record(ByHand& hand, size_t slot, int type) {
  hand.on("parks", {slot});
  hand.records(
      "random_seed:8 main_gate:2 condition:2 entertainment:22 happiness:4444 last_visitors:4 "
      "total_visitors:4 ticket_income:44 ticket_price:2 visitors:2222");
  hand.records("type:1=" + std::to_string(type));
  hand.records(
      "level:1 random_gate:2 temp_gate_count:1=1 gate_count:1=2 capacities:2222 day_night_count:1 "
      "attractiveness:22 area_factor:1 work_bonuses:1111 production:8 workers:22");
  for (int i = 0; type >= 5 && type <= 9 && i < 13; ++i) hand.records("materials:4*10 material_trade:4444");
  if ((type >= 10 && type <= 13) || slot == 0) campus(hand);
  if (type == 14)
    hand.records("ground_height:4 air_passengers:44 airport_states:111 airport_counts:44 airport_counts2:44");
  if (type == 15) pedestrian_zone(hand);
}

}  // namespace

TEST_CASE("Districts and each type of park are read as their sources describe them") {
  const int type = GENERATE(range(0, 16));
  CAPTURE(type);
  ByHand hand(type % 2 == 1 ? 121034 : 118011);
  hand.records("airline_name:t airport_panel_opened:1=1");
  hand.on("districts", {0, district})
      .buffer(4, 0, 128, "flags")
      .on("parks", {0, park})
      .buffer(4, 0, 128, "flags");
  policies(hand);
  for (const size_t slot : {size_t{0}, district}) district_record(hand, slot);
  park_record(hand, 0, 0);
  park_record(hand, park, type);
  for (const char* grid : {"district_paint", "park_paint"})
    hand.on(grid, {1, 262143})
        .buffer(1, 0, 262144, "area1 area2 area3 area4 strength1 strength2 strength3 strength4");
  hand.nulls(19).own().records("policy_message_frames:44 policies_set:4").check("DistrictManager");
}
