#include "report/branches.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/merge.hpp"
#include "report/places.hpp"
#include "report/versions.hpp"

namespace cityvc {
namespace {

using State = MergeProgress::State;

std::string_view forecast(const SaveStatus& save) {
  switch (save.placing) {
    case Placing::unchanged: return "It is identical to the latest version.";
    case Placing::reloaded:
      return "A commit would make it the latest, and keep your versions since on a branch.";
    case Placing::merged: return "A commit would merge it with the work that came since.";
    case Placing::side_branch: return "A commit would put it on a side branch, so as to undo nobody's work.";
    case Placing::other_city: return "It is a different city: a commit would put it on a branch of its own.";
    default: return "A commit would make it the latest version.";
  }
}

std::string save_text(const SaveStatus& save) {
  std::string text =
      save.played_from
          ? fmt::format("\n{} was played from {}.", printable(save.file), save.played_from->abbreviated())
          : fmt::format("\n{} cannot be traced to a version.", printable(save.file));
  text += fmt::format(" {}\n{}", forecast(save), places_text(save.edits, "  "));
  for (const LostAsset& lost : save.lost_assets)
    text += fmt::format("All of \"{}\" vanished ({}), as when the asset is missing.\n",
                        printable(lost.prefab), counted(lost.count, "object"));
  return text;
}

}  // namespace

std::string RefListReport::text() const {
  std::string text;
  for (const Item& ref : refs)
    text += fmt::format("{} {:20}  {}\n", ref.is_current ? '*' : ' ', printable(ref.name),
                        version_line(ref.version.commit));
  return refs.empty() ? fmt::format("There is no {} yet.\n", command) : text;
}

std::string RefListReport::json() const {
  Json list = Json::array();
  for (const Item& ref : refs)
    list.push_back({{"name", ref.name}, {"current", ref.is_current}, {"version", version_json(ref.version)}});
  return document(command, {{command == "tag" ? "tags" : "branches", list}});
}

std::string RefReport::text() const {
  if (action == Action::switched)
    return fmt::format("Now on {}, at {}. To play it: cityvc checkout\n", printable(name),
                       commit.abbreviated());
  return fmt::format("{} the {} {} at {}.\n", action == Action::created ? "Made" : "Deleted", command,
                     printable(name), commit.abbreviated());
}

std::string RefReport::json() const {
  constexpr std::array actions{"created", "deleted", "switched"};
  return document(
      command, {{"action", actions.at(static_cast<size_t>(action))}, {"name", name}, {"id", commit.hex()}});
}

std::string MergeReport::text() const {
  const std::string branch = printable(short_name(job.branch));
  const std::string theirs = job.theirs.front().abbreviated();
  const bool reverting = job.message.origin == Origin::revert;
  if (progress.state == State::up_to_date) {
    return reverting
               ? fmt::format("Nothing to undo: {} has no edits of {} that can be undone.\n", branch, theirs)
               : fmt::format("Already merged: {} has all of {}.\n", branch, theirs);
  }
  if (progress.state == State::fast_forward)
    return fmt::format(
        "Moved {} forward to {}: it had no work of its own to merge. To play it: cityvc checkout\n", branch,
        theirs);
  if (progress.state == State::conflicts) return waiting_text(progress.result.value());
  const MergeResult& result = progress.result.value();
  std::string text = reverting ? places_text(result.theirs, "  ") : merge_text(result);
  if (reverting) {
    for (const Conflict& conflict : result.conflicts) text += conflict_text(conflict);
    for (const std::string& note : result.notes) text += printable(note) + ".\n";
  }
  return text + fmt::format("{} {} as {} on {}. It passes our checks. To play it: cityvc checkout\n",
                            reverting ? "Reverted" : "Merged", theirs, progress.tip.abbreviated(), branch);
}

std::string MergeReport::json() const {
  constexpr std::array states{"up_to_date", "fast_forward", "merged", "conflicts"};
  Json fields{{"state", states.at(static_cast<size_t>(progress.state))},
              {"branch", short_name(job.branch)},
              {"tip", progress.tip.hex()},
              {"conflicts", Json::array()}};
  if (progress.result) add_merge_json(fields, *progress.result);
  return document(command, fields);
}

std::string AbortReport::text() const {
  if (side_branch.empty()) return "The merge is dropped. No version has changed.\n";
  return fmt::format("The merge is dropped. Your save stays on the branch {}.\n", printable(side_branch));
}

std::string AbortReport::json() const {
  return document("merge",
                  {{"state", "aborted"}, {"side_branch", side_branch.empty() ? Json() : Json(side_branch)}});
}

std::string StatusReport::text() const {
  std::string text = tip ? fmt::format("On {}: {}\n    [{}]\n", printable(branch), version_line(tip->commit),
                                       manifest_text(tip->manifest))
                         : fmt::format("On {}, which has no versions yet.\n", printable(branch));
  if (autosaves > 0)
    text += fmt::format("{}: cityvc log --autosaves\n", counted(autosaves, "private autosave"));
  if (merge) {
    text += fmt::format("\nIn progress: {}. Ours is {}, theirs {}.\n\n{}", printable(merge->job.message.text),
                        merge->job.ours.abbreviated(), merge->job.theirs.front().abbreviated(),
                        waiting_text(merge->result));
  }
  return save ? text + save_text(*save) : text;
}

std::string StatusReport::json() const {
  Json fields{{"branch", branch},
              {"tip", tip ? version_json(*tip) : Json()},
              {"autosaves", autosaves},
              {"merge", Json()},
              {"save", Json()}};
  if (merge) {
    fields["merge"] = {{"kind", origin_name(merge->job.message.origin)},
                       {"our_version", merge->job.ours.hex()},
                       {"their_version", merge->job.theirs.front().hex()}};
    add_merge_json(fields["merge"], merge->result);
  }
  if (save) {
    fields["save"] = {{"file", save->file},
                      {"placing", placing_name(save->placing)},
                      {"played_from", id_json(save->played_from)},
                      {"edits", edits_json(save->edits)},
                      {"lost_assets", lost_assets_json(save->lost_assets)}};
  }
  return document("status", fields);
}

std::string CheckoutReport::text() const {
  return fmt::format("Wrote {} to {}\nIn the game, load \"{}\".\n", version.commit.id.abbreviated(),
                     printable(file), printable(name));
}

std::string CheckoutReport::json() const {
  return document("checkout", {{"file", file}, {"name", name}, {"version", version_json(version)}});
}

std::string SizeReport::text() const {
  return fmt::format("{} and {} take {}. As separate files they would take {}.\n",
                     counted(versions - autosaves, "version"), counted(autosaves, "autosave"),
                     size_text(bytes_on_disk), size_text(bytes_as_files));
}

std::string SizeReport::json() const {
  return document("size", {{"versions", versions - autosaves},
                           {"autosaves", autosaves},
                           {"bytes_on_disk", bytes_on_disk},
                           {"bytes_as_files", bytes_as_files}});
}

}  // namespace cityvc
