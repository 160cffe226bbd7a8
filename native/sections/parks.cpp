#include "sections/parks.hpp"

#include "sections/common.hpp"
#include "sections/parts.hpp"

namespace cityvc {
namespace {

void common_part(Codec& io, Row row, Parks& parks) {
  io.fields(row, parks.random_seed, parks.main_gate, parks.condition, parks.old_entertainment,
            parks.entertainment, parks.old_happiness, parks.happiness, parks.last_visitors,
            parks.total_visitors, parks.ticket_income, parks.ticket_price, parks.visitors, parks.type,
            parks.level, parks.random_gate, parks.temp_gate_count, parks.gate_count, parks.capacities,
            parks.day_night_count, parks.attractiveness, parks.area_factor, parks.work_bonuses);
  if (io.format() >= 111015) {
    io.field(row, parks.production);
  } else {
    io.field_as<u32>(row, parks.production);
  }
  io.field(row, parks.workers);
}

void pass_year_report(Codec& io) {
  constexpr size_t sports = 5;
  pass_bytes(io, 28);  // Students, attractiveness, reputation, the grant and academic works.
  if (io.format() >= 112014) {
    pass_bytes(io, sizeof(u64));                                 // Prize money.
    for (size_t i = 0; i < 2; ++i) pass_array<u64>(io, sports);  // Tickets and winnings.
    for (size_t i = 0; i < 3; ++i) pass_array<u8>(io, sports);   // Matches won, lost and cancelled.
    pass_array<u8>(io, 1);                                       // A bit for each trophy.
  }
  if (io.format() >= 112017) pass_bytes(io, 25);  // Toga parties.
  if (io.format() >= 112023) pass_text(io);       // The milestone reached.
  if (io.format() >= 112026) pass_bytes(io, sizeof(i16));
}

void campus_part(Codec& io, Row row, Parks& parks) {
  const Rows one(row, 1);
  io.field(row, parks.campus_counts);
  carried(io, row, parks.year_reports, [](Codec& reports) {
    const size_t count = by_format(reports.format(), {{0, 2}, {112009, 3}, {112020, 13}});
    for (size_t i = 0; i < count; ++i) pass_year_report(reports);
  });
  io.fields(row, parks.is_main_campus, parks.grant, parks.coaches, parks.cheerleading_budget,
            parks.academic_staff, parks.academic_progress);
  io.array(one, parks.coach_hire_dates);
  io.fields(row, parks.win_chance, parks.varsity_identity);
  io.array(one, parks.varsity_colour);
  io.fields(row, parks.trophies, parks.static_modifier, parks.dynamic_modifier, parks.sports);
  io.array(one, parks.away_matches);
  io.field(row, parks.campus_buildings);
}

void delivery_queue(Codec& io, ParkId park, u8 queue, Deliveries& deliveries) {
  std::vector<BuildingId> buildings;
  for (size_t i = 0; !io.is_reading() && i < deliveries.size(); ++i) {
    if (deliveries.park[i] == park && deliveries.queue[i] == queue)
      buildings.push_back(deliveries.building[i]);
  }
  size_t count = buildings.size();
  io.number<u32>(count);
  io.require(count <= 0xFFFF, "a pedestrian zone waits for more buildings than a city has");
  buildings.resize(count);
  id_array(io, std::span(buildings), count);
  if (!io.is_reading()) return;
  io.require(deliveries.size() + count <= 0xFFFFF, "pedestrian zones wait for over a million deliveries");
  for (const BuildingId building : buildings) {
    const size_t index = deliveries.append();
    deliveries.park.at(index) = park;
    deliveries.queue.at(index) = queue;
    deliveries.building.at(index) = building;
  }
}

void pedestrian_part(Codec& io, Row row, Parks& parks, Deliveries& deliveries) {
  io.field(row, parks.reason_count);
  const size_t reasons = parks.reason_count[row];
  io.require(reasons <= Parks::most_reasons, "a pedestrian zone has more than 64 kinds of delivery");
  for (size_t queue = 0; queue < 2 * reasons; ++queue) {
    io.value(parks.queue_reasons.at(row)[queue]);
    delivery_queue(io, ParkId::of(parks.slot_of(row)), static_cast<u8>(queue), deliveries);
  }
  if (parks.service_points.stored()) {
    id_array<Kind::building>(io, parks.service_points.at(row), parks.gate_count[row]);
    id_array<Kind::building>(io, parks.temp_service_points.at(row), parks.temp_gate_count[row]);
  }
  io.field(row, parks.pick_count);
  io.require(parks.pick_count[row] <= Parks::most_reasons,
             "a pedestrian zone has more than 64 kinds of vehicle");
  side_by_side(io, row, parks.pick_count[row], parks.pick_categories, parks.picks);
  side_by_side(io, row, 4, parks.zone_counts, parks.zoned_cells);
  io.fields(row, parks.zone_focus, parks.old_goods, parks.goods_sold);
  side_by_side(io, row, reasons, parks.reason_totals);
  io.field(row, parks.has_service_points);
}

}  // namespace

std::string_view park_type_name(ParkType type) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"park area", "city park", "amusement park", "zoo", "nature reserve", "industry area", "farming area",
       "forestry area", "ore area", "oil area", "campus", "trade school", "liberal arts college",
       "university", "airport", "pedestrian zone"});
  return names[static_cast<size_t>(type) < names.size() ? static_cast<size_t>(type) : 0];
}

void park_record(Codec& io, Row row, Parks& parks, Deliveries& deliveries) {
  common_part(io, row, parks);
  const auto type = static_cast<ParkType>(parks.type[row]);
  if (type >= ParkType::industry && type <= ParkType::oil)
    side_by_side(io, row, 13, parks.materials, parks.material_trade);
  const bool is_campus = type >= ParkType::campus && type <= ParkType::university;
  if (is_campus || (parks.slot_of(row) == 0 && io.format() >= 114005)) campus_part(io, row, parks);
  if (type == ParkType::airport) {
    io.fields(row, parks.ground_height, parks.air_passengers, parks.airport_states, parks.airport_counts,
              parks.airport_counts2);
  }
  if (type == ParkType::pedestrian_zone) pedestrian_part(io, row, parks, deliveries);
}

std::vector<Row> stored_deliveries(const Parks& parks, const Deliveries& deliveries) {
  std::vector<Row> rows;
  for (const Row row : deliveries.rows()) {
    const ParkId park = deliveries.park[row];
    const bool is_zone = static_cast<ParkType>(parks.type[park]) == ParkType::pedestrian_zone;
    if (is_zone && deliveries.queue[row] < 2 * parks.reason_count[park]) rows.push_back(row);
  }
  std::ranges::stable_sort(rows, {},
                           [&](Row row) { return std::pair(deliveries.park[row], deliveries.queue[row]); });
  return rows;
}

}  // namespace cityvc
