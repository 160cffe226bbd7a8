#include "sample/readings.hpp"

#include "sections/coverage.hpp"
#include "sections/economy.hpp"
#include "sections/electricity.hpp"
#include "sections/offers.hpp"
#include "sections/vehicles.hpp"
#include "sections/water_flow.hpp"
#include "sections/water_grid.hpp"
#include "sections/weather.hpp"

namespace cityvc {
namespace {

struct Gauge {
  ColumnBase& column;
  u32 low;
  u32 high;
};

void read(std::initializer_list<Gauge> gauges, Row row, Random& random) {
  for (const Gauge& gauge : gauges) {
    if (gauge.column.stored())
      gauge.column.set_number(row, 0, gauge.low + random.below(gauge.high - gauge.low));
  }
}

void read_buildings(Site& site, Random& random) {
  Buildings& all = site.buildings;
  for (const Row row : all.rows()) {
    if (!all.citizen_units[row]) continue;
    read({{all.electricity_buffer, 20, 400},
          {all.water_buffer, 20, 400},
          {all.sewage_buffer, 0, 200},
          {all.garbage_buffer, 0, 1500},
          {all.crime_buffer, 0, 300},
          {all.mail_buffer, 0, 900},
          {all.custom_buffer1, 0, 8000},
          {all.health, 50, 100},
          {all.happiness, 55, 100},
          {all.level_up_progress, 0, 16},
          {all.fire_hazard, 0, 60},
          {all.citizen_count, 2, 30}},
         row, random);
  }
}

void read_roads(Site& site, Random& random) {
  Segments& all = site.editor.net().segments;
  for (const SegmentId id : all.ids()) {
    if (site.network.info(id).type != NetType::road) continue;
    const u32 busiest = site.network.info(id).half_width > 8 ? 90 : 35;
    read({{all.traffic_density, 0, busiest},
          {all.traffic_buffer, 0, 40 * busiest},
          {all.noise_density, 0, busiest},
          {all.condition, 120, 256}},
         all.row(id), random);
  }
  auto& vehicles = site.editor.edit<VehicleSection>();
  read({{vehicles.traffic_flow, 70, 90}}, Row{1}, random);
}

void post_offers(Site& site, Random& random) {
  constexpr u8 garbage = 0, crime = 1, sick = 2, worker = 4, goods = 17;
  Offers& offers = site.editor.edit<OfferSection>().offers;
  offers.resize(0);
  std::array<std::array<u16, Offers::priority_count>, goods + 1> queued{};
  const auto step = [](float metres) { return static_cast<u8>(clamped_index(metres / 37.5F + 128, 256)); };
  for (const BuildingId id : site.buildings.ids()) {
    if (!site.buildings.citizen_units[id] || !random.one_in(8)) continue;
    const std::string_view service = site.info(id).service;
    const u8 reason = service == "Residential" ? random.pick(std::array{garbage, crime, sick})
                      : service == "Commercial" || service == "Industrial" ? goods
                                                                           : worker;
    const auto priority = static_cast<u8>(random.below(Offers::priority_count));
    if (++queued.at(reason).at(priority) > Offers::queue_capacity) continue;
    const size_t index = offers.append();
    offers.reason.at(index) = reason;
    offers.outgoing.at(index) = reason != worker && service != "Commercial" ? 1 : 0;
    offers.active.at(index) = service == "Industrial" ? 1 : 0;
    offers.queue.at(index) = offers.priority.at(index) = priority;
    offers.amount.at(index) = 1;
    offers.x.at(index) = step(site.buildings.position[id].x);
    offers.z.at(index) = step(site.buildings.position[id].z);
    offers.object.at(index) = InstanceId::of(id);
  }
}

void pulse(UtilityCells& cells, Random& random) {
  for (const Row row : cells.rows())
    read({{cells.level, 0, 2000}, {cells.group, 0, 1}, {cells.supplied, 1, 2}, {cells.temp_supplied, 0, 2}},
         row, random);
}

void read_grids(Editor& editor, Random& random) {
  PowerCells& power = editor.edit<ElectricitySection>().cells();
  pulse(power, random);
  pulse(editor.edit<WaterGridSection>().cells(), random);
  // Services reach wherever there is power.
  auto& coverage = editor.edit<CoverageSection>();
  constexpr size_t services = 15;
  for (const CellId cell : power.ids()) {
    const size_t first =
        CoverageLevels::shape.cell_at(power.shape().centre_of(cell.value)) * coverage.resources.size();
    for (size_t index = first; index < first + services; ++index) {
      u16& level = coverage.levels.level.at(index);
      level = static_cast<u16>((3 * level + 30 + random.below(60)) / 4);
    }
  }
}

void read_nature(Editor& editor, Random& random) {
  WaterPoints& water = editor.edit<WaterFlowSection>().points;
  const std::span<u16> depths = water.depth.all();
  constexpr u16 shallows = 16;
  for (size_t i = 0; i < depths.size(); ++i) {
    if (depths[i] < shallows || !random.one_in(4)) continue;
    depths[i] ^= 1;
    water.velocity_z.at(i) ^= static_cast<u16>(random.below(4));
  }
  auto& weather = editor.edit<WeatherSection>();
  *weather.wind_direction = {random.between(-180, 180), random.between(-180, 180), 0};
  *weather.temperature = {random.between(12, 24), random.between(12, 24), 0};
}

void keep_books(Site& site, Random& random) {
  auto& economy = site.editor.edit<EconomySection>();
  const i64 turnover = 20 * static_cast<i64>(site.buildings.size());
  if (*economy.shown_cash_change == 0) return;
  constexpr size_t finished = Ledger::stretches - 1;
  for (size_t stretch = 0; stretch < finished; ++stretch) {
    const i64 upkeep = turnover + random.below(1000);
    economy.expenses.amount.at(economy.taxes.size() * Ledger::stretches + stretch) = upkeep;
    economy.income.amount.at(TaxRates::residential_low * Ledger::stretches + stretch) =
        upkeep + *economy.shown_cash_change / i64{finished};
  }
}

}  // namespace

void take_readings(Site& site, Random& random) {
  read_buildings(site, random);
  read_roads(site, random);
  post_offers(site, random);
  read_grids(site.editor, random);
  read_nature(site.editor, random);
  keep_books(site, random);
}

}  // namespace cityvc
