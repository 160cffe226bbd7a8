#pragma once

// Money is in hundredths of what the game shows.

#include "sections/section.hpp"

namespace cityvc {

/// Five rows, one for each level, to each class of zoned building. A row means the same in every format.
struct TaxRates : List {
  static constexpr size_t levels = 5;
  /// The first rows of the classes on the game's tax panel.
  static constexpr size_t residential_low = 40, residential_high = 45, commercial_low = 50,
                          commercial_high = 55, industrial = 60, office = 95;

  using List::List;
  Column<u8> percent{this, "percent", edit};
};

/// Services, then sub-services. Game updates add to both, so match rows between formats by `budget_name`.
struct Budgets : List {
  using List::List;
  Column<u8> day{this, "day", edit};
  Column<u8> night{this, "night", edit.since(214)};
};

/// "low-density housing", the same for all five levels.
std::string tax_name(size_t row);
/// "buses".
std::string budget_name(Format format, size_t row);
/// How many public services the game has.
size_t service_count(Format format);

/// Seventeen amounts for each row of the tax rates, then of the budgets: sixteen finished stretches of the
/// last week, and the running one. Totals follow.
struct Ledger : List {
  static constexpr size_t stretches = 17;

  using List::List;
  Column<i64> amount{this, "amount", simulation};
};

/// Three rows; one that is not in use has taken nothing.
struct Loans : List {
  using List::List;
  Column<i32> taken{this, "taken", edit};
  Column<i32> left{this, "left", simulation};
  Column<i16> interest_rate{this, "interest_rate", derived};
  Column<i16> weeks{this, "weeks", derived};
  Column<i32> interest_paid{this, "interest_paid", simulation.since(193)};
};

using InvestmentId = Id<Kind::investment, u8>;

struct Investments : SlotTable<InvestmentId> {
  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", simulation.since(116009)};
  TextColumn history{this, "history", simulation.since(116009)};
  Column<i32> spent{this, "spent", derived.since(116009)};
  Column<u32> shares{this, "shares", edit.since(116009)};
  Column<float> base_value{this, "base_value", simulation.since(116009)};
  Column<i64> requirement_missing_date{this, "requirement_missing_date", simulation.since(116010)};
  Column<i16> state{this, "state", simulation.since(116012)};
  Column<float> random_influence{this, "random_influence", simulation.since(116012)};
  TextColumn prefab{this, "prefab", derived.since(116009)};
};

struct EconomySection : Section {
  static constexpr std::string_view tag = "EconomyManager";

  TaxRates taxes{this, "taxes"};
  Budgets budgets{this, "budgets"};
  Ledger income{this, "income"};
  Ledger expenses{this, "expenses"};
  Loans loans{this, "loans"};
  Value<i64> start_money{this, "start_money", derived.since(287)};
  Value<i64> cash{this, "cash", simulation};
  Value<i64> cash_change{this, "cash_change", simulation};
  /// What the game shows. With unlimited money it is the largest number there is.
  Value<i64> shown_cash{this, "shown_cash", simulation};
  Value<i64> shown_cash_change{this, "shown_cash_change", simulation};
  Value<i16> tax_multiplier{this, "tax_multiplier", simulation};
  Value<i16> bailouts{this, "bailouts", simulation};
  Value<u32> bailout_frame{this, "bailout_frame", simulation};
  TextValue guides{this, "guides", simulation};

  Value<i16> market_day{this, "market_day", simulation.since(116000)};
  Value<i32> market_earnings{this, "market_earnings", simulation.since(116005)};
  Value<RawBytes<10>> market_month{this, "market_month", simulation.since(116010)};
  Value<RawBytes<8>> cash_collecting{this, "cash_collecting", simulation.since(116014)};
  Value<RawBytes<25>> market_trades{this, "market_trades", simulation.since(116015)};
  TextValue market_guides{this, "market_guides", simulation.since(116017)};
  Investments investments{this, "investments"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
