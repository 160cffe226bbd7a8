#pragma once

#include "sections/common.hpp"

namespace cityvc {

/// Matches, concerts, launches, races and parades.
struct Events : SlotTable<EventId> {
  static constexpr u32 has_seed = 0x400;

  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", simulation};
  Column<BuildingId> building{this, "building", simulation.may_dangle()};
  Column<u32> created_frame{this, "created_frame", simulation.since(112021)};
  Column<std::array<float, 2>> party_times{this, "party_times", simulation.since(112029)};
  Column<u32> start_frame{this, "start_frame", simulation};
  Column<u32> expiry_frame{this, "expiry_frame", simulation.since(246)};
  Column<u16> ticket_price{this, "ticket_price", simulation.since(249)};
  Column<u16> old_next{this, "old_next", simulation.since(245).before(252)};
  Column<RawBytes<16>> old_colour{this, "old_colour", simulation.before(245)};
  Column<std::array<u8, 3>> colour{this, "colour", simulation.since(245)};
  Column<std::array<u64, 2>> ticket_income{this, "ticket_income", simulation.since(255)};
  Column<std::array<u64, 2>> rewards{this, "rewards", simulation.since(250)};
  Column<std::array<u16, 2>> results{this, "results", simulation.since(250)};
  Column<i16> popularity_change{this, "popularity_change", simulation.since(109005).also(108005, 109000)};
  Column<u16> security_budget{this, "security_budget", simulation.since(109008).also(108008, 109000)};
  /// Stored only with the flag `has_seed`.
  Column<u64> seed{this, "seed", simulation};
  /// It holds ids of vehicles and segments too, which renumbering does not reach.
  TextColumn race{this, "race", simulation.since(120004)};
  TextColumn prefab{this, "prefab", simulation};
};

struct EventRoutes : SlotTable<EventRouteId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", derived.since(121005)};
  Column<u32> policies{this, "policies", edit.since(121018)};
  /// Ids of events, buildings and segments, in an order that no source gives.
  Column<std::array<u16, 7>> links{this, "links", simulation.since(121005)};
  Column<u32> revision{this, "revision", derived.since(121007)};
  Column<u32> colour{this, "colour", edit.since(121007)};
  Column<std::array<NodeId, 2>> ends{this, "ends", derived.since(121007).may_dangle()};
  Column<u16> event_prefab_number{this, "event_prefab_number", simulation.since(121009)};
  Column<u8> schedule_count{this, "schedule_count", edit.since(121015)};
};

/// Route after route, as many as each counts.
struct EventSchedules : List {
  using List::List;
  Column<i32> number{this, "number", derived.since(121027)};
  Column<u16> tier{this, "tier", edit};
  Column<u16> laps{this, "laps", edit};
  Column<u16> ticket_price{this, "ticket_price", edit};
  TextColumn title{this, "title", edit};
  /// Flags, frequency, and the first day and month.
  Column<RawBytes<5>> calendar{this, "calendar", edit.since(121027)};
  TextColumn prefab{this, "prefab", edit.since(121015)};
};

struct EventTypes : List {
  using List::List;
  TextColumn prefab{this, "prefab", simulation};
  Column<i8> popularity{this, "popularity", simulation};
  Column<RawBytes<3>> ticket_price{this, "ticket_price", simulation.since(109004).also(108004, 109000)};
};

struct EventSection : Section {
  static constexpr std::string_view tag = "EventManager";

  Events events{this, "events"};
  EventRoutes routes{this, "routes"};
  EventSchedules schedules{this, "schedules"};
  PrefabObjects prefab_milestones{this, "prefab_milestones"};
  EventTypes types{this, "types"};
  TextValue guides{this, "guides", simulation.since(253)};
  TextValue band_guides{this, "band_guides", simulation.since(109011).also(108011, 109000)};
  Value<i16> band_bonus{this, "band_bonus", simulation.since(109003).also(108003, 109000)};
  Value<i32> schedules_made{this, "schedules_made", derived.since(121027)};

  void layout(Codec& io) override;
};

}  // namespace cityvc
