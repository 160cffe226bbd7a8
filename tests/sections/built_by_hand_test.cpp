// What players build, as the published readers that docs/format.md lists describe it.

#include <catch2/catch.hpp>

#include "support/by_hand.hpp"

using namespace cityvc;
using test::ByHand;

TEST_CASE("Networks are read as their sources describe them") {
  const bool newest = GENERATE(true, false);
  ByHand hand(newest ? 121034 : 118011);
  hand.on("lanes", {2, 262143}).buffer(2, 1, 262144, "flags").records("next:3");
  hand.arrays(1, "reserved_previous reserved_next reserved_frame").arrays(2, "last_reserver");

  hand.on("nodes", {3, 32767}).buffer(4, 1, 32768, "flags flags2", true);
  hand.by_slot(8, "problems problems2").arrays(1, "max_wait_time").by_slot(2, "temp_counter final_counter");
  hand.records(std::string("position:444 :1=3 segments:222 build_index:4 building:2 next_building_node:2 "
                           "lane:3 lane_offset:1 elevation:1 height_offset:1 connect_count:1") +
               (newest ? " event_route:2" : ""));

  hand.on("segments", {4, 36863}).buffer(4, 1, 36864, "flags").buffer(4, 1, 36864, "flags2");
  hand.by_slot(8, "problems problems2").by_slot(4, "traffic_light_states traffic_light_states");
  hand.arrays(1, "fire_coverage wetness condition").arrays(2, "noise_buffer").arrays(1, "noise_density");
  if (newest) hand.arrays(1, "attractiveness");
  for (const bool first : {true, false}) {
    hand.on("segments", {first ? 4U : 36863U});
    hand.records(
        "build_index:4 modified_index:4 first_lane:3 path:3 start_direction:444 end_direction:444 "
        "start_node:2 end_node:2 blocks:2222 traffic_buffer:2 traffic_density:1 name_seed:2 "
        "ignores_turn_limit:1=1");
    hand.number(1, 1);  // A tree on both; a left fence on the first and a right one on the second.
    if (newest)
      hand.records(first ? ":1=1 :1=0" : ":1=0 :1=1").records("event_route:2 next_event_route_segment:2");
  }

  hand.on("prefab_guides").on("prefab_milestones", {0, 1}).number(2, 1).number(2, 2);
  hand.on("segments", {4, 36863});
  hand.prefabs("nodes.prefab segments.prefab prefab_guides.prefab prefab_milestones.prefab").prefabs("tree");
  if (newest) hand.on("segments", {4}).prefabs("left_fence").on("segments", {36863}).prefabs("right_fence");
  hand.nulls(1 + 2 + 18).own().records("max_wetness:11 renamed_count:3");
  hand.on("adjusted", {0, 1}).number(3, 2).arrays(8, "bits").check("NetManager");
}

TEST_CASE("Buildings are read as their sources describe them") {
  const bool newest = GENERATE(true, false);
  ByHand hand(newest ? 121034 : 118011);
  hand.on("prefab_guides").on("prefab_milestones", {0, 1});
  hand.on("buildings", {5, 49151}).buffer(4, 1, 49152, "flags").buffer(4, 1, 49152, "flags2");
  hand.number(2, 1).number(2, 2).prefabs("prefab prefab_guides.prefab prefab_milestones.prefab");
  hand.nulls(1 + 2 + (newest ? 71 : 65)).own().records("city_problems:8888");

  hand.on("buildings", {5, 49151}).by_slot(8, "problems problems2");
  hand.arrays(2,
              "net_node sub_building water_source electricity_buffer water_buffer sewage_buffer "
              "heating_buffer garbage_buffer crime_buffer mail_buffer custom_buffer1 custom_buffer2 "
              "build_water_height");
  hand.arrays(1,
              "production_rate water_pollution construct_state fire_intensity fire_damage production_state "
              "health child_health senior_health happiness citizen_count temp_import temp_export "
              "final_import final_export");
  hand.by_column(1,
                 "electricity_timer heating_timer water_timer worker_timer incoming_timer outgoing_timer "
                 "health_timer death_timer service_timer tax_timer major_timer");
  hand.arrays(1,
              "level_up_progress width length education1 education2 education3 children teens youngs "
              "adults seniors fire_hazard level");
  hand.arrays(4, "cargo_traffic_rate garbage_traffic_rate").arrays(2, "access_segment");
  if (newest) hand.arrays(2, "event_access_segment");
  hand.arrays(4, "cash_buffer").arrays(2, "room_cost room_cost_target room_max room_used");
  if (newest)
    hand.arrays(1, "unemployed0 unemployed1 unemployed2 unemployed3 unemployed").arrays(2, "event_route");

  hand.on("vehicle_choices").number(2, 1).records("owner:2 :1=254 new_name:t");
  hand.on("second_vehicle_choices").number(2, 1).records("owner:2 :2=8").expect("known_name", 4, 9);
  hand.on("buildings", {5, 49151})
      .records("build_index:4 position:444 angle:4 base_height:1 citizen_units:3");
  hand.own().records("monument_effects:4444*32 faculty_bonuses:4444*32");
  if (newest) hand.number(1, 0).number(1, 1).on("buildings", {49151}).prefabs("race_team");
  hand.check("BuildingManager");
}

