// Real git, with cityvc as its driver.

#include "support/real_files.hpp"
#include "support/repo.hpp"
#include "support/town.hpp"

using namespace cityvc;
using namespace cityvc::test;
using Catch::Contains;

namespace {

const std::string file = "My City.CRP";

/// A repository in the middle of merging two branches of one city.
struct PlainGit : Sandbox {
  Ran merged;

  PlainGit(const City& base, const City& ours, const City& theirs) {
    git({"init", "-q", "-b", "main"});
    write(".gitattributes", as_bytes("*.txt text"));
    run({"cp", program_path(), "it's 100% cityvc"});
    REQUIRE(run({path("it's 100% cityvc"), "git-setup"}).exit_code == 0);
    keep(base);
    git({"checkout", "-q", "-b", "side"});
    keep(theirs);
    git({"checkout", "-q", "main"});
    keep(ours);
    merged = git({"merge", "side", "-m", "Merge"});
  }

  Ran git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"git", "-c", "user.name=Ann", "-c", "user.email=ann@example.org"});
    return run(arguments);
  }
  void keep(const City& city) const {
    write(file, city.file().view());
    git({"add", file, ".gitattributes"});
    REQUIRE(git({"commit", "-q", "-m", "Play"}).exit_code == 0);
  }
};

}  // namespace

TEST_CASE("git merges and compares two branches of a city through the driver") {
  std::vector<City> bases{town()};
  for (const std::string& path : real_maps()) bases.push_back(load_city(path));
  for (const City& base : bases) {
    const PlainGit repo(base, with_road(base, {1000, 1000}), with_road(base, {1000, 1300}));
    CAPTURE(repo.merged.out, repo.merged.err);
    REQUIRE(repo.merged.exit_code == 0);
    const City merged = load_city(repo.path(file));
    CHECK(nodes_at(merged, {1000, 1000}) == 1);
    CHECK(nodes_at(merged, {1000, 1300}) == 1);
    const Ran diff = repo.git({"diff", "HEAD~1"});
    CHECK(diff.exit_code == 0);
    CHECK_THAT(diff.out, Contains("Built") && Contains("Basic Road"));
  }
}

TEST_CASE("A conflict leaves ours untouched and says what to do") {
  const auto named = [](std::string_view name) {
    return played(town(), [&](Editor& editor) {
      rename(editor, InstanceId::of(segment_at(town(), {48, 0})), name);
    });
  };
  const City ours = named("High Street");
  const PlainGit repo(town(), ours, named("Low Street"));
  CHECK(repo.merged.exit_code == 1);
  CHECK_THAT(repo.merged.out, Contains("Low Street") && Contains("git show :3:'My City.CRP'"));
  CHECK((repo.read(file) == as_text(ours.file().view())));

  const std::string attributes = repo.read(".gitattributes");
  CHECK(attributes.starts_with("*.txt text\n*."));
  CHECK_THAT(repo.run({repo.path("it's 100% cityvc"), "git-setup"}).out, Contains("already"));
  CHECK(repo.read(".gitattributes") == attributes);

  repo.git({"merge", "--abort"});
  repo.write(file, as_bytes("not a save"));
  CHECK_THAT(repo.git({"diff"}).out, Contains("cannot be compared"));
  repo.git({"rm", "-qf", file});
  CHECK_THAT(repo.git({"diff", "HEAD"}).out, Contains("Deleted."));
  CHECK_THAT(repo.git({"diff", "-R", "HEAD"}).out, Contains("Added."));
}

TEST_CASE("git-setup outside a git repository says so") {
  const Ran ran = Sandbox().cityvc({"git-setup"});
  CHECK(ran.exit_code == 2);
  CHECK_THAT(ran.err, Contains("git init"));
}
