// The course of a merge: refuse what cannot be merged, plan, apply, then prove the result.

#include "merge/merge.hpp"

#include "base/text.hpp"
#include "check/check.hpp"
#include "city/own_data.hpp"
#include "merge/draft.hpp"
#include "sections/events.hpp"
#include "sections/water_flow.hpp"

namespace cityvc {
namespace {

void refuse_mismatch(const City& base, const City& ours, const City& theirs) {
  for (const City* other : {&base, &theirs}) {
    if (*other->game().city_id == *ours.game().city_id) continue;
    fail(ErrorCode::refused,
         "{} (\"{}\") and {} (\"{}\") are different cities. All three saves must come from one game",
         ours.label(), ours.name(), other->label(), other->name());
  }
  if (theirs.format() > ours.format()) {
    fail(ErrorCode::refused,
         "{} is from a newer game ({}, format {}) than {} ({}, format {}). Load and save ours in the newer "
         "game, or merge the other way round",
         theirs.label(), game_version_text(*theirs.game().game_version), theirs.format(), ours.label(),
         game_version_text(*ours.game().game_version), ours.format());
  }
}

/// A section that holds edits may be opaque only if they left its bytes alone.
void refuse_unread(const City& base, const City& ours, const City& theirs) {
  for (const std::string_view tag : Changes::sections()) {
    for (const City* city : {&theirs, &base, &ours}) {
      if (city->find(tag) != nullptr || base.same_bytes_as(theirs, tag)) continue;
      const SectionStatus status = city->status(tag);
      fail(ErrorCode::unsupported,
           "{}: cannot merge, because they may have edited the {} ({}), which cannot be decoded: {}. Both "
           "saves can still be committed; \"cityvc info --report\" makes a report to send us",
           city->label(), status.title, tag, status.problem);
    }
  }
}

[[noreturn]] void refuse_overflow(const Plan& plan, Kind kind) {
  const auto count_in = [&](Side side) {
    return static_cast<i64>(plan.survey(side).city.table_of(kind)->size());
  };
  const auto change_in = [&](Side side) {
    return (count_in(side) >= count_in(Side::base) ? "+" : "") +
           grouped(count_in(side) - count_in(Side::base));
  };
  fail(ErrorCode::refused,
       "together the two sides pass the game's limit of {}: the base has {}, ours {} and theirs {}. Bulldoze "
       "some on either side, save, and merge again",
       counted(plan.ours.survey().city.table_of(kind)->capacity() - 1, kind_name(kind)),
       grouped(count_in(Side::base)), change_in(Side::ours), change_in(Side::theirs));
}

u32 stamp_above(const City& city) {
  u32 highest = *city.clock().build_index;
  const auto raise = [&](const auto& table, const auto& column) {
    for (const Row row : table.rows()) highest = std::max(highest, column[row] + 1);
  };
  const auto& net = city.get<NetSection>();
  const Buildings& buildings = city.get<BuildingSection>().buildings;
  const ZoneBlocks& blocks = city.get<ZoneSection>().blocks;
  raise(net.nodes, net.nodes.build_index);
  raise(net.segments, net.segments.modified_index);
  raise(net.segments, net.segments.build_index);
  raise(buildings, buildings.build_index);
  raise(blocks, blocks.build_index);
  return highest;
}

void list_touched(Draft& draft) {
  for (const Draft::Arrival& arrival : draft.arrivals()) {
    const Kind kind = arrival.merged.kind();
    if (draft.editor.was_freed(arrival.merged)) continue;
    if (kind == Kind::node || kind == Kind::segment || kind == Kind::building)
      draft.touched.insert(arrival.merged);
    if (arrival.side == Side::theirs && arrival.source != arrival.merged)
      draft.report.renumbered.push_back({kind, arrival.source.slot(), arrival.merged.slot()});
  }
  std::ranges::sort(draft.report.renumbered, {},
                    [](const Renumbering& one) { return std::pair(one.kind, one.theirs); });
  if (draft.touched.empty()) return;
  OwnData own = OwnData::of(draft.editor.city());
  draft.touched.insert(own.touched.begin(), own.touched.end());
  own.touched.clear();
  std::ranges::copy_if(draft.touched, std::back_inserter(own.touched),
                       [&](InstanceId object) { return !draft.editor.was_freed(object); });
  own.store_in(draft.editor.city());
}

/// The sea level, and where the springs are and how high they rise.
std::vector<u64> natural_water_of(const WaterFlowSection& water) {
  std::vector<u64> keys{Key::of(*water.sea_level)};
  for (const Row row : water.sources.rows()) {
    if (water.sources.type[row] == WaterSources::natural)
      keys.push_back(Key::of(water.sources.output[row].flat(), water.sources.target_level[row]));
  }
  std::ranges::sort(keys);
  return keys;
}

/// Edits that no rule carries still get their line in the report.
void note_what_stays(Draft& draft) {
  const City& base = draft.survey(Side::base).city;
  const City& theirs = draft.survey(Side::theirs).city;
  if (!base.same_bytes_as(theirs, EventSection::tag)) {
    draft.note(
        "Events stay ours: any event routes, schedules or ticket prices that they set were not carried");
  }
  if (base.same_bytes_as(theirs, WaterFlowSection::tag)) return;
  const auto* was = base.find<WaterFlowSection>();
  const auto* now = theirs.find<WaterFlowSection>();
  if (was != nullptr && now != nullptr && natural_water_of(*was) != natural_water_of(*now)) {
    draft.note("Their changes to the sea level or to natural water sources were not carried");
  }
}

void apply(Draft& draft, const MergeOptions& options) {
  City& city = draft.editor.city();
  const City& theirs = draft.survey(Side::theirs).city;
  const u32 our_counter = *city.clock().build_index;
  const u32 counter = std::max(stamp_above(city), stamp_above(theirs));
  *city.edit_clock().build_index = counter;
  for (const auto part :
       {apply_side_tables, apply_ground, apply_districts, apply_networks, apply_buildings, settle_nodes,
        apply_lines, reseat_lane_users, apply_scenery, mend_cells_and_trees, apply_zoning, apply_settings,
        apply_growth, apply_money, mend_utilities, mend_occupancy}) {
    part(draft);
  }
  draft.translate_references();
  std::erase_if(draft.namings, [&](const Naming& naming) { return draft.editor.was_freed(naming.object); });
  rename(draft.editor, draft.namings);
  draft.editor.finish();
  list_touched(draft);
  apply_mod_data(draft, options);
  note_what_stays(draft);
  const bool stamped_nothing = draft.arrivals().empty() && *city.clock().build_index == counter;
  if (stamped_nothing) *city.edit_clock().build_index = our_counter;
  draft.write_notes();
}

std::vector<Place> standing_edits(const Branch& branch, const std::vector<Conflict>& conflicts) {
  std::set<std::string_view> lost_keys;
  for (const Conflict& conflict : conflicts) {
    if (conflict.resolution.value_or(Side::ours) != branch.side) lost_keys.insert(conflict.mod_key);
  }
  std::vector<EditIndex> edits;
  for (EditIndex index = 0; index < branch.fates.size(); ++index) {
    const Edit& edit = branch.edit(index);
    const bool stands = branch.fates[index] == Fate::stands ||
                        (branch.fates[index] == Fate::shared && branch.side == Side::ours);
    const bool only_their_computer = branch.side == Side::theirs && edit.action == Action::removed &&
                                     (edit.subject == Subject::mod || edit.subject == Subject::asset);
    if (stands && !edit.accompanies && !only_their_computer &&
        !(edit.subject == Subject::mod_data && lost_keys.contains(edit.what)))
      edits.push_back(index);
  }
  return tell(branch.changes, edits);
}

City draft_city(Plan plan, const MergeOptions& options, MergeResult& result) {
  result.lost_assets = keep_lost_assets(plan, options);
  find_object_clashes(plan);
  find_road_clashes(plan);
  find_ground_clashes(plan);
  result.conflicts = resolve_conflicts(plan, options);

  City city = plan.ours.survey().city;
  try {
    Draft draft(plan, city, result);
    apply(draft, options);
  } catch (const LimitReached& limit) {
    refuse_overflow(plan, limit.kind);
  }
  result.ours = standing_edits(plan.ours, result.conflicts);
  result.theirs = standing_edits(plan.theirs, result.conflicts);
  for (EditIndex index = 0; index < plan.theirs.fates.size(); ++index) {
    result.shared_edits +=
        plan.theirs.fates[index] == Fate::shared && !plan.theirs.edit(index).accompanies ? 1 : 0;
  }
  return city;
}

void prove(const City& merged, const std::array<const City*, 3>& parents, MergeResult& result) {
  const std::vector<Finding> faults = find_faults(merged);
  const std::vector<Finding> fresh = new_faults(faults, parents);
  if (!fresh.empty()) {
    fail(ErrorCode::internal,
         "the merged city fails our own checks, so nothing was written: {} ({} in all). This is a fault in "
         "cityvc; merging the other way round may avoid it",
         fresh.front().text, counted(fresh.size(), "new fault"));
  }
  for (const Finding& fault : faults) result.old_faults.push_back(fault.text);
  for (const SectionSpan& span : merged.spans()) {
    if (SectionStatus status = merged.status(span.tag); !status.problem.empty())
      result.opaque.push_back(std::move(status));
  }
}

}  // namespace

std::string_view side_name(Side side) {
  return side == Side::base ? "base" : side == Side::ours ? "ours" : "theirs";
}

std::optional<Side> parse_side(std::string_view name) {
  for (const Side side : {Side::base, Side::ours, Side::theirs}) {
    if (name == side_name(side)) return side;
  }
  return std::nullopt;
}

std::string_view conflict_kind_name(ConflictKind kind) {
  constexpr std::array names{"line_on_removed_road", "built_on_removed",   "overlap",     "crowded_junction",
                             "ground_moved",         "edited_and_removed", "both_edited", "mod_data"};
  return names.at(static_cast<size_t>(kind));
}

size_t MergeResult::unresolved() const {
  return std::ranges::count_if(conflicts, [](const Conflict& conflict) { return !conflict.resolution; });
}

void load_for_merge(const City& base, const City& ours, const City& theirs) {
  std::vector<std::string_view> tags(Changes::sections().begin(), Changes::sections().end());
  tags.push_back(WaterFlowSection::tag);
  load_cities(std::array{&ours, &theirs, &base}, tags, &ours);
}

MergeResult merge_cities(City base, City ours, City theirs, const MergeOptions& options) {
  refuse_mismatch(base, ours, theirs);
  refuse_unread(base, ours, theirs);
  MergeResult result;
  City city = draft_city(Plan(base, ours, theirs), options, result);
  if (result.unresolved() > 0) return result;
  // Writing needs as much memory again. The parents are decoded anew only if the result has a fault to
  // explain.
  for (City* parent : {&base, &ours, &theirs}) *parent = City(parent->file(), parent->label());
  result.city = std::move(city).saved();
  prove(*result.city, {&ours, &theirs, &base}, result);
  return result;
}

}  // namespace cityvc
