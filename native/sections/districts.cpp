#include "sections/districts.hpp"

#include "sections/common.hpp"
#include "sections/flags.hpp"
#include "sections/parts.hpp"

namespace cityvc {
namespace {

constexpr size_t area_capacity = 128;
constexpr GridShape game_shape = PaintGrid<DistrictId>::game_shape;
constexpr GridShape wide_shape = PaintGrid<DistrictId>::wide_shape;

/// One array of bits: mask after mask, and in each, bit 0 of every slot, then bit 1.
void policy_masks(Codec& io, Districts& districts, Parks& parks) {
  constexpr size_t mask_bits = 32;
  std::vector<std::pair<Table*, ColumnBase*>> masks;
  const auto add = [&](Table& table, std::initializer_list<ColumnBase*> columns) {
    for (ColumnBase* column : columns) {
      if (column->stored()) masks.emplace_back(&table, column);
    }
  };
  add(districts,
      {&districts.specializations, &districts.service_policies, &districts.taxation_policies,
       &districts.planning_policies, &districts.special_policies, &districts.specialization_effects,
       &districts.service_effects, &districts.taxation_effects, &districts.planning_effects,
       &districts.special_effects, &districts.event_policies, &districts.event_effects});
  add(parks, {&parks.event_policies, &parks.park_policies, &parks.park_effects, &parks.specializations});

  std::vector<u8> packed(masks.size() * mask_bits * area_capacity / 8);
  if (io.is_reading()) io.values(std::span(packed));
  for (size_t index = 0; index < masks.size(); ++index) {
    const auto [table, column] = masks[index];
    for (const Row row : table->rows()) {
      u64 mask = column->number(row);
      for (size_t bit = 0; bit < mask_bits; ++bit) {
        // One side is all zeros, so this serves both directions.
        const size_t at = (index * mask_bits + bit) * area_capacity + table->slot_of(row);
        mask |= u64{packed[at / 8] >> at % 8 & 1U} << bit;
        packed[at / 8] |= static_cast<u8>((mask >> bit & 1) << at % 8);
      }
      if (io.is_reading()) column->set_number(row, 0, mask);
    }
  }
  if (!io.is_reading()) io.values(std::span(packed));
}

void district_record(Codec& io, Row row, Districts& districts) {
  io.field(row, districts.random_seed);
  io.field_as<U24>(row, districts.temp_population);
  io.field_as<U24>(row, districts.population);
  io.fields(row, districts.population_changes, districts.happiness, districts.crime_rate, districts.ages,
            districts.health, districts.lifespan, districts.school_demand);
  side_by_side(io, row, 6, districts.zones, districts.collapsed);
  io.fields(row, districts.specialized, districts.green_specialized, districts.births_and_deaths,
            districts.education, districts.capacities, districts.jails, districts.criminals, districts.taxis,
            districts.snow_dumps, districts.heating, districts.snow_cover, districts.tanks_and_shelters,
            districts.power_sources, districts.libraries, districts.care, districts.industries);
  side_by_side(io, row, 5, districts.consumption, districts.heat_consumption);
  io.fields(row, districts.usage, districts.ground);
  side_by_side(io, row, 2, districts.trade, districts.mail_trade, districts.fish_trade);
  side_by_side(io, row, 3, districts.tourist_visits, districts.tourists);
  io.field(row, districts.subcultures);
  if (districts.slot_of(row) == 0 || io.format() < 117009) {
    io.fields(row, districts.hotel_counts, districts.hotel_colour, districts.hotel_popularity,
              districts.hotel_name, districts.hotel_chain, districts.hotel_bonus);
  }
  if (io.has_prefab(row, districts.style)) io.field(row, districts.style);
  io.fields(row, districts.library_visitors, districts.airline);
}

/// Sizes a grid, which in a new city is unpainted.
template <class AreaId>
Rows paint_cells(Codec& io, PaintGrid<AreaId>& grid, GridShape shape) {
  Rows rows = io.sized(grid, shape.cell_count());
  if (io.is_blank()) {
    const PaintCell<AreaId> unpainted;
    std::ranges::fill(grid.area2.all(), unpainted.areas[1]);
    std::ranges::fill(grid.area3.all(), unpainted.areas[2]);
    std::ranges::fill(grid.area4.all(), unpainted.areas[3]);
    std::ranges::fill(grid.strength1.all(), unpainted.strengths[0]);
  }
  return rows;
}

/// One array of every plane of these grids, whose columns are all bytes.
void paint_planes(Codec& io, std::initializer_list<Table*> grids, size_t cells) {
  if (io.is_blank()) return;
  std::vector<u8*> planes;
  for (Table* grid : grids) {
    for (size_t i = 0; i < grid->column_count(); ++i) planes.push_back(grid->column(i).cell(Row{1}));
  }
  Buffer all(planes.size() * cells);
  const std::span bytes(all.data(), all.size());
  for (size_t i = 0; !io.is_reading() && i < planes.size(); ++i)
    std::memcpy(&bytes[i * cells], planes[i], cells);
  io.values(bytes);
  for (size_t i = 0; io.is_reading() && i < planes.size(); ++i)
    std::memcpy(planes[i], &bytes[i * cells], cells);
}

void wide_layout(Codec& io, Section& base) {
  auto& section = static_cast<DistrictSection&>(base);
  blob_header(io, section.wide_type, {4, "EightyOne2.Serialization.DistrictDataContainer, EightyOne2"});
  paint_cells(io, section.wide_district_paint, wide_shape);
  paint_cells(io, section.wide_park_paint, wide_shape);
  paint_planes(io, {&section.wide_district_paint, &section.wide_park_paint}, wide_shape.cell_count());
  join_wide_grid(io, section.wide_district_paint, wide_shape, section.game_district_paint, game_shape);
  join_wide_grid(io, section.wide_park_paint, wide_shape, section.game_park_paint, game_shape);
}

}  // namespace

void DistrictSection::layout(Codec& io) {
  const bool has_parks = parks.flags.stored();
  io.fields(Codec::own, airline_name, airport_panel_opened);
  const Rows district_rows = io.slots(districts, 0, area_capacity);
  const Rows park_rows = has_parks ? io.slots(parks, 0, area_capacity) : Rows(Row{1}, 0);
  policy_masks(io, districts, parks);
  for (const Row row : district_rows) district_record(io, row, districts);
  for (const Row row : park_rows) park_record(io, row, parks, deliveries);
  paint_planes(io, {&game_district_paint}, paint_cells(io, game_district_paint, game_shape).size());
  if (has_parks) paint_planes(io, {&game_park_paint}, paint_cells(io, game_park_paint, game_shape).size());
  io.objects(
      Codec::own, guides,
      by_format(io.format(),
                {{0, 2}, {110022, 4}, {111008, 6}, {112016, 14}, {114009, 16}, {115024, 18}, {116016, 19}}));
  io.fields(Codec::own, policy_message_frames, policies_set);

  if (!io.is_blank()) return;
  districts.flags.at(districts.insert(DistrictId{0})) = created_flag;
  if (has_parks) parks.flags.at(parks.insert(ParkId{0})) = created_flag;
}

std::span<const SideTable> DistrictSection::side_tables() const {
  static constexpr std::array tables{SideTable{"fakeDM", wide_layout}};
  return tables;
}

std::unique_ptr<Section> DistrictSection::settled() const {
  if (!is_wide() && deliveries.size() == 0) return nullptr;
  auto copy = std::make_unique<DistrictSection>(*this);
  copy_rows(copy->deliveries, deliveries, stored_deliveries(parks, deliveries));
  copy_middle(copy->game_district_paint, game_shape, wide_district_paint, wide_shape);
  copy_middle(copy->game_park_paint, game_shape, wide_park_paint, wide_shape);
  return copy;
}

}  // namespace cityvc
