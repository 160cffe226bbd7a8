#include "app/sample.hpp"
#include "cli/command.hpp"

namespace cityvc {

void add_sample_commands(CommandLine& line) {
  auto [command, request] =
      line.add("sample", "Write a generated city and two players' work on it, to try things on", sample);
  command.required("DIR", request.folder, "Where to write base.crp, ours.crp and theirs.crp")
      .choice("--size", request.size, {"small", "large"},
              "A town (the default), or a city near the game's limits")
      .option("--from", request.from, "Use this save or map as the base, instead of a generated city")
      .option("--seed", request.seed, "The same number gives the same files")
      .flag("-f,--force", request.force, "Replace existing files");
}

}  // namespace cityvc
