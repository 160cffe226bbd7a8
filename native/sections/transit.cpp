#include "sections/transit.hpp"

namespace cityvc {

void TransitSection::layout(Codec& io) {
  const Rows rows = io.slots(lines, 1, 256);
  const Rows milestone_rows = io.count<u16>(prefab_milestones, 1);
  io.prefabs({{&lines.prefab, &rows}, {&prefab_milestones.prefab, &milestone_rows}});
  prefab_milestones.objects(io);

  const size_t type_count = by_format(
      io.format(),
      {{0, 5}, {211, 8}, {310, 10}, {110000, 12}, {110021, 13}, {111006, 14}, {113000, 16}, {113008, 17}});
  const Rows type_rows = io.sized(types, type_count);
  io.records(type_rows, types.last_line_number);
  io.records(rows, lines.number, lines.first_stop, lines.colour, lines.building, lines.budget, lines.length,
             lines.average_interval, lines.ticket_price, lines.passengers, lines.old_vehicle_number,
             lines.vehicle);
  io.records(type_rows, types.passengers);
  io.objects(Codec::own, guides, by_format(io.format(), {{316, 2}, {317, 3}, {318, 7}}));
  if (io.format() >= 114001) vehicle_choices.layout(io);
}

}  // namespace cityvc
