// Zoning is compared by place, since blocks come and go with their roads.

#include "diff/parts.hpp"

namespace cityvc {
namespace {

bool same_frame(const ZoneBlocks& before, const ZoneBlocks& after, ZoneBlockId id) {
  return before.contains(id) && after.contains(id) &&
         before.position[id].flat() == after.position[id].flat() && before.angle[id] == after.angle[id];
}

void compare_block(Changes& changes, const ZoneBlocks& before, const ZoneBlocks& after, ZoneBlockId id) {
  const bool kept = same_frame(before, after, id);
  if (kept && before.zones[id] == after.zones[id]) return;
  std::map<Zone, Patch> painted;
  const BlockFrame frame(after, id);
  frame.for_each_cell([&](ZoneCell cell) {
    if (!is_usable(after, cell)) return;
    const Vec2 place = frame.centre(cell);
    const Zone now = zone_of(after, cell);
    const bool same_cell = kept && is_usable(before, cell);
    const ZoneCell old_cell = same_cell ? cell : changes.before.zone_map()->cell_at(place);
    const Zone was = zone_of(before, old_cell);
    if (was == now) return;
    if (!same_cell) {
      // A rebuilt road's cells lie a little apart from the old ones, so an edge between zones may shift by
      // one.
      const bool is_exact =
          old_cell && distance(BlockFrame(before, old_cell.block).centre(old_cell), place) < 1;
      bool was_near = !is_exact && now == Zone::none;
      if (!is_exact && !was_near) {
        changes.before.zone_map()->for_each_in(
            Box::around(place, ZoneCell::size), [&](ZoneCell near, Vec2 /*centre*/) {
              was_near = was_near || (zone_of(before, near) == now && is_usable(before, near) &&
                                      !same_frame(before, after, near.block));
            });
      }
      if (was_near || (now == Zone::none && same_frame(before, after, old_cell.block))) return;
    }
    painted[now].zoned.push_back({place, was, now, static_cast<bool>(old_cell)});
  });
  for (auto& [zone, patch] : painted) {
    Edit edit{.subject = Subject::zoning,
              .action = zone == Zone::none ? Action::removed : Action::painted,
              .what = zone_name(zone),
              .amount = static_cast<float>(patch.zoned.size()) * ZoneCell::size * ZoneCell::size};
    for (const ZonedCell& cell : patch.zoned) edit.area.add(Box::around(cell.position, ZoneCell::size / 2));
    edit.patch = changes.keep(std::move(patch));
    changes.add(edit);
  }
}

}  // namespace

void compare_zoning(Changes& changes) {
  const ZoneBlocks& before = changes.before.city.get<ZoneSection>().blocks;
  const ZoneBlocks& after = changes.after.city.get<ZoneSection>().blocks;
  for (const ZoneBlockId id : after.ids()) compare_block(changes, before, after, id);
}

}  // namespace cityvc
