#include "support/program.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/error.hpp"

namespace cityvc::test {
namespace {

std::string shell_word(std::string_view word) {
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::string contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail(ErrorCode::not_found, "{} was not written", path);
  std::ostringstream all;
  all << file.rdbuf();
  return std::move(all).str();
}

}  // namespace

std::string program_path() { return CITYVC_PROGRAM; }

Sandbox::Sandbox() : root_((std::filesystem::temp_directory_path() / "cityvc-test-XXXXXX").string()) {
  if (::mkdtemp(root_.data()) == nullptr) fail(ErrorCode::io, "cannot make a scratch folder");
  folder_ = root_ + "/Мой город";
  std::filesystem::create_directory(folder_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

void Sandbox::write(std::string_view name, ByteView bytes) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << as_text(bytes);
}

std::string Sandbox::read(std::string_view name) const { return contents(path(name)); }

bool Sandbox::has(std::string_view name) const { return std::filesystem::exists(path(name)); }

Ran Sandbox::run(const std::vector<std::string>& command) const {
  std::string line =
      fmt::format("cd {0} && env -u XDG_CONFIG_HOME -u XDG_DATA_HOME HOME={0}", shell_word(folder_));
  for (const std::string& word : command) line += " " + shell_word(word);
  line += fmt::format(" </dev/null >{0}/out 2>{0}/err", shell_word(root_));
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(root_ + "/out"), contents(root_ + "/err")};
}

Ran Sandbox::cityvc(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), CITYVC_PROGRAM);
  return run(arguments);
}

}  // namespace cityvc::test
