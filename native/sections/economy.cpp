#include "sections/economy.hpp"

#include <fmt/core.h>

#include "sections/common.hpp"
#include "sections/parts.hpp"

namespace cityvc {
namespace {

size_t tax_count(Format format) {
  return by_format(format, {{0, 85}, {213, 95}, {109000, 120}, {115006, 135}, {116003, 140}});
}

size_t budget_count(Format format) {
  return by_format(format, {{0, 17},
                            {211, 20},
                            {310, 22},
                            {110010, 24},
                            {111006, 30},
                            {112002, 34},
                            {112010, 35},
                            {113000, 37},
                            {115005, 38},
                            {115019, 39},
                            {116002, 40},
                            {117001, 41},
                            {120002, 42}});
}

void ledgers(Codec& io, EconomySection& economy) {
  const size_t by_class = Ledger::stretches * (economy.taxes.size() + economy.budgets.size());
  const size_t totals = by_format(io.format(), {{0, 17}, {115005, 18}, {117001, 19}, {120002, 20}});
  io.array(io.sized(economy.income, by_class + totals), economy.income.amount);
  // Loans, policies, and all expenses.
  io.array(io.sized(economy.expenses, by_class + 3 * totals), economy.expenses.amount);
}

void investment_layout(Codec& io, Investments& investments) {
  const Rows rows = io.slots(investments, 1, 255);
  for (const Row row : rows) {
    carried(io, row, investments.history,
            [](Codec& values) { pass_array<float>(values, pass_count<u16>(values)); });
  }
  io.records(rows, investments.spent, investments.shares, investments.base_value);
  io.records(rows, investments.requirement_missing_date);
  io.records(rows, investments.state, investments.random_influence);
  io.prefabs(rows, investments.prefab);
}

std::string name_at(std::span<const std::string_view> names, size_t index, std::string_view otherwise) {
  return index < names.size() && !names[index].empty() ? std::string(names[index])
                                                       : fmt::format("{} {}", otherwise, index);
}

}  // namespace

size_t service_count(Format format) {
  return by_format(format, {{0, 12},
                            {111006, 13},
                            {112002, 14},
                            {112010, 15},
                            {112019, 16},
                            {113000, 17},
                            {115005, 18},
                            {117001, 19},
                            {120002, 20}});
}

std::string tax_name(size_t row) {
  // Eight services, then the sub-services. Those that the tax panel lacks are from memory of the game's enum.
  static constexpr auto names = std::to_array<std::string_view>({"housing in general",
                                                                 "commerce in general",
                                                                 "industry in general",
                                                                 "",
                                                                 "",
                                                                 "",
                                                                 "",
                                                                 "offices in general",
                                                                 "low-density housing",
                                                                 "high-density housing",
                                                                 "low-density commerce",
                                                                 "high-density commerce",
                                                                 "industry",
                                                                 "forestry",
                                                                 "farming",
                                                                 "oil industry",
                                                                 "ore industry",
                                                                 "leisure",
                                                                 "tourism",
                                                                 "offices",
                                                                 "IT offices",
                                                                 "organic commerce",
                                                                 "low-density green housing",
                                                                 "high-density green housing",
                                                                 "wall-to-wall housing",
                                                                 "wall-to-wall commerce",
                                                                 "wall-to-wall offices",
                                                                 "financial offices"});
  return name_at(names, row / TaxRates::levels, "tax class");
}

std::string budget_name(Format format, size_t row) {
  static constexpr auto services = std::to_array<std::string_view>({"roads",
                                                                    "electricity",
                                                                    "water",
                                                                    "parks and plazas",
                                                                    "garbage",
                                                                    "healthcare",
                                                                    "police",
                                                                    "education",
                                                                    "unique buildings",
                                                                    "fire service",
                                                                    "public transport",
                                                                    "disaster response",
                                                                    "industry areas",
                                                                    "campuses",
                                                                    "museums",
                                                                    "varsity sports",
                                                                    "fishing",
                                                                    "service points",
                                                                    "hotels",
                                                                    "races"});
  static constexpr auto sub_services =
      std::to_array<std::string_view>({"buses",          "metro",         "trains",
                                       "ships",          "planes",        "taxis",
                                       "trams",          "monorail",      "cable cars",
                                       "park areas",     "tours",         "post",
                                       "forestry areas", "farming areas", "oil areas",
                                       "ore areas",      "trade schools", "liberal arts colleges",
                                       "universities",   "trolleybuses",  "banks"});
  const size_t count = service_count(format);
  return row < count ? name_at(services, row, "service") : name_at(sub_services, row - count, "sub-service");
}

void EconomySection::layout(Codec& io) {
  io.array(io.sized(taxes, tax_count(io.format())), taxes.percent);
  io.interleaved(io.sized(budgets, budget_count(io.format())), {&budgets.day, &budgets.night});
  ledgers(io, *this);
  io.records(io.sized(loans, 3), loans.taken, loans.left, loans.interest_rate, loans.weeks,
             loans.interest_paid);
  io.fields(Codec::own, start_money, cash, cash_change, shown_cash, shown_cash_change, tax_multiplier,
            bailouts, bailout_frame);
  io.objects(Codec::own, guides, 2);
  io.fields(Codec::own, market_day, market_earnings, market_month, cash_collecting, market_trades);
  io.objects(Codec::own, market_guides, 3);
  if (investments.flags.stored()) investment_layout(io, investments);

  if (!io.is_blank()) return;
  std::ranges::fill(taxes.percent.all(), 9);
  std::ranges::fill(budgets.day.all(), 100);
  if (budgets.night.stored()) std::ranges::fill(budgets.night.all(), 100);
}

}  // namespace cityvc
