#include "report/history.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/merge.hpp"
#include "report/places.hpp"
#include "report/versions.hpp"

namespace cityvc {
namespace {

std::string indented(std::string_view message) {
  std::string text;
  while (!message.empty()) {
    std::string_view line = message.substr(0, message.find('\n'));
    message.remove_prefix(std::min(message.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    text += line.empty() ? "\n" : "    " + printable(line) + "\n";
  }
  return text;
}

std::string names_text(const LogEntry& entry) {
  return entry.names.empty() ? "" : printable(fmt::format("  ({})", fmt::join(entry.names, ", ")));
}

/// Draws a history in lanes, each of which waits for one commit.
class Graph {
 public:
  std::string draw(const LogEntry& entry) {
    const Commit& commit = entry.version.commit;
    const size_t own = lane_for(commit.id, 0);
    std::string text;
    for (size_t lane = own + 1; lane < lanes_.size(); ++lane) {
      if (lanes_[lane] != commit.id) continue;
      lanes_[lane].reset();
      text += link(own, lane, '\'');
    }
    std::string cells = row();
    cells[2 * own] = '*';
    text += fmt::format("{}  {}{}\n", cells, version_line(commit), names_text(entry));
    lanes_[own] = commit.parents.empty() ? std::nullopt : std::optional(commit.parents.front());
    for (size_t i = 1; i < commit.parents.size(); ++i) {
      const auto awaited =
          std::find(lanes_.begin() + static_cast<std::ptrdiff_t>(own) + 1, lanes_.end(), commit.parents[i]);
      const char end = awaited == lanes_.end() ? '.' : '+';
      text += link(own, lane_for(commit.parents[i], own + 1), end);
    }
    return text;
  }

 private:
  size_t lane_for(const ObjectId& id, size_t first) {
    for (const std::optional<ObjectId>& wanted : {std::optional(id), std::optional<ObjectId>()}) {
      for (size_t lane = first; lane < lanes_.size(); ++lane) {
        if (lanes_[lane] != wanted) continue;
        lanes_[lane] = id;
        return lane;
      }
    }
    lanes_.emplace_back(id);
    return lanes_.size() - 1;
  }

  std::string row() const {
    std::string cells;
    for (const std::optional<ObjectId>& lane : lanes_) cells += lane ? "| " : "  ";
    return cells.erase(cells.find_last_not_of(' ') + 1);
  }

  std::string link(size_t from, size_t to, char end) const {
    std::string cells = row();
    cells.resize(std::max(cells.size(), 2 * to + 1), ' ');
    for (size_t at = 2 * from; at < 2 * to; ++at) cells[at] = cells[at] == ' ' ? '-' : cells[at];
    cells[2 * to] = end;
    return cells + '\n';
  }

  std::vector<std::optional<ObjectId>> lanes_;
};

std::string placing_text(const CommitReport& report) {
  const Committed& done = report.done;
  const std::string from = done.played_from ? done.played_from->abbreviated() : "";
  std::string text;
  if (!done.abandoned.empty()) {
    text += fmt::format(
        "It was played from {}, so you went back: your versions since then are kept on the branch {}.\n",
        from, printable(short_name(done.abandoned)));
  }
  for (const LostAsset& lost : done.kept_assets) {
    text += fmt::format(
        "Kept {} of \"{}\" for the others: all vanished at once, as when the asset is missing. If you "
        "bulldozed "
        "them, `cityvc revert` the version that keeps them; next time add --bulldozed.\n",
        counted(lost.count, "object"), printable(lost.prefab));
  }
  if (done.branch != std::string(branch_prefix) + report.current_branch &&
      done.placing != Placing::side_branch && done.placing != Placing::conflicts) {
    text += fmt::format(
        "It is a different city from the one on {}, so it has a branch of its own. To work on it: cityvc "
        "switch {}\n",
        printable(report.current_branch), printable(short_name(done.branch)));
  }
  if (done.placing == Placing::side_branch)
    text += fmt::format("It is not on {}, because {}.\n", printable(report.current_branch),
                        printable(done.reason));
  if (done.placing == Placing::conflicts)
    text +=
        "It is stored, but conflicts with other work on the branch.\n\n" + waiting_text(done.merge.value());
  if (done.placing == Placing::merged) {
    text += fmt::format(
        "It was played from {}, and other work came since.\n\n{}Merged as {}. To play that: cityvc "
        "checkout\n",
        from, done.merge ? merge_text(*done.merge) : "", done.tip.abbreviated());
  }
  return text;
}

Json commit_json(const CommitReport& report) {
  const Committed& done = report.done;
  Json fields{{"file", report.file},
              {"branch", done.branch.empty() ? Json() : Json(short_name(done.branch))},
              {"added", done.placing != Placing::unchanged},
              {"version", version_json(report.version)},
              {"placing", placing_name(done.placing)},
              {"tip", done.tip.hex()},
              {"played_from", id_json(done.played_from)},
              {"abandoned", done.abandoned.empty() ? Json() : Json(short_name(done.abandoned))},
              {"reason", done.reason.empty() ? Json() : Json(done.reason)},
              {"kept_assets", lost_assets_json(done.kept_assets)},
              {"merge", Json()}};
  if (done.merge) add_merge_json(fields["merge"], *done.merge);
  return fields;
}

}  // namespace

std::string lost_asset_question(const LostAsset& lost) {
  return fmt::format(
      "All of \"{}\" vanished ({}), as when you lack the asset. Keep them for the others? Say no if you "
      "bulldozed them. [Y/n] ",
      printable(lost.prefab), counted(lost.count, "object"));
}

std::string InitReport::text() const {
  const std::string place = folder == "." ? "this folder" : printable(folder);
  const std::string text = created ? fmt::format("Started a history in {}.", place)
                                   : fmt::format("There is a history in {} already.", place);
  if (!commit) return text + (created ? " Add a save with: cityvc commit FILE -m TEXT\n" : "\n");
  return fmt::format(
      "{}\n{}It lists {} and {}. For those, and its room under the game's limits: cityvc info HEAD\n", text,
      commit->text(), counted(needs.mods.size(), "mod"), counted(needs.assets.size(), "asset"));
}

std::string InitReport::json() const {
  Json fields{{"folder", folder}, {"created", created}};
  if (commit) fields["commit"] = commit_json(*commit);
  return document("init", fields);
}

std::string CommitReport::text() const {
  const std::string id = version.commit.id.abbreviated();
  const std::string branch = printable(short_name(done.branch));
  if (done.placing == Placing::unchanged) {
    return fmt::format(
        "Nothing to commit: {} is identical to {}, {}.\n", printable(file), id,
        branch.empty() ? "the latest autosave"
                       : (done.tip == done.version ? "the latest version on " : "a version of ") + branch);
  }
  if (done.placing == Placing::autosave) {
    return fmt::format(
        "Kept {} as a private autosave: {}\nAutosaves are thinned out with age. To make it a version, add "
        "--keep.\n",
        id, manifest_text(version.manifest));
  }
  return fmt::format("Committed {} on {}: {}\n{}", id, branch, manifest_text(version.manifest),
                     placing_text(*this));
}

std::string CommitReport::json() const { return document("commit", commit_json(*this)); }

std::string LogReport::text() const {
  if (entries.empty()) {
    if (!place.empty()) return fmt::format("No version changed anything at {}.\n", printable(place));
    if (autosaves) return "No autosaves yet.\n";
    return fmt::format("No versions on {} yet. Add one with: cityvc commit FILE -m TEXT\n",
                       printable(branch));
  }
  std::string text;
  Graph lanes;
  for (const LogEntry& entry : entries) {
    if (graph) {
      text += lanes.draw(entry);
      continue;
    }
    text += fmt::format("{}{}{}\n{}", text.empty() ? "" : "\n", version_heading(entry.version.commit),
                        names_text(entry), indented(Message::of(entry.version.commit).text));
    for (const Sentence& edit : entry.edits) text += fmt::format("    - {}\n", printable(edit.text));
    if (place.empty()) text += fmt::format("    [{}]\n", manifest_text(entry.version.manifest));
  }
  return text;
}

std::string LogReport::json() const {
  Json list = Json::array();
  for (const LogEntry& entry : entries) {
    Json& item = list.emplace_back(version_json(entry.version));
    item["names"] = entry.names;
    for (const Sentence& edit : entry.edits) item["edits"].push_back(sentence_json(edit));
  }
  return document("log", {{"branch", branch}, {"versions", list}});
}

std::string RestoreReport::text() const {
  return fmt::format("Restored {} to {}: {}\n", version.commit.id.abbreviated(), printable(file),
                     manifest_text(version.manifest));
}

std::string RestoreReport::json() const {
  return document("restore", {{"file", file}, {"version", version_json(version)}});
}

std::string GcReport::text() const {
  return fmt::format("The history took {} and now takes {}.\n", size_text(repacked.bytes_before),
                     size_text(repacked.bytes_after)) +
         (autosaves_removed == 0
              ? ""
              : fmt::format("Thinned out {}.\n", counted(autosaves_removed, "old autosave")));
}

std::string GcReport::json() const {
  return document("gc", {{"objects", repacked.objects},
                         {"bytes_before", repacked.bytes_before},
                         {"bytes_after", repacked.bytes_after},
                         {"autosaves_removed", autosaves_removed}});
}

}  // namespace cityvc
