// Edits to the city as a whole: money, tiles and mods.

#include <fmt/format.h>

#include "base/text.hpp"
#include "city/own_data.hpp"
#include "diff/parts.hpp"
#include "sections/areas.hpp"
#include "sections/economy.hpp"

namespace cityvc {
namespace {

void compare_budgets(Changes& changes, const Budgets& before, const Budgets& after) {
  const FieldComparer fields(changes, EconomySection::tag, before, after);
  std::map<std::string, size_t> old_rows;
  for (size_t row = 0; row < before.size(); ++row)
    old_rows[budget_name(changes.before.city.format(), row)] = row;
  for (size_t row = 0; row < after.size(); ++row) {
    const std::string name = budget_name(changes.after.city.format(), row);
    if (const auto old_row = old_rows.find(name); old_row != old_rows.end()) {
      fields.compare(before.list_row(old_row->second), after.list_row(row),
                     {.subject = Subject::budget, .what = name});
    }
  }
}

void compare_investments(Changes& changes, const Investments& before, const Investments& after) {
  std::map<std::string_view, u32> old_shares;
  for (const Row row : before.rows()) old_shares[before.prefab[row]] = before.shares[row];
  for (const Row row : after.rows()) {
    const u32 was = old_shares[after.prefab[row]];
    if (was == after.shares[row]) continue;
    changes.add({.subject = Subject::setting,
                 .action = Action::changed,
                 .what = changes.keep(fmt::format("shares in {}", after.prefab[row])),
                 .was = changes.keep(fmt::to_string(was)),
                 .now = changes.keep(fmt::to_string(after.shares[row]))});
  }
}

void compare_mod_list(Changes& changes, Subject subject, const std::vector<ModInfo>& before,
                      const std::vector<ModInfo>& after) {
  const auto add_missing = [&](Action action, const std::vector<ModInfo>& from,
                               const std::vector<ModInfo>& other) {
    std::map<std::string_view, u64> known;
    for (const ModInfo& mod : other) known[mod.name] = mod.workshop_id;
    for (const ModInfo& mod : from) {
      if (!known.contains(mod.name))
        changes.add({.subject = subject, .action = action, .what = changes.keep(mod.name)});
    }
  };
  add_missing(Action::removed, before, after);
  add_missing(Action::added, after, before);
}

}  // namespace

void compare_economy(Changes& changes) {
  const auto& before = changes.before.city.get<EconomySection>();
  const auto& after = changes.after.city.get<EconomySection>();
  const FieldComparer taxes(changes, EconomySection::tag, before.taxes, after.taxes);
  for (size_t row = 0; row < std::min(before.taxes.size(), after.taxes.size()); ++row) {
    if (before.taxes.percent[row] == after.taxes.percent[row]) continue;
    taxes.compare(before.taxes.list_row(row), after.taxes.list_row(row),
                  {.subject = Subject::tax, .what = tax_name(row)});
  }
  compare_budgets(changes, before.budgets, after.budgets);
  for (size_t row = 0; row < after.loans.size(); ++row) {
    // Repaying is time's work; only taking a loan is the player's.
    const bool is_new = after.loans.taken[row] != before.loans.taken[row] ||
                        (after.loans.left[row] > before.loans.left[row] && !runs_backwards(changes));
    if (after.loans.taken[row] == 0 || !is_new) continue;
    changes.add({.subject = Subject::loan,
                 .action = Action::added,
                 .what = changes.keep(grouped(after.loans.taken[row] / 100)),
                 .field = changes.keep(
                     FieldPlace{.before = before.loans.list_row(row), .after = after.loans.list_row(row)})});
  }
  compare_investments(changes, before.investments, after.investments);
  changes.growth.cash = *after.cash / 100 - *before.cash / 100;
}

void compare_tiles(Changes& changes) {
  const Tiles& before = changes.before.city.get<AreaSection>().tiles();
  const Tiles& after = changes.after.city.get<AreaSection>().tiles();
  const auto add_new = [&](Action action, const Tiles& tiles, const Tiles& other) {
    for (size_t tile = 0; tile < tiles.size(); ++tile) {
      const Vec2 centre = tiles.shape().centre_of(tile);
      const size_t twin = other.shape().cell_at(centre);
      if (tiles.order[tile] == 0 || (other.shape().centre_of(twin) == centre && other.order[twin] != 0))
        continue;
      changes.add({.subject = Subject::tile,
                   .action = action,
                   .area = Box::around(centre, tiles.shape().cell_size / 2)});
    }
  };
  add_new(Action::added, after, before);
  add_new(Action::removed, before, after);
}

void compare_metadata(Changes& changes) {
  const City& before = changes.before.city;
  const City& after = changes.after.city;
  const Metadata old_fields = before.metadata();
  const Metadata fields = after.metadata();
  const std::string old_name = old_fields.text("cityName");
  if (const std::string name = fields.text("cityName");
      name != old_name && !name.empty() && !old_name.empty()) {
    changes.add({.subject = Subject::name,
                 .action = Action::changed,
                 .what = "city",
                 .was = changes.keep(old_name),
                 .now = changes.keep(name)});
  }
  compare_mod_list(changes, Subject::mod, old_fields.list("mods"), fields.list("mods"));
  compare_mod_list(changes, Subject::asset, old_fields.list("assets"), fields.list("assets"));

  std::map<std::string_view, std::array<const ModData*, 2>> by_key;
  for (const ModData& data : before.mod_data()) by_key[data.key][0] = &data;
  for (const ModData& data : after.mod_data()) by_key[data.key][1] = &data;
  const auto bytes_of = [](const ModData* data) { return data->bytes ? data->bytes->view() : ByteView(); };
  for (const auto& [key, pair] : by_key) {
    const auto [was, now] = pair;
    const bool in_both = was != nullptr && now != nullptr;
    // A side table's changes are told as those of its trees, props or districts.
    if (key == own_mod_key ||
        (in_both && (!City::side_table_owner(key).empty() || same_bytes(bytes_of(was), bytes_of(now)))))
      continue;
    changes.add({.subject = Subject::mod_data,
                 .action = in_both          ? Action::changed
                           : now != nullptr ? Action::added
                                            : Action::removed,
                 .what = key});
  }
}

}  // namespace cityvc
