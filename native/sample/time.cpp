#include "sample/time.hpp"

#include "sample/growth.hpp"
#include "sample/people.hpp"
#include "sample/readings.hpp"
#include "sample/traffic.hpp"
#include "sections/economy.hpp"
#include "sections/resources.hpp"
#include "sections/water_flow.hpp"

namespace cityvc {
namespace {

void wind_clock(Editor& editor, Random& random, u32 frames) {
  ClockSection& clock = editor.city().edit_clock();
  *clock.frame += frames;
  *clock.tick += frames;
  *clock.random_seed = random.next();
  *editor.city().edit_game().date += ticks_per_day * 7 / frames_per_week * frames;
  *editor.edit<WaterFlowSection>().frame += frames;
}

void settle_accounts(Site& site, u32 frames) {
  auto& economy = site.editor.edit<EconomySection>();
  *economy.cash += *economy.shown_cash_change * frames / frames_per_week;
  site.spend(0);
  Loans& loans = economy.loans;
  for (const Row row : loans.rows()) {
    if (loans.taken[row] == 0 || loans.weeks[row] <= 0) continue;
    const i64 repaid = i64{loans.taken[row]} * frames / frames_per_week / loans.weeks[row];
    if (repaid >= loans.left[row]) {
      loans.clear_row(row);
    } else {
      loans.left.at(row) -= static_cast<i32>(repaid);
    }
  }
}

void use_up_resources(Editor& editor, Random& random) {
  ResourceCells& cells = editor.edit<ResourceSection>().cells;
  for (const std::span<u8> amounts : {cells.ore.all(), cells.oil.all()}) {
    for (u8& amount : amounts) {
      if (amount > 0 && random.one_in(20)) --amount;
    }
  }
}

void let_buildings_grow(Site& site, Random& random, double days) {
  Growables growables(site);
  growables.age(static_cast<float>(std::min(days / 600, 0.1)), random);
  std::vector<ZoneBlockId> blocks;
  for (const ZoneBlockId id : site.blocks.ids()) {
    if (site.blocks.zones[id] != std::array<u64, 2>{}) blocks.push_back(id);
  }
  constexpr double buildings_per_day = 2;
  growables.grow(std::move(blocks), static_cast<size_t>(std::ceil(days * buildings_per_day)), 1, random);
}

}  // namespace

void let_time_pass(Editor& editor, Random& random, double days) {
  editor.finish();
  if (days <= 0) return;
  const auto frames = static_cast<u32>(std::ceil(days * frames_per_week / 7));
  const TrafficCounts before = TrafficCounts::of(editor.city());
  Site site(editor);
  wind_clock(editor, random, frames);
  settle_accounts(site, frames);
  use_up_resources(editor, random);
  let_traffic_arrive(editor.city(), random);
  let_buildings_grow(site, random, days);
  let_citizens_age(site, random, days);
  editor.finish();
  find_jobs(editor, random);
  // A town that has just got its first residents has some traffic too.
  const size_t least = std::min<size_t>(editor.table(Kind::citizen).size() / 40, 50);
  fill_traffic(
      site, random,
      {std::max(before.vehicles, least), std::max(before.walkers, least), std::max(before.parked, least)});
  take_readings(site, random);
}

}  // namespace cityvc
