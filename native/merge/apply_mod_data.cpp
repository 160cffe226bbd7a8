// Mods' data, per key, and the lists of mods and assets.

#include "merge/draft.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

bool same_blob(const ModData* a, const ModData* b) {
  if (a == nullptr || b == nullptr) return a == b;
  return a->bytes.has_value() == b->bytes.has_value() &&
         (!a->bytes || same_bytes(a->bytes->view(), b->bytes->view()));
}

/// Whether a blob of theirs, full of their slot numbers, would point at other objects in the result.
bool slots_shifted(const Draft& draft) {
  if (std::ranges::any_of(draft.report.renumbered,
                          [](const Renumbering& one) { return one.kind != Kind::zone_block; }))
    return true;
  // Or one of their slots holds something else of ours, as when their road was dropped or we rebuilt it.
  const Survey& theirs = draft.survey(Side::theirs);
  const auto any_shifted = [&](const auto& table) {
    const Table& merged = *draft.editor.city().table_of(table.kind());
    for (const auto id : table.ids()) {
      const auto found = theirs.is_transit(id) ? id : draft.find(Side::theirs, id);
      if (found != id && (found || merged.slot_row(id.value))) return true;
    }
    return false;
  };
  return any_shifted(theirs.network().nodes) || any_shifted(theirs.network().segments);
}

void take_blob(Draft& draft, Side side, std::string_view key) {
  const ModData* data = draft.survey(side).city.find_mod_data(key);
  data != nullptr ? draft.editor.city().set_mod_data(*data) : draft.editor.city().erase_mod_data(key);
}

void add_listed(Draft& draft, Subject subject, std::string_view field) {
  std::set<std::string_view> added;
  for (const Step& step : draft.steps({subject})) {
    if (step.edit->action == Action::added) added.insert(step.edit->what);
  }
  if (added.empty()) return;
  Metadata metadata = draft.editor.city().metadata();
  std::vector<ModInfo> merged = metadata.list(field);
  std::ranges::copy_if(draft.survey(Side::theirs).city.metadata().list(field), std::back_inserter(merged),
                       [&](const ModInfo& mod) { return added.contains(mod.name); });
  if (metadata.set(field, merged)) draft.editor.city().set_metadata(metadata);
}

void choose_blob(Draft& draft, Conflict& conflict, bool misplaced, const MergeOptions& options) {
  if (const auto chosen = options.choices.find(conflict.number); chosen != options.choices.end()) {
    conflict.resolution = chosen->second;
    return;
  }
  const auto remembered = options.mod_choices.find(conflict.mod_key);
  conflict.resolution = remembered != options.mod_choices.end() ? remembered->second : options.prefer;
  if (conflict.resolution != Side::theirs || !misplaced) return;
  conflict.resolution = options.prefer ? std::optional(Side::ours) : std::nullopt;
  if (!options.prefer) return;
  draft.note(
      fmt::format("The mod data \"{}\" stays ours: theirs would point at renumbered objects. To take it "
                  "anyway, choose theirs for conflict {}",
                  conflict.mod_key, conflict.number));
}

}  // namespace

void apply_side_tables(Draft& draft) {
  const City& theirs = draft.survey(Side::theirs).city;
  if (draft.plan.theirs.changes.edits.empty()) return;
  for (const ModData& data : theirs.mod_data()) {
    const std::string_view owner = City::side_table_owner(data.key);
    if (owner.empty() || !data.bytes || data.bytes->size() == 0 ||
        draft.editor.city().find_mod_data(data.key) != nullptr)
      continue;
    if (owner != TreeSection::tag && owner != PropSection::tag) {
      fail(ErrorCode::refused,
           "{} was saved with 81 Tiles and {} was not, so its wider map has no place in ours. Load and save "
           "ours once with that mod, or merge the other way round",
           theirs.label(), draft.editor.city().label());
    }
    draft.editor.city().add_side_table(owner, data.key);
  }
}

void apply_mod_data(Draft& draft, const MergeOptions& options) {
  add_listed(draft, Subject::mod, "mods");
  add_listed(draft, Subject::asset, "assets");
  const Plan& plan = draft.plan;
  size_t number = draft.report.conflicts.size();
  std::optional<bool> shifted;
  for (const EditIndex index : plan.theirs.about(Subject::mod_data)) {
    const std::string key(plan.theirs.edit(index).what);
    ++number;
    const auto blob_in = [&](Side side) { return draft.survey(side).city.find_mod_data(key); };
    if (!City::side_table_owner(key).empty() || same_blob(blob_in(Side::ours), blob_in(Side::theirs)))
      continue;
    if (!shifted) shifted = slots_shifted(draft);
    const bool both = !same_blob(blob_in(Side::ours), blob_in(Side::base));
    // The game keeps the data of a mod that is switched off, so a key that vanishes was lost or wiped.
    const bool vanished = blob_in(Side::theirs) == nullptr;
    const bool misplaced = *shifted && !vanished;
    if (!both && !misplaced && !vanished) {
      take_blob(draft, Side::theirs, key);
      continue;
    }

    Conflict conflict{.number = number,
                      .kind = ConflictKind::mod_data,
                      .place = "Whole city",
                      .mod_key = key,
                      .theirs = sentences_of(plan.theirs.changes, {index})};
    conflict.text = vanished ? fmt::format("Their save has lost the mod data \"{}\"", key)
                             : fmt::format("{} changed the mod data \"{}\", which cityvc cannot read",
                                           both ? "Both" : "They", key);
    if (misplaced) conflict.text += ". Their objects were renumbered, so theirs may point at the wrong ones";
    for (const EditIndex ours : plan.ours.about(Subject::mod_data)) {
      if (plan.ours.edit(ours).what == key) conflict.ours = sentences_of(plan.ours.changes, {ours});
    }
    choose_blob(draft, conflict, misplaced, options);
    if (conflict.resolution && conflict.resolution != Side::ours) take_blob(draft, *conflict.resolution, key);
    draft.report.conflicts.push_back(std::move(conflict));
  }
  if (!options.choices.empty() &&
      (options.choices.begin()->first == 0 || options.choices.rbegin()->first > number)) {
    fail(ErrorCode::not_found, "there is no conflict {}",
         options.choices.begin()->first == 0 ? 0 : options.choices.rbegin()->first);
  }
}

}  // namespace cityvc
