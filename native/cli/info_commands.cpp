#include "app/info.hpp"
#include "cli/command.hpp"

namespace cityvc {

void add_info_commands(CommandLine& line) {
  auto [command, request] = line.add("info", "Show what a save, map or asset package holds and needs", info);
  command.option("FILE", request.file, "A .crp file, or a version such as HEAD~1")
      .option("--report", request.report,
              "Write a report with no city content to this file, to send when a save does not open. "
              "`info --report SAVE` writes SAVE.report.json")
      .flag("-f,--force", request.force, "Replace an existing report");
}

}  // namespace cityvc
