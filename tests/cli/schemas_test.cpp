// Every command's real JSON against its schema.

#include <set>
#include <sstream>

#include "support/repo.hpp"
#include "support/schema.hpp"
#include "support/town.hpp"

using namespace cityvc;
using namespace cityvc::test;

namespace {

struct Tour : Sandbox {
  std::set<std::string> covered;

  std::string valid(std::vector<std::string> arguments, int exit_code = 0, const std::string& schema = {}) {
    covered.insert(arguments[0]);
    const std::string name = schema.empty() ? arguments[0] : schema;
    arguments.emplace_back("--json");
    const Ran ran = cityvc(arguments);
    CAPTURE(arguments, ran.err);
    CHECK(ran.exit_code == exit_code);
    CHECK_THAT(schema_errors(name, ran.out), Catch::Equals(Told{}));
    return ran.out;
  }

  void use_files() {
    valid({"sample", "sample"});
    valid({"info", "sample/base.crp"});
    valid({"info", "base.crp", "--report", "report.json"}, 0, "info-report");
    CHECK_THAT(schema_errors("support-report", read("report.json")), Catch::Equals(Told{}));
    valid({"info", "absent.crp"}, 2, "error");
    valid({"check", "sample/base.crp"});
    write("log.json", as_bytes(valid({"diff", "sample/base.crp", "sample/ours.crp"}, 1)));
    valid({"apply", "log.json", "--onto", "sample/base.crp", "-o", "applied.crp"});
    valid({"diff", "sample/ours.crp", "applied.crp"});
    valid({"apply", "log.json", "--onto", "applied.crp", "-o", "twice.crp"}, 1);
    CHECK_FALSE(has("twice.crp"));
    valid({"merge-file", "sample/base.crp", "sample/ours.crp", "sample/theirs.crp", "-o", "merged.crp"});
    valid({"merge-file", "base.crp", "ours.crp", "theirs.crp", "-o", "clash.crp"}, 1);
    run({"git", "init", "-q", "plain"});
    valid({"git-setup", "-C", "plain"});
    valid({"git-driver"}, 2, "error");
  }

  void use_history() {
    valid({"init", "base.crp"});
    valid({"branch", "side"});
    valid({"commit", "ours.crp"});
    valid({"switch", "side"});
    valid({"status", "theirs.crp"}, 1);
    valid({"commit", "theirs.crp"});
    valid({"merge", "main"}, 1);
    valid({"merge", "--abort"});
    valid({"merge", "main"}, 1);
    valid({"status"}, 1);
    valid({"resolve", "1", "theirs"});
    valid({"revert", "main"});
    valid({"tag", "first"});
    for (const char* command : {"tag", "branch", "log", "size", "gc"}) valid({command});
    valid({"log", "--at", "48,0"});
    valid({"restore", "HEAD", "-o", "restored.crp"});
    run({"mkdir", "saves"});
    valid({"checkout", "--saves", "saves"});
    const auto stored = [&](const std::string& file) { return run({"git", "show", "HEAD:" + file}).out; };
    CHECK_THAT(schema_errors("manifest", stored("cityvc.json")), Catch::Equals(Told{}));
    CHECK_THAT(schema_errors("needs", stored("needs.json")), Catch::Equals(Told{}));
  }
};

City renamed(std::string_view name) {
  return played(town(), [&](Editor& editor) {
    rename(editor, InstanceId::of(segment_at(town(), {48, 0})), name);
  });
}

}  // namespace

TEST_CASE("Every command's JSON is valid by its schema") {
  Tour tour;
  tour.write("base.crp", town().file().view());
  tour.write("ours.crp", renamed("High Street").file().view());
  tour.write("theirs.crp", renamed("Low Street").file().view());
  tour.use_files();
  tour.use_history();

  // The scene commands' documents are validated by their own tests.
  tour.covered.insert({"export", "import", "extract"});
  const std::string help = tour.cityvc({"--help"}).out;
  std::istringstream lines(help.substr(help.find("Subcommands:")));
  size_t listed = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("  ") || line[2] == ' ') continue;
    CAPTURE(line);
    CHECK(tour.covered.contains(line.substr(2, line.find(' ', 2) - 2)));
    ++listed;
  }
  CHECK(listed > 20);
}

TEST_CASE("The schemas refuse wrong documents") {
  const auto refusal = [](const std::string& members) {
    return R"({"schema": "cityvc.apply/1", "output": null, "edits": [], "notes": [], "refused": [{"index": 0,
               "kind": "tree", "action": "added", "cause": "", )" +
           members + "}]}";
  };
  CHECK(schema_errors("apply", refusal(R"("position": {"x": 1, "z": 2})")).empty());
  for (const char* wrong :
       {R"("position": {"x": 1})", R"("position": {"x": 1, "z": "2"})", R"("place": null)"})
    CHECK_FALSE(schema_errors("apply", refusal(wrong)).empty());
  const auto log = [](const std::string& op) {
    return R"({"schema": "cityvc.diff/1", "city": "", "cost": 0, "changes": [{"kind": "tile", "action": "added", "op": ")" +
           op + "\"}]}";
  };
  CHECK(schema_errors("diff", log("tile")).empty());
  CHECK_FALSE(schema_errors("diff", log("road")).empty());
  CHECK_FALSE(schema_errors("diff", log("other")).empty());
}

TEST_CASE("A filter on the diff filters its log") {
  const Sandbox box;
  box.write("a.crp", town().file().view());
  box.write("b.crp", played(town(),
                            [](Editor& editor) {
                              road(editor, {{384, 0}, {480, 0}});
                              road(editor, {{0, 0}, {-96, 0}});
                              terraform(editor, {900, 900}, 50, 5);
                            })
                         .file()
                         .view());
  box.write("log.json", as_bytes(box.cityvc({"diff", "a.crp", "b.crp", "--json", "--area", "450,0,20"}).out));
  REQUIRE(box.cityvc({"apply", "log.json", "--onto", "a.crp", "-o", "c.crp"}).exit_code == 0);
  const City east = played(town(), [](Editor& editor) { road(editor, {{384, 0}, {480, 0}}); });
  CHECK_THAT(told(east, load_city(box.path("c.crp"))), Catch::Equals(Told{}));
}
