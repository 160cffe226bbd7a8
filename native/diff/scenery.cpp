// Trees and props, which have no stamps: one is known by its prefab and its place.

#include "city/ground.hpp"
#include "diff/identity.hpp"
#include "diff/parts.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

template <class Scenery>
void compare_scenery(Changes& changes, Subject subject, std::string_view section, const Scenery& before,
                     const Scenery& after) {
  constexpr Kind kind = Scenery::Key::kind;
  // Prefab numbers mean nothing between saves, so each earlier one is looked up by name, once.
  std::vector<u32> twin_codes(before.prefab.pool().size());
  const auto same_prefab = [&](Row old_row, Row row) {
    u32& twin = twin_codes[before.prefab.number(old_row)];
    if (twin != after.prefab.number(row) && before.prefab[old_row] == after.prefab[row])
      twin = static_cast<u32>(after.prefab.number(row));
    return twin == after.prefab.number(row);
  };
  Matching& matching = changes.start_matching(kind);
  matching.start([&](u32 slot) {
    const Row old_row = before.slot_row(slot);
    const Row row = after.slot_row(slot);
    return before.x[old_row] == after.x[row] && before.z[old_row] == after.z[row] &&
           same_prefab(old_row, row);
  });
  matching.match_keys([&](u32 slot) { return scenery_key(before, slot); },
                      [&](u32 slot) { return scenery_key(after, slot); });

  const FieldComparer fields(changes, section, before, after, {"prefab", "x", "z"});
  for (const Row row : before.rows()) {
    const u32 same = matching.after_of(before.slot_of(row));
    if (same == 0) continue;
    fields.compare(row, after.slot_row(same),
                   {.subject = subject,
                    .before = InstanceId::of(kind, before.slot_of(row)),
                    .after = InstanceId::of(kind, same)});
  }

  // A slot that holds the same prefab nearby is told as a move. It may as well be a slot used again, so the
  // two stay unmatched, and a merge takes them as a removal and an addition.
  constexpr float reach = 200;
  const auto was_moved = [&](u32 slot) {
    const Row old_row = before.slot_row(slot);
    const Row row = after.slot_row(slot);
    return old_row && row && matching.after_of(slot) == 0 && matching.before_of(slot) == 0 &&
           same_prefab(old_row, row) &&
           distance(scenery_position(before, old_row), scenery_position(after, row)) <= reach;
  };
  const auto place = [](const Scenery& table, u32 slot) {
    return Box::around(scenery_position(table, table.slot_row(slot)), 0);
  };
  changes.edits.reserve(changes.edits.size() + matching.gone().size() + matching.fresh().size());
  for (const u32 slot : matching.gone()) {
    Edit edit{subject, Action::removed,     InstanceId::of(kind, slot),
              {},      place(before, slot), before.prefab[before.slot_row(slot)]};
    if (was_moved(slot)) {
      edit.action = Action::moved;
      edit.after = edit.before;
      edit.area.add(place(after, slot));
    }
    changes.add(edit);
  }
  for (const u32 slot : matching.fresh()) {
    if (!was_moved(slot))
      changes.add({subject,
                   Action::added,
                   {},
                   InstanceId::of(kind, slot),
                   place(after, slot),
                   after.prefab[after.slot_row(slot)]});
  }
}

}  // namespace

void compare_trees(Changes& changes) {
  compare_scenery(changes, Subject::tree, TreeSection::tag, changes.before.city.get<TreeSection>().trees,
                  changes.after.city.get<TreeSection>().trees);
}

void compare_props(Changes& changes) {
  compare_scenery(changes, Subject::prop, PropSection::tag, changes.before.city.get<PropSection>().props,
                  changes.after.city.get<PropSection>().props);
}

}  // namespace cityvc
