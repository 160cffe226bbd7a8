// Commands that compare and merge saves, and need no repository.

#include "app/diff.hpp"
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

}  // namespace

void add_file_commands(CommandLine& line) {
  add_diff(line);
  add_merge_file(line);
}

}  // namespace cityvc
