#include "history/git_setup.hpp"

#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "history/libgit2.hpp"

namespace cityvc {
namespace {

constexpr std::string_view attributes_line = "*.[cC][rR][pP] -text diff=cityvc merge=cityvc";

std::string replaced(std::string_view text, char letter, std::string_view by) {
  std::string result;
  for (const char& each : text) result += each == letter ? by : std::string_view(&each, 1);
  return result;
}

bool add_attributes(const std::string& path) {
  std::string text = path_kind(path) == PathKind::file ? std::string(as_text(read_file(path).view())) : "";
  if (replaced("\n" + text + "\n", '\r', "").find(fmt::format("\n{}\n", attributes_line)) !=
      std::string::npos)
    return false;
  const std::string_view line_end = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  if (!text.empty() && !text.ends_with('\n')) text += line_end;
  text += fmt::format("{}{}", attributes_line, line_end);
  write_file(path, as_bytes(text), Existing::replace);
  return true;
}

}  // namespace

std::string shell_word(std::string_view text) { return "'" + replaced(text, '\'', "'\\''") + "'"; }

GitSetup set_up_git(const std::string& folder, const std::string& program) {
  start_libgit2();
  GitHandle<git_repository, git_repository_free> repository;
  const int opened = git_repository_open_ext(repository.out(), folder.c_str(), 0, nullptr);
  if (opened != GIT_ENOTFOUND) check_git(opened, folder);
  if (opened == GIT_ENOTFOUND || git_repository_workdir(repository) == nullptr) {
    fail(ErrorCode::not_found, "{}: is not in a git work tree. Run \"git init\" there first",
         printable(real_path(folder)));
  }
  GitSetup done{real_path(git_repository_workdir(repository))};
  GitHandle<git_config, git_config_free> all;
  GitHandle<git_config, git_config_free> local;
  check_git(git_repository_config(all.out(), repository), folder);
  check_git(git_config_open_level(local.out(), all, GIT_CONFIG_LEVEL_LOCAL), folder);
  const std::string driver = shell_word(program) + " git-driver --";
  const std::array<std::pair<const char*, std::string>, 4> settings{{
      {"diff.cityvc.command", driver + " diff"},
      {"merge.cityvc.name", "cityvc"},
      {"merge.cityvc.driver", replaced(driver, '%', "%%") + " merge %O %A %B %P"},
      // Where two branches have several common ancestors, git takes one as it is.
      {"merge.cityvc.recursive", "binary"},
  }};
  for (const auto& [key, value] : settings) {
    GitText present;
    if (git_config_get_string_buf(present.out(), local, key) == 0 && present.text() == value) continue;
    check_git(git_config_set_string(local, key, value.c_str()), folder);
    done.changed = true;
  }
  done.changed = add_attributes(done.folder + "/.gitattributes") || done.changed;
  return done;
}

}  // namespace cityvc
