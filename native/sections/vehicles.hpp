#pragma once

#include "sections/section.hpp"

namespace cityvc {

struct VehicleFlag {
  static constexpr u32 spawned = 0x4, inverted = 0x8, transfer_to_target = 0x10, transfer_to_source = 0x20,
                       waiting_path = 0x100, stopped = 0x200, leaving = 0x400, arriving = 0x800,
                       reversed = 0x1000, flying = 0x4000, waiting_space = 0x10000, waiting_cargo = 0x20000,
                       going_back = 0x40000, waiting_target = 0x80000, importing = 0x100000,
                       exporting = 0x200000, parking = 0x400000, custom_name = 0x800000,
                       dummy_traffic = 0x8000000;
};

struct ParkedVehicleFlag {
  static constexpr u16 needs_update = 0x4;
};

struct Vehicles : SlotTable<VehicleId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", simulation};
  Column<u32> flags2{this, "flags2", simulation.since(274)};
  TextColumn prefab{this, "prefab", simulation};
  Column<u8> gate{this, "gate", simulation};
  Column<u16> race_team{this, "race_team", simulation.since(121008)};
  Column<u8> race_teammate{this, "race_teammate", simulation.since(121012)};
  Column<u8> racer{this, "racer", simulation.since(121012)};
  Column<WaterSourceId> water_source{this, "water_source", simulation.since(273)};
  Column<Vec3> velocity{this, "velocity", simulation};
  Column<Vec3> position{this, "position", simulation};
  Column<Vec4> rotation{this, "rotation", simulation};
  Column<float> angle_velocity{this, "angle_velocity", simulation};
  Column<std::array<Vec4, 4>> target_positions{this, "target_positions", simulation};
  Column<BuildingId> source{this, "source", simulation};
  /// A building or a node: see `target`.
  Column<u16> target_slot{this, "target_slot", simulation};
  Column<LineId> line{this, "line", simulation};
  Column<u16> transfer_size{this, "transfer_size", simulation};
  Column<u8> transfer_type{this, "transfer_type", simulation};
  Column<u8> wait_counter{this, "wait_counter", simulation};
  Column<u8> block_counter{this, "block_counter", simulation};
  Column<CitizenUnitId> citizen_units{this, "citizen_units", simulation};
  Column<PathId> path{this, "path", simulation};
  Column<u8> path_position{this, "path_position", simulation};
  Column<u8> last_path_offset{this, "last_path_offset", simulation};
  /// The game clears these two on load if their vehicle is gone.
  Column<VehicleId> trailer{this, "trailer", simulation.may_dangle()};
  Column<VehicleId> cargo_parent{this, "cargo_parent", simulation.may_dangle()};
  Column<u16> custom{this, "custom", simulation.since(113012)};

  /// A line's vehicle heads for a stop, which is a node; any other is taken to head for a building. From
  /// memory, intercity trains, ships and planes head for nodes with no line, which the save cannot tell.
  InstanceId target(VehicleId id) const;
  void set_target(VehicleId id, InstanceId target) { target_slot.at(id) = static_cast<u16>(target.slot()); }
};

struct ParkedVehicles : SlotTable<ParkedVehicleId> {
  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", simulation};
  TextColumn prefab{this, "prefab", simulation};
  Column<Vec3> position{this, "position", simulation};
  Column<Vec4> rotation{this, "rotation", simulation};
  Column<CitizenId> owner{this, "owner", simulation};
};

struct VehicleSection : Section {
  static constexpr std::string_view tag = "VehicleManager";

  Vehicles vehicles{this, "vehicles"};
  ParkedVehicles parked{this, "parked"};
  /// The running total, and the most that it could be.
  Value<std::array<u32, 2>> traffic_flow_sums{this, "traffic_flow_sums", simulation.since(315)};
  Value<u8> traffic_flow{this, "traffic_flow", simulation.since(315)};
  Value<std::array<u32, 2>> vehicle_counts{this, "vehicle_counts", simulation.since(116013)};

  void layout(Codec& io) override;
};

}  // namespace cityvc
