// Commands that keep a city's versions, on one branch or several.

#include "app/branches.hpp"
#include "app/history.hpp"
#include "app/merging.hpp"
#include "app/saves.hpp"
#include "base/system.hpp"
#include "cli/command.hpp"

namespace cityvc {
namespace {

constexpr const char* author_help = "NAME or \"NAME <EMAIL>\" (default: git's setting, else your login name)";
constexpr const char* bulldozed_help =
    "Objects that vanished all at once were bulldozed; no asset is missing";
constexpr const char* revision_help = "HEAD~3, a branch, a tag, the start of an id, yesterday or autosave";

Ask terminal() { return is_on_terminal() ? Ask(ask_on_terminal) : Ask(); }

void add_ref_command(CommandLine& line, const std::string& name, const std::string& help,
                     Outcome (*operation)(const Session&, const RefRequest&)) {
  auto [command, request] = line.add(name, help, operation);
  command.option("NAME", request.name, "Without it, list them")
      .option("REV", request.revision, "Where to make it (default: the latest version)")
      .flag("-d,--delete", request.remove, "Delete it")
      .flag("--force", request.force, "Delete it even if no other branch has its versions");
}

void add_merge_options(Command& command, MergeRequest& request) {
  command.choice("--prefer", request.prefer, {"ours", "theirs", "base"}, "Resolve every conflict this way")
      .option("-m,--message", request.message, "For the new version")
      .option("--author", request.author, author_help);
}

}  // namespace

void add_history_commands(CommandLine& line) {
  auto [init, starting] = line.add("init", "Start a history for a city", init_history);
  init.option("DIR", starting.folder,
              "Where to keep it (default: this folder), or FILE.crp to start here with that save")
      .option("--author", starting.author, author_help);

  auto [commit, storing] = line.add("commit", "Keep a save as a new version", commit_file);
  storing.ask = terminal();
  commit.required("FILE", storing.file, "The save: a path, or its name in the game")
      .option("-m,--message", storing.message, "What you did (default: the file's name)")
      .option("--author", storing.author, author_help)
      .flag("--force", storing.force, "Store the file even if it is damaged")
      .flag("--replace", storing.replace,
            "Make it the latest version as it is, even if that undoes other work")
      .flag("--bulldozed", storing.bulldozed, bulldozed_help)
      .flag("--autosave", storing.autosave,
            "Keep it privately, to be thinned out with age (default for AutoSave.crp)")
      .flag("--keep", storing.keep, "Make a version even of AutoSave.crp");

  auto [status, asking] =
      line.add("status", "Show the branch, a merge in progress, or what a save would change", show_status);
  status.option("FILE", asking.file, "A save").option("--author", asking.author, author_help);

  auto [log, listing] = line.add("log", "List the versions, newest first", list_versions);
  log.option("REV", listing.revision, "Start from this version (default: the latest)")
      .option("-n,--max-count", listing.limit, "List only this many")
      .flag("--graph", listing.graph, "Draw the branches and merges")
      .flag("--all", listing.all, "List the versions of every branch")
      .flag("--autosaves", listing.autosaves, "List the autosaves instead")
      .option("--at", listing.place,
              "Only those that changed a place: a district's name, or X,Z[,RADIUS] in metres");

  auto [checkout, playing] =
      line.add("checkout", "Put a version in the game's Saves folder, as a new save", checkout_version);
  checkout.option("REV", playing.revision, revision_help)
      .option("--name", playing.name, "For the load list (default: the city's name and the version's id)");

  auto [restore, restoring] =
      line.add("restore", "Write a version out, exactly as it was committed", restore_version);
  restore.required("REV", restoring.revision, revision_help)
      .required("-o,--output", restoring.output, "The file to write")
      .flag("-f,--force", restoring.force, "Replace the file if it exists");

  line.add_action("size", "Show how much disk the history takes", show_size);
  line.add_action("gc", "Make the history smaller on disk, and thin out old autosaves", compact_history);
}

void add_branch_commands(CommandLine& line) {
  add_ref_command(line, "branch", "List, make or delete branches", manage_branches);
  add_ref_command(line, "tag", "List, make or delete lasting names for versions", manage_tags);

  auto [change, switching] = line.add("switch", "Make another branch the current one", switch_branch);
  change.required("NAME", switching.name, "The branch")
      .flag("-c,--create", switching.create, "Make it first");

  auto [merge, merging] = line.add("merge", "Bring another branch's work into this one", merge_revision);
  merge.option("REV", merging.revision, revision_help)
      .flag("--bulldozed", merging.bulldozed, bulldozed_help)
      .flag("--abort", merging.abort, "Drop the merge or revert in progress");
  add_merge_options(merge, merging);

  auto [resolve, resolving] =
      line.add("resolve", "Settle the conflicts of the merge in progress", resolve_merge);
  resolving.ask = terminal();
  resolve.option("NUMBER", resolving.conflict, "The conflict. Without it, a terminal asks about each")
      .option("SIDE", resolving.side, "ours, theirs, or base for neither")
      .flag("--all", resolving.all, "Every unresolved conflict: give only the side")
      .flag("--remember", resolving.remember, "Choose the same for this mod's data in later merges");

  auto [revert, undoing] = line.add("revert", "Undo one version, keeping the work since", revert_revision);
  revert.required("REV", undoing.revision, revision_help);
  add_merge_options(revert, undoing);
}

}  // namespace cityvc
