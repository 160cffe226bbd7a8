#include "sections/paths.hpp"

#include "sections/codec.hpp"

namespace cityvc {
namespace {

void vehicle_types(Codec& io, Row row, Paths& units) {
  if (io.format() >= 113001) {
    io.field(row, units.vehicle_types);
  } else if (io.format() >= 311) {
    io.field_as<u16>(row, units.vehicle_types);
  } else {
    io.field_as<u8>(row, units.vehicle_types);
  }
}

/// Four bytes each. They are most of a large save, so a unit's are moved in one step.
void positions(Codec& io, Row row, Paths& units) {
  constexpr size_t position_size = 4;
  const size_t count = units.position_count[row];
  const size_t held = std::min(count, Paths::most_positions);
  auto& segments = units.segments.at(row);
  auto& offsets = units.offsets.at(row);
  auto& lanes = units.lanes.at(row);
  if (io.is_reading()) {
    const u8* bytes = io.in().take(count * position_size);
    for (size_t i = 0; i < held; ++i, bytes += position_size) {
      segments[i].value = load_big_endian<u16>(bytes);
      offsets[i] = bytes[2];
      lanes[i] = bytes[3];
    }
    if (count == held) return;
    io.require(std::all_of(bytes, bytes + (count - held) * position_size, [](u8 byte) { return byte == 0; }),
               "a path unit has more than twelve positions");
  } else {
    u8* bytes = io.out().bytes.extend(count * position_size);
    for (size_t i = 0; i < held; ++i, bytes += position_size) {
      store_big_endian(bytes, segments[i].value);
      bytes[2] = offsets[i];
      bytes[3] = lanes[i];
    }
  }
}

}  // namespace

void PathSection::layout(Codec& io) {
  const size_t end = io.context().has_override("User/More PathUnits x2") ? 524288 : 262144;
  for (const Row row : io.slots(units, 1, end, io.format() >= 121011 ? sizeof(u16) : sizeof(u8))) {
    io.fields(row, units.search_flags, units.lane_types);
    vehicle_types(io, row, units);
    io.fields(row, units.position_count, units.next, units.build_index, units.length, units.speed);
    positions(io, row, units);
  }
}

}  // namespace cityvc
