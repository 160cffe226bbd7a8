// Commands that compare and merge saves, and need no repository.

#include "app/diff.hpp"
#include "cli/command.hpp"

namespace cityvc {

void add_file_commands(CommandLine& line) {
  auto [command, request] =
      line.add("diff", "Tell what a player changed between two saves or versions", diff);
  command.required("A", request.before, "The earlier file or version")
      .required("B", request.after, "The later file or version")
      .option("--kind", request.kinds, "Only these kinds of edit, such as network,building,tree")
      .option("--district", request.district, "Only edits in this district or park")
      .option("--area", request.area, "Only edits in X,Z,RADIUS or X1,Z1,X2,Z2 (metres from the centre)");
}

}  // namespace cityvc
