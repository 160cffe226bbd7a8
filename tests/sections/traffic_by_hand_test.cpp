// What moves and flows, as the published readers and listings that docs/format.md names describe it.

#include <catch2/catch.hpp>

#include "support/by_hand.hpp"

using namespace cityvc;
using test::ByHand;

namespace {

/// `side` is that of the grid, and `prefix` starts the names of its tables.
void power_grid(ByHand& hand, size_t side, const std::string& prefix, const std::vector<size_t>& cells) {
  const std::string place = side == 256 ? " x:1 z:1" : " x:2 z:2";
  hand.on(prefix + "cells", cells).fix("conductivity", {200, 100}).buffer(1, 0, side * side, "conductivity");
  hand.arrays(2, "level extra_charge group").bits("supplied temp_supplied");
  hand.on(prefix + "groups").number(2, 1).records("state:4422" + place);
  hand.on(prefix + "units").number(2, 1).records("group:2 node:2" + place);
  hand.on(prefix + "nodes", {0, 32767}).buffer(2, 0, 32768, "group").own().records(prefix + "progress:441");
}

void pipe_grid(ByHand& hand, size_t side, const std::string& prefix, const std::vector<size_t>& cells) {
  const std::string heating = prefix + "heating_cells";
  const auto wet = [&]() -> ByHand& { return hand.on(prefix + "cells", cells); };
  const auto warm = [&]() -> ByHand& { return hand.on(heating, {cells[1]}); };
  wet()
      .fix("conductivity", {200, 100})
      .fix("closest_pipe", {11, 12})
      .buffer(1, 0, side * side, "conductivity");
  warm().fix("conductivity", {50}).fix("closest_pipe", {13}).buffer(1, 0, side * side, "conductivity");
  wet().arrays(2, "level sewage_level " + heating + ".level group sewage_group " + heating + ".group");
  hand.arrays(2, "closest_pipe " + heating + ".closest_pipe");
  hand.bits("supplied drained " + heating + ".supplied temp_supplied temp_drained " + heating +
            ".temp_supplied");
  hand.arrays(1, "pollution");
  for (const std::string kind : {"water", "sewage", "heating"}) {
    hand.on(prefix + kind + "_groups").number(2, 1).records("pressures:44");
    if (kind != "heating" || side != 256) hand.records("collect_pressure:4");
    hand.records("merges:22 node:2");
  }
  for (const char* kind : {"water", "sewage", "heating"})
    hand.on(prefix + kind + "_units")
        .number(2, 1)
        .records(side == 256 ? "group:2 node:2 x:1 z:1" : "group:2 node:2 x:2 z:2");
}

}  // namespace

TEST_CASE("Paths are read as their sources describe them") {
  const bool newest = GENERATE(true, false);
  ByHand hand(newest ? 121034 : 118011);
  hand.on("units", {1, 262143}).buffer(newest ? 2 : 1, 1, 262144, "flags");
  hand.records(
      "search_flags:1 lane_types:1 vehicle_types:4 position_count:1=2 next:3 build_index:4 length:4 "
      "speed:1 segments:2 offsets:1 lanes:1 segments:2 offsets:1 lanes:1");
  hand.check("PathManager");
}

TEST_CASE("Citizens are read as their sources describe them") {
  const bool newest = GENERATE(true, false);
  ByHand hand(newest ? 121034 : 118011);
  hand.on("citizens", {2, 1048575}).buffer(4, 1, 1048576, "flags").arrays(1, "health wellbeing");
  hand.arrays(2, "age").arrays(1, "family job_title tourist_type");
  hand.on("units", {3, 524287}).buffer(2, 1, 524288, "flags");
  hand.on("units", {3})
      .records(":1=35 citizens:33 next:3")
      .on("units", {524287})
      .records(":1=31 citizens:3*5");
  hand.on("units", {3, 524287}).arrays(2, "goods");

  hand.on("instances", {4, 65535})
      .fix("flags", {1, 0x1000001})
      .buffer(4, 1, 65536, "flags")
      .prefabs("prefab");
  for (const size_t slot : {4, 65535}) {
    hand.on("instances", {slot});
    hand.records("velocity:444 position:444 target_position:444 target_radius:4 target_direction:44");
    if (slot != 4) hand.records("colour:111");
    hand.records("citizen:3 path:3 path_position:1 last_path_offset:1 wait_counter:1 target_seed:1");
    if (newest) hand.records("performer:1 racer:1");
    hand.records("source:2 target_slot:2");
  }
  hand.own().records("oldest_resident:22 fully_educated:4").check("CitizenManager");
}

