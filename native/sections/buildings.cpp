#include "sections/buildings.hpp"

namespace cityvc {
namespace {

size_t guide_count(Format format) {
  const bool rocket_site =
      (format >= 109012 && format < 110000) || (format >= 110025 && format < 111000) || format >= 111002;
  return (rocket_site ? 1 : 0) + by_format(format, {{164, 9},
                                                    {166, 10},
                                                    {188, 12},
                                                    {198, 13},
                                                    {237, 19},
                                                    {295, 24},
                                                    {304, 25},
                                                    {309, 26},
                                                    {110022, 29},
                                                    {111008, 36},
                                                    {112000, 37},
                                                    {112017, 41},
                                                    {113011, 54},
                                                    {113014, 55},
                                                    {116017, 60},
                                                    {117006, 64},
                                                    {121033, 70}});
}

void column_layout(Codec& io, const Rows& rows, Buildings& all) {
  problem_arrays(io, rows, all.problems, all.problems2);
  io.arrays(rows, all.net_node, all.sub_building, all.water_source, all.old_water_source,
            all.electricity_buffer, all.water_buffer, all.sewage_buffer, all.heating_buffer,
            all.garbage_buffer, all.crime_buffer, all.mail_buffer, all.custom_buffer1, all.custom_buffer2,
            all.build_water_height, all.production_rate, all.water_pollution, all.construct_state,
            all.fire_intensity, all.fire_damage, all.production_state, all.health, all.child_health,
            all.senior_health, all.happiness, all.citizen_count, all.temp_import, all.temp_export,
            all.final_import, all.final_export);
  io.concatenated(rows, {&all.electricity_timer, &all.heating_timer, &all.water_timer, &all.worker_timer,
                         &all.incoming_timer, &all.outgoing_timer, &all.health_timer, &all.death_timer,
                         &all.service_timer, &all.tax_timer, &all.major_timer});
  io.arrays(rows, all.level_up_progress, all.width, all.length, all.education1, all.education2,
            all.education3, all.children, all.teens, all.youngs, all.adults, all.seniors, all.fire_hazard,
            all.level, all.cargo_traffic_rate, all.garbage_traffic_rate, all.access_segment,
            all.event_access_segment);
  io.array(rows, all.cash_buffer, io.format() >= 116006 ? sizeof(i32) : sizeof(u16));
  io.arrays(rows, all.room_cost, all.room_cost_target, all.room_max, all.room_used, all.unemployed0,
            all.unemployed1, all.unemployed2, all.unemployed3, all.unemployed, all.event_route);
}

}  // namespace

void BuildingSection::layout(Codec& io) {
  const size_t end = io.format() >= 222 ? 49152 : 32768;
  const Rows rows = io.slots(buildings, 1, end);
  io.slot_array(rows, buildings.flags2, 1, end);

  const Rows guide_rows = io.count<u16>(prefab_guides, 1);
  const Rows milestone_rows = io.count<u16>(prefab_milestones, 1);
  io.prefabs({{&buildings.prefab, &rows},
              {&prefab_guides.prefab, &guide_rows},
              {&prefab_milestones.prefab, &milestone_rows}});
  prefab_guides.objects(io);
  prefab_milestones.objects(io);
  io.objects(Codec::own, guides, guide_count(io.format()));
  io.fields(Codec::own, old_city_problems, city_problems);

  column_layout(io, rows, buildings);
  if (io.format() >= 114001) vehicle_choices.layout(io);
  if (io.format() >= 116020) second_vehicle_choices.layout(io);
  io.records(rows, buildings.build_index, buildings.position, buildings.angle, buildings.base_height,
             buildings.citizen_units);
  io.fields(Codec::own, monument_effects, faculty_bonuses);

  std::vector<Row> with_team;
  for (const Row row : rows) {
    if (io.has_prefab(row, buildings.race_team)) with_team.push_back(row);
  }
  io.prefabs(Rows(with_team), buildings.race_team);
}

}  // namespace cityvc
