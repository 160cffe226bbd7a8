#include "app/check.hpp"
#include "cli/command.hpp"

namespace cityvc {

void add_check_commands(CommandLine& line) {
  auto [command, request] =
      line.add("check", "Look for faults in a city, and for limits that it is nearing", check);
  command.required("FILE", request.file, "A .crp file, or a version such as HEAD~1");
}

}  // namespace cityvc
