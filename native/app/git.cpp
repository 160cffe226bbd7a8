#include "app/git.hpp"

#include "app/diff.hpp"
#include "app/merge_file.hpp"
#include "base/error.hpp"
#include "base/program.hpp"
#include "base/text.hpp"
#include "history/git_setup.hpp"
#include "report/apply.hpp"

namespace cityvc {
namespace {

using Arguments = std::span<const std::string>;

/// Git passes a path, then a file, an id and a mode for each side; or only the path, during a conflict.
/// It takes any exit code but 0 for a failure, and stops.
std::string describe_change(const Session& session, Arguments passed) {
  const std::string heading = fmt::format("diff --cityvc {}\n", printable(passed[0]));
  if (passed.size() < 7) return heading + "Unmerged.\n";
  if (passed[2] == ".") return heading + "Added.\n";
  if (passed[5] == ".") return heading + "Deleted.\n";
  try {
    return heading + diff(session, {passed[1], passed[4]}).output;
  } catch (const Error& error) {
    return heading + fmt::format("The files differ, and cannot be compared: {}\n", printable(error.what()));
  }
}

/// Git passes the base, ours (which is to become the result), theirs, and the path.
Outcome merge_for_git(const Session& session, Arguments passed) {
  Outcome merged;
  try {
    merged = merge_file(session, {passed[0], passed[1], passed[2], passed[1], true});
  } catch (const Error& error) {
    merged = {printable(error.what()) + '\n', true};
  }
  const std::string path = printable(passed[3]);
  if (const size_t at = merged.output.rfind(passed[1]); at != std::string::npos)
    merged.output.replace(at, passed[1].size(), path);
  if (!merged.found_something) return merged;
  merged.output += fmt::format(
      "{0} is still ours. To merge it yourself, in the top folder:\n"
      "  git show :1:{1} > base.crp\n"
      "  git show :3:{1} > theirs.crp\n"
      "  cityvc merge-file base.crp ./{1} theirs.crp -o ./{1} --force --prefer ours\n"
      "  git add -- {1}\n",
      path, shell_word(path));
  return merged;
}

}  // namespace

Outcome git_setup(const Session& session) {
  const GitSetup done = set_up_git(session.folder, program_file());
  return outcome(session, GitSetupReport{done.folder, done.changed});
}

Outcome git_driver(const Session& session, const GitDriverRequest& request) {
  const Arguments all = request.arguments;
  if (!session.json && all.size() >= 2 && all[0] == "diff") return {describe_change(session, all.subspan(1))};
  if (!session.json && all.size() == 5 && all[0] == "merge") return merge_for_git(session, all.subspan(1));
  fail(ErrorCode::invalid,
       "git-driver is for git to call. Run \"cityvc git-setup\", then use git diff and git merge");
}

}  // namespace cityvc
