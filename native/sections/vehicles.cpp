#include "sections/vehicles.hpp"

#include "sections/codec.hpp"

namespace cityvc {
namespace {

/// One array holds every slot's first flags word, then every slot's second.
Rows vehicle_slots(Codec& io, Vehicles& vehicles, size_t end) {
  if (!vehicles.flags2.stored()) return io.slots(vehicles, 1, end);
  std::vector<u32> words(2 * (end - 1));
  if (io.is_reading()) io.values(std::span(words));
  Rows rows = io.slots_from(vehicles, 1, end, words, 1);
  io.spread(vehicles.flags2, rows, 1, std::span(words).subspan(end - 1), 1);
  if (!io.is_reading()) io.values(std::span(words));
  return rows;
}

}  // namespace

InstanceId Vehicles::target(VehicleId id) const {
  if (target_slot[id] == 0) return {};
  return InstanceId::of(line[id] ? Kind::node : Kind::building, target_slot[id]);
}

void VehicleSection::layout(Codec& io) {
  const bool more = io.context().has_override("User/More Vehicles");
  const Rows rows = vehicle_slots(io, vehicles, more ? 65536 : 16384);
  const size_t parked_end = io.format() >= 205 ? 32768 : 16384;
  const Rows parked_rows = io.slots(parked, 1, more ? 65536 : parked_end);
  io.prefabs({{&vehicles.prefab, &rows}, {&parked.prefab, &parked_rows}});
  io.arrays(rows, vehicles.gate, vehicles.race_team, vehicles.race_teammate, vehicles.racer,
            vehicles.water_source);
  io.records(rows, vehicles.velocity, vehicles.position, vehicles.rotation, vehicles.angle_velocity,
             vehicles.target_positions, vehicles.source, vehicles.target_slot, vehicles.line,
             vehicles.transfer_size, vehicles.transfer_type, vehicles.wait_counter, vehicles.block_counter,
             vehicles.citizen_units, vehicles.path, vehicles.path_position, vehicles.last_path_offset,
             vehicles.trailer, vehicles.cargo_parent, vehicles.custom);
  io.records(parked_rows, parked.position, parked.rotation, parked.owner);
  io.fields(Codec::own, traffic_flow_sums, traffic_flow, vehicle_counts);
}

}  // namespace cityvc
