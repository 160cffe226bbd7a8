#include "base/heap.hpp"
#include "cli/command.hpp"

int main(int argc, char** argv) {
  cityvc::tune_heap();
  cityvc::CommandLine line;
  cityvc::add_info_commands(line);
  cityvc::add_check_commands(line);
  cityvc::add_file_commands(line);
  cityvc::add_scene_commands(line);
  cityvc::add_history_commands(line);
  cityvc::add_branch_commands(line);
  cityvc::add_sample_commands(line);
  return line.run(argc, argv);
}