TEST_CASE("Vehicles are read as a listing of the game's reader does") {
  const bool newest = GENERATE(true, false);
  ByHand hand(newest ? 121034 : 118011);
  hand.on("vehicles", {5, 16383}).buffer(4, 1, 16384, "flags flags2");
  hand.on("parked", {6, 32767}).buffer(2, 1, 32768, "flags").prefabs("vehicles.prefab parked.prefab");
  hand.on("vehicles", {5, 16383}).arrays(1, "gate");
  if (newest) hand.arrays(2, "race_team").arrays(1, "race_teammate racer");
  hand.arrays(2, "water_source");
  hand.records(
      "velocity:444 position:444 rotation:4444 angle_velocity:4 target_positions:4444*4 source:2 "
      "target_slot:2 line:2 transfer_size:2 transfer_type:1 wait_counter:1 block_counter:1 "
      "citizen_units:3 path:3 path_position:1 last_path_offset:1 trailer:2 cargo_parent:2 custom:2");
  hand.on("parked", {6, 32767}).records("position:444 rotation:4444 owner:3");
  hand.own().records("traffic_flow_sums:44 traffic_flow:1 vehicle_counts:44").check("VehicleManager");
}

TEST_CASE("Offers are read as a listing of the game's writer has them, also with More Transfer Reasons") {
  const size_t reasons = GENERATE(128, 160);
  ByHand hand;
  if (reasons == 160) hand.context.overrides = {"User/More Transfer Reasons"};
  // A request of reason 2 in queue 3, and an offer of the last reason in queue 6.
  for (size_t reason = 0; reason < reasons; ++reason)
    hand.number(4, reason == 2 ? 10 : 0).number(4, reason == reasons - 1 ? 20 : 0);
  std::vector<u64> lengths(reasons * 16);
  lengths[2 * 16 + 3] = lengths[(reasons - 1) * 16 + 8 + 6] = 1;
  hand.array(2, lengths).on("offers", {0, 1}).fix("amount", {10, 20});
  hand.bits("active exclude").arrays(1, "priority amount x z");
  hand.array(1, {1, 4}).array(4, {77, 0x54321}).arrays(1, "local_park");
  hand.on("offers", {0}).expect("reason", 1, 2).expect("outgoing", 1, 0).expect("queue", 1, 3);
  hand.expect("object", 4, 0x100004D);
  hand.on("offers", {1}).expect("reason", 1, reasons - 1).expect("outgoing", 1, 1).expect("queue", 1, 6);
  hand.expect("object", 4, 0x4054321).check("TransferManager");
}

TEST_CASE("The power and water grids are read as their sources describe them, also with 81 Tiles 2") {
  const std::vector<size_t> cells{0, 65535};
  const std::vector<size_t> wide_cells{103 * 462 + 103, 358 * 462 + 358};
  ByHand power;
  power_grid(power, 256, "", cells);
  power_grid(power.blob("fakeEM", 114013), 462, "wide_", wide_cells);
  power.check("ElectricityManager");

  ByHand water;
  pipe_grid(water, 256, "", cells);
  water.on("nodes", {0, 32767});
  for (const char* column :
       {"water_group", "water_pressure", "extra_water", "sewage_group", "sewage_pressure", "extra_sewage",
        "heating_group", "heating_pressure", "extra_heating"}) {
    water.buffer(2, 0, 32768, column);
  }
  water.buffer(1, 0, 32768, "pollution")
      .buffer(2, 0, 32768, "collect_water")
      .buffer(2, 0, 32768, "collect_sewage");
  water.own().records("progress:441").nulls(2);
  pipe_grid(water.blob("fakeWM", 114013), 462, "wide_", wide_cells);
  water.own().records("wide_progress:441").check("WaterManager");
}

TEST_CASE("Disasters are read as their one source describes them") {
  ByHand hand;
  hand.on("prefab_milestones").on("last_strikes").on("prefab_guides");
  hand.number(2, 3).on("disasters", {3}).buffer(4, 1, 4, "flags").number(2, 1).number(2, 1).number(2, 1);
  hand.prefabs("prefab prefab_milestones.prefab last_strikes.prefab prefab_guides.prefab");
  hand.records(
      "target:444 random_seed:8 start_frame:4 activation_frame:4 wave:2 angle:4 intensity:1 "
      "casualties:4 collapsed:2 destroyed_roads:4 other_damage:44422 chirp_cooldown:1 "
      "broadcast_cooldown:1");
  hand.nulls(1).on("last_strikes").records("frame:4").nulls(1);
  hand.own().records("cooldown:2").check("DisasterManager");
}
