#pragma once

#include "sections/section.hpp"

namespace cityvc {

// docs/format.md says which of these bits have a source, and which are from memory.

struct CitizenFlag {
  static constexpr u32 tourist = 0x2, sick = 0x4, dead = 0x8, student = 0x10, moving_in = 0x20,
                       dummy_traffic = 0x40, arrested = 0x100, evacuating = 0x200, education1 = 0x800,
                       education2 = 0x1000, education3 = 0x2000, custom_name = 0x10000;
  /// Two bits say where the citizen is.
  static constexpr u32 location = 0x180000, at_home = 0, at_work = 0x80000, visiting = 0x100000,
                       moving = 0x180000;
};

struct CitizenUnitFlag {
  static constexpr u16 home = 0x10, work = 0x20, visit = 0x40, vehicle = 0x80, student = 0x100;
};

struct CitizenInstanceFlag {
  static constexpr u32 underground = 0x4, custom_name = 0x8, character = 0x10, inside_building = 0x80,
                       waiting_path = 0x100, waiting_transport = 0x200, entering_vehicle = 0x800,
                       on_path = 0x8000, custom_colour = 0x1000000, target_is_node = 0x10000000;
};

/// A citizen's home, job and vehicle are not stored: the game finds them from the units that seat the
/// citizen.
struct Citizens : SlotTable<CitizenId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", simulation};
  Column<u8> health{this, "health", simulation};
  Column<u8> wellbeing{this, "wellbeing", simulation};
  Column<u16> age{this, "age", simulation};
  Column<u8> family{this, "family", simulation.since(190)};
  Column<u8> job_title{this, "job_title", simulation.since(112007)};
  Column<u8> tourist_type{this, "tourist_type", simulation.since(117002)};
};

/// Five places in a home, workplace or vehicle, which owns a chain of units.
struct CitizenUnits : SlotTable<CitizenUnitId> {
  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", simulation};
  Column<std::array<CitizenId, 5>> citizens{this, "citizens", simulation};
  Column<CitizenUnitId> next{this, "next", simulation};
  Column<u16> goods{this, "goods", simulation};
};

/// People and animals that are out and about.
struct CitizenInstances : SlotTable<CitizenInstanceId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", simulation};
  TextColumn prefab{this, "prefab", simulation};
  Column<Vec3> velocity{this, "velocity", simulation};
  Column<Vec3> position{this, "position", simulation};
  Column<Vec3> target_position{this, "target_position", simulation};
  Column<float> target_radius{this, "target_radius", simulation.since(195)};
  Column<Vec2> target_direction{this, "target_direction", simulation.since(200)};
  /// Stored only with the flag `custom_colour`.
  Column<std::array<u8, 3>> colour{this, "colour", simulation.since(247)};
  Column<CitizenId> citizen{this, "citizen", simulation};
  Column<PathId> path{this, "path", simulation};
  Column<u8> path_position{this, "path_position", simulation};
  Column<u8> last_path_offset{this, "last_path_offset", simulation};
  Column<u8> wait_counter{this, "wait_counter", simulation};
  Column<u8> target_seed{this, "target_seed", simulation.since(201)};
  Column<u8> performer{this, "performer", simulation.since(121028)};
  Column<u8> racer{this, "racer", simulation.since(121028)};
  Column<u16> dropped{this, "dropped", simulation.since(121028).before(121029)};
  Column<BuildingId> source{this, "source", simulation.since(180)};
  /// A building or a node: see `target`.
  Column<u16> target_slot{this, "target_slot", simulation};

  InstanceId target(CitizenInstanceId id) const;
  /// To a building, a node or nothing. Sets the flag that tells them apart.
  void set_target(CitizenInstanceId id, InstanceId target);
};

struct CitizenSection : Section {
  static constexpr std::string_view tag = "CitizenManager";

  Citizens citizens{this, "citizens"};
  CitizenUnits units{this, "units"};
  CitizenInstances instances{this, "instances"};
  Value<std::array<i16, 2>> oldest_resident{this, "oldest_resident", simulation};
  Value<i32> fully_educated{this, "fully_educated", simulation};

  void layout(Codec& io) override;
};

}  // namespace cityvc
