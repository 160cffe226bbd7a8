// Commands that compare and merge saves, and need no repository.

#include "app/apply.hpp"
#include "app/diff.hpp"
#include "app/git.hpp"
#include "app/merge_file.hpp"
#include "cli/command.hpp"

namespace cityvc {
namespace {

void add_diff(CommandLine& line) {
  auto [command, request] =
      line.add("diff", "Tell what a player changed between two saves or versions", diff);
  command.required("A", request.before, "The earlier file or version")
      .required("B", request.after, "The later file or version")
      .option("--kind", request.kinds, "Only these kinds of edit, such as network,building,tree")
      .option("--district", request.district, "Only edits in this district or park")
      .option("--area", request.area, "Only edits in X,Z,RADIUS or X1,Z1,X2,Z2 (metres from the centre)");
}

void add_merge_file(CommandLine& line) {
  auto [command, request] =
      line.add("merge-file", "Merge two players' saves of one city into a new save", merge_file);
  command.required("BASE", request.base, "The save that both started from")
      .required("OURS", request.ours, "The save whose clock, citizens and vehicles go on")
      .required("THEIRS", request.theirs, "The save whose edits are added")
      .required("-o,--output", request.output, "The merged save to write")
      .choice("--prefer", request.prefer, {"ours", "theirs", "base"}, "Whose edits stand in every conflict")
      .option("--resolve", request.choices, "Whose edits stand in one conflict, as in 2=theirs")
      .flag("--bulldozed", request.bulldozed, "What vanished all at once was bulldozed; no asset is missing")
      .flag("-f,--force", request.force, "Replace the output if it exists");
}

void add_apply(CommandLine& line) {
  auto [command, request] = line.add("apply", "Replay a change log from diff --json onto a save", apply_log);
  command.required("LOG", request.log, "What diff --json printed")
      .required("--onto", request.onto, "The file or version to replay it onto")
      .required("-o,--output", request.output, "The save to write")
      .flag("--take-mod-data", request.take_mod_data, "Even if it may point at objects numbered otherwise")
      .flag("-f,--force", request.force, "Replace the output if it exists");
}

void add_git(CommandLine& line) {
  line.add_action("git-setup", "Make git diff and git merge use cityvc for .crp files", git_setup);
  auto [command, request] = line.add("git-driver", "What git calls after git-setup", git_driver);
  command.option("ARGUMENTS", request.arguments, "diff or merge, then git's arguments");
}

}  // namespace

void add_file_commands(CommandLine& line) {
  add_diff(line);
  add_merge_file(line);
  add_apply(line);
  add_git(line);
}

}  // namespace cityvc
