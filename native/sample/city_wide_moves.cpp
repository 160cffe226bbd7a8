// The random player's decisions that have no place.

#include "sample/moves.hpp"
#include "sections/areas.hpp"
#include "sections/districts.hpp"
#include "sections/economy.hpp"

namespace cityvc {
namespace {

std::string switch_policy(const Turn& turn) {
  Districts& districts = turn.site.editor.edit<DistrictSection>().districts;
  std::vector<DistrictId> all;
  for (const DistrictId id : districts.ids()) all.push_back(id);
  if (all.empty()) return {};
  const DistrictId id = turn.random.pick(all);
  districts.service_policies.at(id) ^= 1U << turn.random.below(9);
  return id ? "switched a district's policy" : "switched a policy of the whole city";
}

std::string set_tax(const Turn& turn) {
  TaxRates& taxes = turn.site.editor.edit<EconomySection>().taxes;
  const size_t first =
      turn.random.pick(std::array{TaxRates::residential_low, TaxRates::commercial_low, TaxRates::industrial});
  const auto percent = static_cast<u8>(1 + (taxes.percent[first] + turn.random.below(5)) % 20);
  std::ranges::fill(taxes.percent.all().subspan(first, TaxRates::levels), percent);
  return "set the tax on " + tax_name(first);
}

std::string set_budget(const Turn& turn) {
  Budgets& budgets = turn.site.editor.edit<EconomySection>().budgets;
  const size_t row = turn.random.below(8);
  u8& percent = (turn.random.one_in(2) ? budgets.day : budgets.night).at(row);
  percent = static_cast<u8>(50 + (percent + turn.random.below(40)) % 101);
  return "set the budget for " + budget_name(turn.site.editor.city().format(), row);
}

std::string take_loan(const Turn& turn) {
  constexpr std::array<i32, 3> amounts{20'000, 60'000, 200'000};
  constexpr std::array<i16, 3> weeks{52, 260, 520};
  Loans& loans = turn.site.editor.edit<EconomySection>().loans;
  const size_t row = turn.random.below(amounts.size());
  if (loans.taken[row] != 0) return {};
  loans.taken.at(row) = loans.left.at(row) = 100 * amounts.at(row);
  loans.interest_rate.at(row) = static_cast<i16>(500 * (row + 1));
  loans.weeks.at(row) = weeks.at(row);
  turn.site.spend(-amounts.at(row));
  return "took a loan";
}

std::string buy_tile(const Turn& turn) {
  auto& section = turn.site.editor.edit<AreaSection>();
  const size_t tile = turn.random.below(section.tiles().size());
  if (section.tiles().order[tile] != 0) return {};
  section.unlock(tile);
  turn.site.spend(5000);
  return done_at("bought a tile", section.tiles().shape().centre_of(tile));
}

}  // namespace

std::span<const Move> city_wide_moves() {
  static constexpr auto moves =
      std::to_array<Move>({switch_policy, switch_policy, set_tax, set_budget, take_loan, buy_tile});
  return moves;
}

}  // namespace cityvc
