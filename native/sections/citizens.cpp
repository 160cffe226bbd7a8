#include "sections/citizens.hpp"

#include "sections/codec.hpp"

namespace cityvc {
namespace {

void citizen_layout(Codec& io, Citizens& citizens) {
  const Rows rows = io.slots(citizens, 1, 1048576);
  io.arrays(rows, citizens.health, citizens.wellbeing);
  io.array(rows, citizens.age, io.format() >= 113007 ? sizeof(u16) : sizeof(u8));
  io.arrays(rows, citizens.family, citizens.job_title, citizens.tourist_type);
}

/// A byte says which of the five seats and the link are in use, and only those follow.
void unit_record(Codec& io, std::array<CitizenId, 5>& seats, CitizenUnitId& next) {
  constexpr u8 has_next = 0x20;
  u8 mask = next ? has_next : 0;
  for (size_t i = 0; i < seats.size(); ++i) mask |= static_cast<u8>((seats[i] ? 1 : 0) << i);
  io.value(mask);
  if (mask >= 2 * has_next) io.require(false, "a citizen unit has more than five seats");
  for (unsigned left = mask & (has_next - 1U); left != 0; left &= left - 1) {
    io.value(seats[std::countr_zero(left)]);
  }
  if ((mask & has_next) != 0) io.value(next);
}

void unit_layout(Codec& io, CitizenUnits& units) {
  const Rows rows =
      io.slots(units, 1, io.context().has_override("User/More CitizenUnits x2") ? 1048576 : 524288);
  for (const Row row : rows) unit_record(io, units.citizens.at(row), units.next.at(row));
  io.array(rows, units.goods);
}

void instance_layout(Codec& io, CitizenInstances& instances) {
  const Rows rows = io.slots(instances, 1, io.format() >= 204 ? 65536 : 32768);
  io.prefabs(rows, instances.prefab);
  for (const Row row : rows) {
    io.fields(row, instances.velocity, instances.position, instances.target_position, instances.target_radius,
              instances.target_direction);
    if ((instances.flags[row] & CitizenInstanceFlag::custom_colour) != 0) io.field(row, instances.colour);
    io.fields(row, instances.citizen, instances.path, instances.path_position, instances.last_path_offset,
              instances.wait_counter, instances.target_seed, instances.performer, instances.racer,
              instances.dropped, instances.source, instances.target_slot);
  }
}

}  // namespace

InstanceId CitizenInstances::target(CitizenInstanceId id) const {
  if (target_slot[id] == 0) return {};
  const bool is_node = (flags[id] & CitizenInstanceFlag::target_is_node) != 0;
  return InstanceId::of(is_node ? Kind::node : Kind::building, target_slot[id]);
}

void CitizenInstances::set_target(CitizenInstanceId id, InstanceId target) {
  target_slot.at(id) = static_cast<u16>(target.slot());
  flags.at(id) &= ~CitizenInstanceFlag::target_is_node;
  if (target.kind() == Kind::node) flags.at(id) |= CitizenInstanceFlag::target_is_node;
}

void CitizenSection::layout(Codec& io) {
  citizen_layout(io, citizens);
  unit_layout(io, units);
  instance_layout(io, instances);
  io.fields(Codec::own, oldest_resident, fully_educated);
}

}  // namespace cityvc
