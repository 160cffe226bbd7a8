#include "cli/command.hpp"

#include <CLI/CLI.hpp>
#include <cstdio>

#include "app/version.hpp"
#include "base/text.hpp"
#include "report/error.hpp"

namespace cityvc {
namespace {

constexpr int exit_found_something = 1;
constexpr int exit_error = 2;

bool print(std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
}

int report(const Error& error, const Session& session) {
  std::fprintf(stderr, "cityvc: %s\n", printable(error.what()).c_str());
  if (session.json) print(error_json(error));
  return exit_error;
}

}  // namespace

Command& Command::required(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->required();
  return *this;
}

Command& Command::option(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help);
  return *this;
}

Command& Command::option(const std::string& name, u64& value, const std::string& help) {
  app_->add_option(name, value, help)->check(CLI::NonNegativeNumber.description(""));
  return *this;
}

Command& Command::option(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  app_->add_option(name, values, help)->allow_extra_args(!name.starts_with('-'));
  return *this;
}

Command& Command::choice(const std::string& name, std::string& value, const std::vector<std::string>& allowed,
                         const std::string& help) {
  app_->add_option(name, value, help)->check(CLI::IsMember(allowed));
  return *this;
}

Command& Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
  return *this;
}

CommandLine::CommandLine()
    : app_(std::make_unique<CLI::App>("Version control for Cities: Skylines cities", "cityvc")) {
  app_->set_version_flag("--version", fmt::format("cityvc {}", cityvc_version()));
  app_->add_option("-C", session_.folder, "Use the repository in this folder")->type_name("DIR");
  app_->add_flag("--json", session_.json, "Print the result as JSON");
  app_->add_option("--catalogue", session_.catalogue, "Extend the prefab catalogue with this table")
      ->type_name("FILE")
      ->envname("CITYVC_CATALOGUE");
  app_->add_option("--saves", session_.saves, "The game's Saves folder, if it is not in a usual place")
      ->type_name("DIR")
      ->envname("CITYVC_SAVES");
  app_->require_subcommand(0, 1);
  app_->fallthrough();
  app_->footer("Exit codes: 0 done or no differences; 1 differences, conflicts or faults; 2 error.");
}

CommandLine::~CommandLine() = default;

Command CommandLine::add_action(const std::string& name, const std::string& help, Action action) {
  CLI::App* command = app_->add_subcommand(name, help);
  command->footer("Every command also takes --json, and -C DIR to pick the repository.");
  command->callback([this, action = std::move(action)] { chosen_ = action; });
  return Command(*command);
}

int CommandLine::run(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
    if (!chosen_) {
      std::fputs(app_->help().c_str(), stderr);
      return exit_error;
    }
    const Outcome outcome = chosen_(session_);
    if (!print(outcome.output)) fail(ErrorCode::io, "cannot write to standard output");
    return outcome.found_something ? exit_found_something : 0;
  } catch (const CLI::Success& done) {
    return app_->exit(done);
  } catch (const CLI::ParseError& error) {
    session_.json = app_->count("--json") > 0;
    return report(Error(ErrorCode::invalid, fmt::format("{}. Add --help to see the usage", error.what())),
                  session_);
  } catch (const Error& error) {
    return report(error, session_);
  } catch (const std::bad_alloc&) {
    return report(Error(ErrorCode::io, "out of memory"), session_);
  } catch (const std::exception& error) {
    return report(Error(ErrorCode::internal, error.what()), session_);
  }
}

}  // namespace cityvc
