// Commands that keep a city's versions.

#include "app/history.hpp"
#include "cli/command.hpp"

namespace cityvc {

void add_history_commands(CommandLine& line) {
  auto [init, starting] = line.add("init", "Start a history for a city", init_history);
  init.option("DIR", starting.folder, "Where to keep it (default: this folder)");

  auto [commit, storing] = line.add("commit", "Keep a save as a new version", commit_file);
  commit.required("FILE", storing.file, "The save")
      .required("-m,--message", storing.message, "What you did")
      .option("--author", storing.author,
              "NAME or \"NAME <EMAIL>\" (default: git's setting, else your login name)")
      .flag("--force", storing.force, "Store the file even if it is damaged");

  auto [log, listing] = line.add("log", "List the versions, newest first", list_versions);
  log.option("REV", listing.revision, "Start from this version (default: the latest)")
      .option("-n,--max-count", listing.limit, "List only this many");

  auto [restore, restoring] =
      line.add("restore", "Write a version out, exactly as it was committed", restore_version);
  restore.required("REV", restoring.revision, "HEAD, HEAD~3, a branch, or the start of an id")
      .required("-o,--output", restoring.output, "The file to write")
      .flag("--force", restoring.force, "Replace the file if it exists");

  line.add_action("gc", "Make the history smaller on disk, keeping every version", compact_history);
}

}  // namespace cityvc
