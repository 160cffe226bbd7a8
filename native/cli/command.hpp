#pragma once

// A thin face on CLI11, whose header takes ten seconds to compile: only command.cpp includes it.

#include <functional>
#include <memory>
#include <vector>

#include "app/operation.hpp"
#include "base/bytes.hpp"

namespace CLI {
class App;
}

namespace cityvc {

using Action = std::function<Outcome(const Session&)>;

/// One subcommand being declared. Values are parsed into the variables given, which must outlive the run.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  /// A name without dashes is positional; others are as "-o,--output". Returns itself for chaining.
  Command& required(const std::string& name, std::string& value, const std::string& help);
  Command& option(const std::string& name, std::string& value, const std::string& help);
  Command& option(const std::string& name, u64& value, const std::string& help);
  Command& option(const std::string& name, std::vector<std::string>& values, const std::string& help);
  Command& choice(const std::string& name, std::string& value, const std::vector<std::string>& allowed,
                  const std::string& help);
  Command& flag(const std::string& name, bool& value, const std::string& help);

 private:
  CLI::App* app_;
};

class CommandLine {
 public:
  CommandLine();
  ~CommandLine();

  /// Declares a command that parses into a `Request` and hands it to `operation`.
  template <class Request>
  std::pair<Command, Request&> add(const std::string& name, const std::string& help,
                                   Outcome (*operation)(const Session&, const Request&)) {
    const auto request = std::make_shared<Request>();
    return {add_action(name, help, [=](const Session& session) { return operation(session, *request); }),
            *request};
  }
  Command add_action(const std::string& name, const std::string& help, Action action);

  /// Parses, runs the command, prints its outcome or error, and returns the exit code.
  int run(int argc, const char* const* argv);

 private:
  std::unique_ptr<CLI::App> app_;
  Session session_;
  Action chosen_;
};

// Each is defined in its own file, and declares some of the commands.
void add_file_commands(CommandLine& line);
void add_info_commands(CommandLine& line);
void add_check_commands(CommandLine& line);
void add_history_commands(CommandLine& line);
void add_branch_commands(CommandLine& line);
void add_sample_commands(CommandLine& line);
void add_scene_commands(CommandLine& line);

}  // namespace cityvc
