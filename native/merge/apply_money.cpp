// Cash: ours, less what their edits cost, plus the loans that only they took.

#include "merge/cost.hpp"
#include "merge/draft.hpp"
#include "sections/economy.hpp"

namespace cityvc {
namespace {

constexpr double frames_per_week = 4096;
/// Cash beyond this is the game's unlimited money, in hundredths.
constexpr double most_cash = 1e15;

bool costs_money(const Edit& edit) {
  return edit.subject == Subject::network || edit.subject == Subject::building ||
         edit.subject == Subject::terrain || edit.is_scenery() || edit.subject == Subject::tile;
}

/// A save records no construction costs, only cash and the last week's net income. So what they spent is what
/// is missing from the cash that their income and loans would have brought. The lower of the two weekly
/// figures is used, so that an estimate errs in the players' favour; a reward that they had lowers it too.
double their_spending(const Changes& changes, double loans) {
  const City& base = changes.before.city;
  const City& theirs = changes.after.city;
  const auto& was = base.get<EconomySection>();
  const auto& now = theirs.get<EconomySection>();
  const double weeks =
      std::max(0.0, static_cast<double>(*theirs.clock().frame) - *base.clock().frame) / frames_per_week;
  const double income = weeks * static_cast<double>(std::min(*was.shown_cash_change, *now.shown_cash_change));
  return std::clamp(static_cast<double>(*was.cash) + income + loans - static_cast<double>(*now.cash), 0.0,
                    most_cash);
}

i64 take_loans(Draft& draft) {
  i64 added = 0;
  for (const Step& step : draft.steps({Subject::loan})) {
    const Loans& theirs = draft.survey(Side::theirs).city.get<EconomySection>().loans;
    Loans& loans = draft.editor.edit<EconomySection>().loans;
    const Row row = step.edit->field->after;
    // They had paid off the loan before it, so ours is settled from the new one.
    added += i64{theirs.left[row]} - (loans.taken[row] != 0 ? loans.left[row] : 0);
    loans.copy_row(row, theirs, row);
  }
  return added;
}

}  // namespace

i64 cost_of(const Changes& changes, const std::vector<bool>& chosen) {
  if (changes.before.city.find<EconomySection>() == nullptr ||
      changes.after.city.find<EconomySection>() == nullptr)
    return 0;
  double costly = 0;
  double applied = 0;
  double loans = 0;
  for (EditIndex index = 0; index < chosen.size(); ++index) {
    const Edit& edit = changes.edits[index];
    if (edit.subject == Subject::loan)
      loans += changes.after.city.get<EconomySection>().loans.taken[edit.field->after];
    if (!costs_money(edit)) continue;
    // A tree is cheap beside a road or a building.
    const double weight = edit.is_scenery() ? 0.01 : 1;
    costly += weight;
    applied += chosen[index] ? weight : 0;
  }
  return applied > 0 ? static_cast<i64>(their_spending(changes, loans) * applied / costly) : 0;
}

void apply_money(Draft& draft) {
  const auto can_read = [&](Side side) { return draft.survey(side).city.find<EconomySection>() != nullptr; };
  if (!can_read(Side::base) || !can_read(Side::ours) || !can_read(Side::theirs)) return;
  const Branch& theirs = draft.plan.theirs;
  std::vector<bool> standing;
  standing.reserve(theirs.fates.size());
  for (const Fate fate : theirs.fates) standing.push_back(fate == Fate::stands);

  const i64 ours = *draft.survey(Side::ours).city.get<EconomySection>().cash;
  const bool unlimited = std::abs(static_cast<double>(ours)) >= most_cash;
  const i64 costs = draft.has_built && !unlimited ? cost_of(theirs.changes, standing) : 0;
  const i64 loans = take_loans(draft);
  const i64 change = unlimited ? 0 : loans - costs;
  draft.report.cash = CashAccount{ours / 100, costs / 100, loans / 100, (ours + change) / 100};
  if (change == 0) return;
  auto& economy = draft.editor.edit<EconomySection>();
  *economy.cash += change;
  if (std::abs(static_cast<double>(*economy.shown_cash)) < most_cash) *economy.shown_cash += change;
}

}  // namespace cityvc
