// Districts and park areas: which exist, their settings and their paint.

#include "city/paint.hpp"
#include "diff/parts.hpp"

namespace cityvc {
namespace {

template <class Areas>
void match_areas(Changes& changes, const Areas& before, const Areas& after) {
  using AreaId = typename Areas::Key;
  Matching& matching = changes.start_matching(AreaId::kind);
  // Two players who start from one paused save can draw the same seed, so the place must agree too.
  const auto is_same = [&](u32 old_slot, u32 slot, bool anywhere) {
    return before.random_seed[AreaId::of(old_slot)] == after.random_seed[AreaId::of(slot)] &&
           (anywhere || changes.before.bounds(InstanceId::of(AreaId::kind, old_slot))
                            .may_meet(changes.after.bounds(InstanceId::of(AreaId::kind, slot))));
  };
  matching.start([&](u32 slot) { return is_same(slot, slot, false); });
  matching.match_proposed([&](u32 old_slot) {
    const auto found =
        std::ranges::find_if(matching.fresh(), [&](u32 slot) { return is_same(old_slot, slot, false); });
    return found == matching.fresh().end() ? 0 : *found;
  });
  matching.match_proposed(
      [&](u32 slot) { return after.contains(AreaId::of(slot)) && is_same(slot, slot, true) ? slot : 0; });
}

/// The cells whose paint may differ, in ascending order.
template <class AreaId>
std::vector<u32> suspect_cells(const Paint<AreaId>& before, const Paint<AreaId>& after, bool renumbered) {
  std::vector<u32> cells;
  const bool same_grid = before.grid().size() == after.grid().size();
  for (size_t index = 0; same_grid && index < after.grid().column_count(); ++index) {
    for (const u32 own :
         differing_cells(before.grid().column(index), after.grid().column(index), after.grid().size())) {
      cells.push_back(static_cast<u32>(after.common_cell(own)));
    }
  }
  for (const Paint<AreaId>* paint : {&before, &after}) {
    for (size_t own = 0; (renumbered || !same_grid) && own < paint->grid().size(); ++own) {
      if (paint->grid().area1[own] || paint->grid().strength2[own] != 0)
        cells.push_back(static_cast<u32>(paint->common_cell(own)));
    }
  }
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

template <class AreaId>
void compare_paint(Changes& changes, bool renumbered, const std::map<AreaId, EditIndex>& removals,
                   const std::map<AreaId, EditIndex>& additions) {
  const Paint<AreaId> before(changes.before.city.get<DistrictSection>());
  const Paint<AreaId> after(changes.after.city.get<DistrictSection>());
  const Matching& matching = changes.matching(AreaId::kind);
  const auto is_same = [&](AreaId old_area, AreaId area) {
    return old_area ? area && matching.after_of(old_area) == area : !area;
  };

  // Each changed cell is put down to the area that gained most there or, if none did, to the one that lost.
  std::map<std::pair<AreaId, AreaId>, std::vector<u32>> cells_by_area;
  for (const u32 cell : suspect_cells(before, after, renumbered)) {
    const PaintCell<AreaId> was = before.at(cell);
    const PaintCell<AreaId> now = after.at(cell);
    std::array<int, 4> gains{};
    std::array<int, 4> losses{};
    std::ranges::copy(now.strengths, gains.begin());
    std::ranges::copy(was.strengths, losses.begin());
    for (size_t i = 0; i < 4; ++i) {
      for (size_t j = 0; j < 4; ++j) {
        if (!is_same(was.areas.at(i), now.areas.at(j))) continue;
        losses.at(i) -= now.strengths.at(j);
        gains.at(j) -= was.strengths.at(i);
      }
    }
    for (size_t i = 0; i < 4; ++i) {
      gains.at(i) = now.areas.at(i) ? gains.at(i) : 0;
      losses.at(i) = was.areas.at(i) ? losses.at(i) : 0;
    }
    if (const auto gain = std::ranges::max_element(gains); *gain > 0) {
      const AreaId area = now.areas.at(gain - gains.begin());
      cells_by_area[{AreaId{}, area}].push_back(cell);
    } else if (const auto loss = std::ranges::max_element(losses); *loss > 0) {
      cells_by_area[{was.areas.at(loss - losses.begin()), AreaId{}}].push_back(cell);
    }
  }

  for (const auto& [areas, cells] : cells_by_area) {
    const auto [loser, gainer] = areas;
    for (std::vector<u32>& group : touching_groups(cells, paint_grid.side)) {
      Edit edit = patch_edit(changes, Subject::district, paint_grid, std::move(group));
      edit.what = gainer ? "painted" : "erased";
      edit.after = gainer ? InstanceId::of(gainer) : changes.after_of(InstanceId::of(loser));
      edit.before = gainer ? changes.before_of(edit.after) : InstanceId::of(loser);
      const std::map<AreaId, EditIndex>& wholes = gainer ? additions : removals;
      if (const auto whole = wholes.find(gainer ? gainer : loser); whole != wholes.end()) {
        edit.accompanies = true;
        changes.edits[whole->second].amount += edit.amount;
        changes.links.emplace_back(whole->second, changes.edits.size());
      }
      changes.add(edit);
    }
  }
}

template <class Areas>
void compare_areas(Changes& changes, const Areas& before, const Areas& after) {
  using AreaId = typename Areas::Key;
  match_areas(changes, before, after);
  const Matching& matching = changes.matching(AreaId::kind);
  const FieldComparer fields(changes, DistrictSection::tag, before, after);
  bool renumbered = !matching.gone().empty();
  for (const AreaId id : before.ids()) {
    const AreaId same = matching.after_of(id);
    if (id && !same) continue;
    renumbered = renumbered || same != id;
    fields.compare(
        before.row(id), after.row(same),
        {.subject = Subject::district, .before = InstanceId::of(id), .after = InstanceId::of(same)});
  }
  std::map<AreaId, EditIndex> removals, additions;
  for (const u32 slot : matching.gone()) {
    removals[AreaId::of(slot)] = changes.add({.subject = Subject::district,
                                              .action = Action::removed,
                                              .before = InstanceId::of(AreaId::kind, slot)});
  }
  for (const u32 slot : matching.fresh()) {
    additions[AreaId::of(slot)] = changes.add(
        {.subject = Subject::district, .action = Action::added, .after = InstanceId::of(AreaId::kind, slot)});
  }
  compare_paint(changes, renumbered, removals, additions);
}

}  // namespace

void compare_districts(Changes& changes) {
  const auto& before = changes.before.city.get<DistrictSection>();
  const auto& after = changes.after.city.get<DistrictSection>();
  compare_areas(changes, before.districts, after.districts);
  compare_areas(changes, before.parks, after.parks);
  FieldComparer(changes, DistrictSection::tag, before, after)
      .compare(Codec::own, Codec::own, {Subject::setting});
  changes.growth.population =
      i64{after.districts.population[DistrictId{}]} - before.districts.population[DistrictId{}];
}

}  // namespace cityvc
