#include "sections/events.hpp"

#include "sections/parts.hpp"

namespace cityvc {
namespace {

bool pass_bool(Codec& io) { return pass_count<u8>(io) == 1; }

void pass_prefabs(Codec& io, size_t uses) {
  pass_array<u16>(io, uses);
  for (size_t names = pass_count<u16>(io); names > 0; --names) pass_text(io);
}

/// Returns how many there are.
size_t pass_racers(Codec& io) {
  const size_t racers = pass_count<u32>(io);
  size_t in_teams = 0;
  size_t in_parades = 0;
  const auto pass_member = [&](size_t& count) {
    if (!pass_bool(io)) return;
    pass_bytes(io, sizeof(u16));
    ++count;
  };
  for (size_t i = 0; i < racers; ++i) {
    pass_bytes(io, 10);                           // Its id, type, start and float.
    pass_bytes(io, 2 * pass_count<u16>(io) + 5);  // Performers, then paths.
    pass_member(in_teams);
    pass_text(io);
    pass_member(in_parades);
  }
  pass_prefabs(io, in_teams);
  pass_prefabs(io, in_parades);
  return racers;
}

void pass_race(Codec& io) {
  if (io.format() >= 121006 && !pass_bool(io)) return;
  const size_t racers = pass_racers(io);
  pass_bytes(io, 8 + 24 * racers + 18);  // Spawn frames, each racer's state, and the race's.
  const size_t points = pass_count<u32>(io);
  pass_bytes(io, 12 * points + 1 + 4 * racers);  // The track, whether it is closed, and places along it.
  if (io.format() >= 121032) pass_bytes(io, sizeof(i32));
  pass_bytes(io, 16 + 16 * racers);  // The finish, and overtaking.
  pass_prefabs(io, pass_count<u32>(io));
  pass_bytes(io, 4 * pass_count<u32>(io));       // Team members.
  pass_bytes(io, 2 * points + 16 * racers + 4);  // Segments, timers, and the number spawned.
  if (io.format() < 121032) pass_bytes(io, 2 * pass_count<u32>(io));
  if (pass_bool(io)) pass_bytes(io, 3 * pass_count<u32>(io) + 9);  // The route's curves.
  if (io.format() >= 121031) pass_bytes(io, 1);
}

Rows event_layout(Codec& io, Events& events) {
  const size_t end = stored_capacity(io, events);
  Rows rows = io.slots(events, 1, io.format() < 254 && end == 65536 ? 1 : end);
  for (const Row row : rows) {
    io.fields(row, events.building, events.created_frame, events.party_times, events.start_frame,
              events.expiry_frame, events.ticket_price, events.old_next, events.old_colour, events.colour,
              events.ticket_income, events.rewards, events.results, events.popularity_change,
              events.security_budget);
    if ((events.flags[row] & Events::has_seed) != 0) io.field(row, events.seed);
    carried(io, row, events.race, pass_race);
  }
  return rows;
}

void route_layout(Codec& io, EventRoutes& routes, EventSchedules& schedules) {
  size_t next = 0;
  for (const Row row : io.slots(routes, 1, stored_capacity(io, routes))) {
    io.fields(row, routes.policies, routes.links, routes.revision, routes.colour, routes.ends,
              routes.event_prefab_number, routes.schedule_count);
    const size_t end = next + routes.schedule_count[row];
    if (io.is_reading()) schedules.resize(end);
    for (; next < end; ++next) {
      io.fields(schedules.list_row(next), schedules.number, schedules.tier, schedules.laps,
                schedules.ticket_price, schedules.title, schedules.calendar);
    }
  }
}

}  // namespace

void EventSection::layout(Codec& io) {
  const Rows rows = event_layout(io, events);
  if (routes.flags.stored()) route_layout(io, routes, schedules);
  const Rows milestone_rows = io.count<u16>(prefab_milestones, 1);
  const bool has_types = simulation.since(109002).also(108002, 109000).in(io.format());
  const Rows type_rows = has_types ? io.count<u16>(types, 1) : Rows(Row{1}, 0);
  io.prefabs(
      {{&events.prefab, &rows}, {&prefab_milestones.prefab, &milestone_rows}, {&types.prefab, &type_rows}});
  prefab_milestones.objects(io);
  io.records(type_rows, types.popularity, types.ticket_price);
  io.prefabs(Codec::all(schedules), schedules.prefab);
  io.objects(Codec::own, guides, 1);
  io.objects(Codec::own, band_guides, 2);
  io.fields(Codec::own, band_bonus, schedules_made);
}

}  // namespace cityvc
