// The game drops the objects of an asset that a player lacks, and the next save looks like their demolition.

#include "city/summary.hpp"
#include "merge/dependents.hpp"

namespace cityvc {
namespace {

/// Fewer than this, and a player may well have bulldozed them all.
constexpr size_t many_uses = 5;

using Prefab = std::pair<Kind, std::string_view>;

bool may_be_missing(const Catalogue& catalogue, Prefab prefab) {
  if (workshop_id_of(prefab.second) != ModInfo::no_workshop_id) return true;
  // The catalogue lists the base game, so what it lacks is from an expansion or a local asset.
  if (prefab.first == Kind::segment) return Catalogue::built_in()->net(prefab.second).guessed;
  return prefab.first == Kind::building && Catalogue::built_in()->building(prefab.second).guessed &&
         catalogue.building(prefab.second).placement != Placement::zoned;
}

bool is_used(const City& city, Prefab prefab) {
  const Table& table = *city.table_of(prefab.first);
  const std::vector<const ColumnBase*> columns = table.columns();
  const ColumnBase& names = **std::ranges::find(columns, "prefab", &ColumnBase::name);
  std::vector<bool> is_it(names.pool().size());
  for (u32 code = 0; code < names.pool().size(); ++code) is_it[code] = names.pool()[code] == prefab.second;
  for (const Row row : table.rows()) {
    if (is_it[names.number(row)]) return true;
  }
  return false;
}

/// Whether the earlier save lists the asset as enabled and the later does not.
bool was_unsubscribed(const Changes& changes, std::string_view prefab) {
  const auto id = workshop_id_of(prefab);
  const auto lists_it = [&](const City& city) {
    return std::ranges::count(city.metadata().list("assets"), id, &ModInfo::workshop_id) > 0;
  };
  return id != ModInfo::no_workshop_id && lists_it(changes.before.city) && !lists_it(changes.after.city);
}

std::map<Prefab, std::vector<EditIndex>> suspect_removals(const Changes& changes,
                                                          const MergeOptions& options) {
  std::map<Prefab, std::vector<EditIndex>> removals;
  if (options.all_bulldozed) return removals;
  for (EditIndex index = 0; index < changes.edits.size(); ++index) {
    const Edit& edit = changes.edits[index];
    const bool has_prefab =
        edit.subject == Subject::network || edit.subject == Subject::building || edit.is_scenery();
    if (has_prefab && edit.action == Action::removed && !edit.accompanies)
      removals[{edit.before.kind(), edit.what}].push_back(index);
  }
  std::erase_if(removals, [&](const auto& entry) {
    const auto& [prefab, edits] = entry;
    if (options.bulldozed.contains(prefab.second) || !may_be_missing(changes.after.city.catalogue(), prefab))
      return true;
    return (edits.size() < many_uses && !was_unsubscribed(changes, prefab.second)) ||
           is_used(changes.after.city, prefab);
  });
  return removals;
}

}  // namespace

std::vector<LostAsset> find_lost_assets(const Changes& changes, const MergeOptions& options) {
  std::vector<LostAsset> lost;
  for (const auto& [prefab, edits] : suspect_removals(changes, options))
    lost.push_back({Side::ours, std::string(prefab.second), edits.size()});
  return lost;
}

std::vector<LostAsset> keep_lost_assets(Plan& plan, const MergeOptions& options) {
  std::vector<LostAsset> lost;
  for (Branch* branch : {&plan.ours, &plan.theirs}) {
    const auto removals = suspect_removals(branch->changes, options);
    if (removals.empty()) continue;
    const Dependents dependents(plan, *branch);
    const Changes& other = plan.other(*branch).changes;
    const auto others_losses = suspect_removals(other, options);
    for (const auto& [prefab, edits] : removals) {
      size_t kept = 0;
      for (const EditIndex removal : edits) {
        // The removal stands where the player has since built on the empty ground, or the other meant it too.
        const InstanceId object = branch->edit(removal).before;
        const bool other_has_it = object.kind() == Kind::segment
                                      ? !other.road(SegmentId::of(object.slot())).pieces.empty()
                                      : static_cast<bool>(other.after_of(object));
        const std::vector<EditIndex> undone = dependents.closure({removal});
        if (!other_has_it && !others_losses.contains(prefab)) continue;
        if (std::ranges::any_of(
                undone, [&](EditIndex index) { return branch->edit(index).action != Action::removed; }))
          continue;
        for (const EditIndex index : undone) branch->fates[index] = Fate::dropped;
        ++kept;
      }
      if (kept > 0) lost.push_back({branch->side, std::string(prefab.second), kept});
    }
  }
  return lost;
}

}  // namespace cityvc
