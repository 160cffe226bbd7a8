// From clashes between pairs of edits to conflicts that a player can take a side in.

#include <fmt/core.h>

#include "base/groups.hpp"
#include "city/ground.hpp"
#include "merge/dependents.hpp"

namespace cityvc {
namespace {

struct Knot {
  std::vector<Clash> clashes;
  /// Ours, then theirs: the clashing edits and all that depends on them.
  std::array<std::vector<EditIndex>, 2> edits;
};

/// Where two clashing edits meet.
Box site_of(const Plan& plan, const Clash& clash) {
  const Box& ours = plan.ours.edit(clash.ours).area;
  const Box& theirs = plan.theirs.edit(clash.theirs).area;
  if (ours.empty() || theirs.empty()) return ours.empty() ? theirs : ours;
  Box site;
  site.add(Vec2{std::max(ours.low.x, theirs.low.x), std::max(ours.low.z, theirs.low.z)});
  site.add(Vec2{std::min(ours.high.x, theirs.high.x), std::min(ours.high.z, theirs.high.z)});
  return site;
}

/// Whether the clash is over ground, rather than over a setting of something that covers much of it.
bool is_local(const Plan& plan, const Clash& clash) {
  const auto is_wide = [](const Edit& edit) {
    const Kind kind = (edit.before ? edit.before : edit.after).kind();
    return edit.area.empty() || kind == Kind::line || kind == Kind::district || kind == Kind::park;
  };
  return !is_wide(plan.ours.edit(clash.ours)) || !is_wide(plan.theirs.edit(clash.theirs));
}

void join_touching(const Plan& plan, Groups& groups) {
  constexpr float reach = 12;
  SpatialIndex<u32> sites;
  std::map<std::string_view, u32> taxes;
  for (u32 i = 0; i < plan.clashes.size(); ++i) {
    const Edit& edit = plan.ours.edit(plan.clashes[i].ours);
    if (edit.subject == Subject::tax) groups.join(i, taxes.emplace(edit.what, i).first->second);
    if (!is_local(plan, plan.clashes[i])) continue;
    const Box site = site_of(plan, plan.clashes[i]).grown(reach);
    sites.query(site, [&](u32 other) { groups.join(i, other); });
    sites.insert(site, i);
  }
}

std::vector<Knot> tie_knots(const Plan& plan) {
  Groups groups(plan.clashes.size());
  join_touching(plan, groups);
  // Each edit is claimed by the first clash to reach it; a second that reaches it joins the first.
  std::array<std::map<EditIndex, u32>, 2> claims;
  for (size_t side = 0; side < 2; ++side) {
    const Dependents dependents(plan, side == 0 ? plan.ours : plan.theirs);
    for (u32 i = 0; i < plan.clashes.size(); ++i) {
      std::vector<EditIndex> open{side == 0 ? plan.clashes[i].ours : plan.clashes[i].theirs};
      while (!open.empty()) {
        const auto [claim, is_new] = claims.at(side).emplace(open.back(), i);
        open.pop_back();
        groups.join(i, claim->second);
        if (is_new) std::ranges::copy(dependents.of(claim->first), std::back_inserter(open));
      }
    }
  }
  std::map<u32, Knot> by_group;
  for (u32 i = 0; i < plan.clashes.size(); ++i) by_group[groups.of(i)].clashes.push_back(plan.clashes[i]);
  for (size_t side = 0; side < 2; ++side) {
    for (const auto& [edit, clash] : claims.at(side))
      by_group[groups.of(clash)].edits.at(side).push_back(edit);
  }
  std::vector<Knot> knots;
  knots.reserve(by_group.size());
  for (auto& group : by_group) knots.push_back(std::move(group.second));
  return knots;
}

/// "Main Street", "the Elementary School", "a tax".
std::string thing(const Branch& branch, const Edit& edit) {
  const InstanceId object = edit.after ? edit.after : edit.before;
  const Survey& survey = edit.after ? branch.survey() : branch.base();
  const std::string_view name = edit.subject == Subject::name ? edit.was : survey.names().of(object);
  switch (object.kind()) {
    case Kind::segment:
      return name.empty()
                 ? fmt::format("a stretch of {}",
                               display_name(survey.network().segments.prefab[SegmentId::of(object.slot())]))
                 : std::string(name);
    case Kind::building:
      return name.empty()
                 ? fmt::format("the {}",
                               display_name(survey.roles().buildings.prefab[BuildingId::of(object.slot())]))
                 : std::string(name);
    case Kind::node: return "a junction";
    case Kind::line:
    case Kind::district:
    case Kind::park:
      return edit.before && edit.subject == Subject::name ? branch.base().title(edit.before)
                                                          : survey.title(object);
    case Kind::none: break;
    default: return fmt::format("a {}", kind_name(object.kind()));
  }
  switch (edit.subject) {
    case Subject::terrain: return "the land";
    case Subject::resource: return fmt::format("the {}", edit.what);
    case Subject::zoning: return "the zoning";
    case Subject::name: return "the city's name";
    default: return fmt::format("a {}", subject_name(edit.subject));
  }
}

std::string explain(const Plan& plan, const Clash& clash) {
  const Edit& ours = plan.ours.edit(clash.ours);
  const std::string our_thing = thing(plan.ours, ours);
  const std::string their_thing = thing(plan.theirs, plan.theirs.edit(clash.theirs));
  const bool we_removed =
      ours.action == Action::removed ||
      (ours.subject == Subject::network && plan.ours.removal_along(SegmentId::of(ours.before.slot())));
  const bool we_acted = clash.kind == ConflictKind::ground_moved
                            ? ours.subject == Subject::terrain || ours.subject == Subject::junction
                            : we_removed;
  const std::string& acted_on = we_acted ? our_thing : their_thing;
  const std::string& harmed = we_acted ? their_thing : our_thing;
  const std::string_view actor = we_acted ? "We" : "They";
  const std::string_view victim = we_acted ? "they" : "we";
  switch (clash.kind) {
    case ConflictKind::line_on_removed_road:
      return fmt::format("{} removed {}, which {} routed {} along", actor, acted_on, victim, harmed);
    case ConflictKind::built_on_removed:
      return fmt::format("{} removed {}, where {} built {}", actor, acted_on, victim, harmed);
    case ConflictKind::edited_and_removed:
      return fmt::format("{} removed {}, which {} changed", actor, acted_on, victim);
    case ConflictKind::ground_moved:
      return fmt::format("{} moved {}, where {} built {}", actor, acted_on, victim, harmed);
    case ConflictKind::crowded_junction:
      return "Together, both sides' roads would give one junction more than eight";
    case ConflictKind::overlap:
      if (ours.before && ours.before == plan.theirs.edit(clash.theirs).before)
        return fmt::format("Both added a junction to {}, too close together", our_thing);
      return fmt::format("Our work ({}) and theirs ({}) overlap on the same level", our_thing, their_thing);
    default:
      if (ours.patch != nullptr && ours.subject == Subject::district)
        return fmt::format("{} and {} were both painted here", our_thing, their_thing);
      return fmt::format("Both changed {}, differently", our_thing);
  }
}

Conflict describe(const Plan& plan, const Knot& knot) {
  const Clash chief = std::ranges::min(knot.clashes, {}, &Clash::kind);
  Conflict conflict{.kind = chief.kind, .text = explain(plan, chief)};
  for (const Clash& clash : knot.clashes) conflict.area.add(site_of(plan, clash));
  conflict.ours = sentences_of(plan.ours.changes, knot.edits[0]);
  conflict.theirs = sentences_of(plan.theirs.changes, knot.edits[1]);
  conflict.place = conflict.area.empty()
                       ? "Whole city"
                       : place_name(plan.ours.changes, knot.edits[0], conflict.area.centre());
  if (conflict.place.empty())
    conflict.place = place_name(plan.theirs.changes, knot.edits[1], conflict.area.centre());
  return conflict;
}

}  // namespace

std::vector<Conflict> resolve_conflicts(Plan& plan, const MergeOptions& options) {
  // An edit may have turned out shared since it was found to clash.
  std::erase_if(plan.clashes, [&](const Clash& clash) {
    return plan.ours.fates[clash.ours] != Fate::stands || plan.theirs.fates[clash.theirs] != Fate::stands;
  });
  if (plan.clashes.empty()) return {};
  std::vector<std::pair<Conflict, Knot>> all;
  for (Knot& knot : tie_knots(plan)) {
    Conflict conflict = describe(plan, knot);
    all.emplace_back(std::move(conflict), std::move(knot));
  }
  std::ranges::stable_sort(all, {}, [](const auto& one) {
    return std::pair(one.first.area.empty(), terrain_grid.cell_at(one.first.area.centre()));
  });

  std::vector<Conflict> conflicts;
  for (auto& [conflict, knot] : all) {
    conflict.number = conflicts.size() + 1;
    const auto chosen = options.choices.find(conflict.number);
    conflict.resolution = chosen != options.choices.end() ? chosen->second : options.prefer;
    const Side winner = conflict.resolution.value_or(Side::ours);
    for (Branch* branch : {&plan.ours, &plan.theirs}) {
      if (branch->side == winner) continue;
      for (const EditIndex index : knot.edits.at(branch == &plan.ours ? 0 : 1))
        branch->fates[index] = Fate::dropped;
    }
    conflicts.push_back(std::move(conflict));
  }
  return conflicts;
}

}  // namespace cityvc
