// Commands that work on files and need no repository.

#include "cli/command.hpp"

namespace cityvc {

void add_file_commands(CommandLine& /*line*/) {}

}  // namespace cityvc