TEST_CASE("A zone block's segment is found by what fits, in the formats that no source settles") {
  using Case = std::pair<Format, bool>;
  const auto [format, has_segment] = GENERATE(Case{121034, true}, Case{118011, true}, Case{114012, true},
                                              Case{115023, false}, Case{112031, false});
  ByHand hand(format);
  hand.on("blocks", {6, 49151}).buffer(4, 1, 49152, "flags");
  hand.records(
      std::string("build_index:4 position:444 angle:4 valid:8 shared:8 occupied1:8 occupied2:8 zones:88") +
      (has_segment ? " segment:2" : ""));
  hand.own().records("demand:111 actual_demand:111 good_area_found:2*8").nulls(13).check("ZoneManager");
}

TEST_CASE("Trees and props are read as their sources describe them") {
  ByHand trees;
  trees.on("trees", {7, 262143}).buffer(2, 1, 262144, "flags").prefabs("prefab").arrays(2, "x z");
  trees.on("burning").number(3, 1).records("tree:3 intensity:1 damage:1").check("TreeManager");

  for (const Format format : {121034, 118011}) {
    ByHand props(format);
    props.on("props", {8, 9, 65535}).fix("flags", {0x201, 0x301, 0x101}).buffer(2, 1, 65536, "flags");
    props.prefabs("prefab").arrays(2, "x z angle");
    if (format == 121034)
      props.on("props", {65535}).prefabs("team_logo").on("props", {8}).prefabs("event_logo");
    props.check("PropManager");
  }
}

TEST_CASE("Names and tiles are read as their source describes them") {
  ByHand names;
  names.on("names", {0, 1}).number(4, 2).records("object:4 text:t");
  names.on("groups").number(4, 1).records("object:4").nulls(1).check("InstanceManager");

  ByHand tiles;
  tiles.records("owned_count:1 start_tile:1").on("tiles", {0, 24}).buffer(1, 0, 25, "order").nulls(1);
  tiles.own().records("buildable_area:4444 camera:24444444").check("GameAreaManager");
}

TEST_CASE("Terrain and water are stored only where their source says") {
  constexpr size_t side = 1081;
  ByHand terrain;
  terrain.on("points", {3, 5000}).buffer(2, 0, side * side, "height").arrays(2, "block_change");
  terrain.own().records("spare_soil:4").nulls(3).check("TerrainManager");

  // One wet point starts a line, so it has no neighbour on the left.
  constexpr size_t edge = 2 * side;
  constexpr size_t inner = 5 * side + 7;
  ByHand water;
  water.on("points", {edge, inner}).buffer(2, 0, side * side, "depth").arrays(2, "pollution");
  water.on("points", {edge, inner - 1, inner}).arrays(2, "velocity_x");
  water.on("points", {edge - side, edge, inner - side, inner}).arrays(2, "velocity_z");
  water.on("sources").number(2, 1);
  water.records(
      "input:444 output:444 type:2 target_level:2 water:3 pollution:3 input_rate:3 output_rate:3 flow:3");
  water.on("waves").number(2, 1).records("state:1*24");
  water.own().records("sea_level:4 pollution_decay:11 frame:4").check("WaterSimulation");
}

TEST_CASE("Transit lines are read as their sources describe them") {
  const std::vector<size_t> types{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
  ByHand hand(GENERATE(121034, 118011));
  hand.on("prefab_milestones").on("lines", {9, 255}).buffer(4, 1, 256, "flags").number(2, 1);
  hand.prefabs("prefab prefab_milestones.prefab").nulls(1).on("types", types).records("last_line_number:2");
  hand.on("lines", {9, 255});
  hand.records(
      "number:2 first_stop:2 colour:111 building:2 budget:2 length:4 average_interval:1 "
      "ticket_price:2 passengers:333*8");
  hand.on("types", types).records("passengers:333*8").nulls(7);
  hand.on("vehicle_choices").number(2, 1).records("owner:2 :1=254 new_name:t").check("TransportManager");
}

TEST_CASE("The economy is read as its sources describe it") {
  const bool newest = GENERATE(true, false);
  const size_t budgets = newest ? 42 : 41;
  const size_t history = newest ? 3094 : 3077;
  const size_t totals = newest ? 20 : 19;
  ByHand hand(newest ? 121034 : 118011);
  hand.on("taxes", {40, 139}).buffer(1, 0, 140, "percent");
  hand.on("budgets", {1, budgets - 1}).buffer(1, 0, budgets, "day night", true);
  hand.on("income", {0, history}).buffer(8, 0, history + totals, "amount");
  hand.on("expenses", {0, history}).buffer(8, 0, history + 3 * totals, "amount");
  hand.on("loans", {0, 1, 2}).records("taken:4 left:4 interest_rate:2 weeks:2 interest_paid:4");
  hand.own().records(
      "start_money:8 cash:8 cash_change:8 shown_cash:8 shown_cash_change:8 tax_multiplier:2 "
      "bailouts:2 bailout_frame:4");
  hand.nulls(2).records(
      "market_day:2 market_earnings:4 market_month:244 cash_collecting:44 market_trades:44881");
  hand.nulls(3).on("investments", {1, 254}).buffer(2, 1, 255, "flags");
  hand.number(2, 2).array(ByHand::real, {0x3F800000, 0x40400000}).number(2, 0);
  hand.records("spent:4 shares:4 base_value:4").records("requirement_missing_date:8");
  hand.records("state:2 random_influence:4").prefabs("prefab").check("EconomyManager");
}
