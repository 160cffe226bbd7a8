#include <catch2/catch.hpp>

#include "support/program.hpp"
#include "support/town.hpp"

namespace cityvc::test {

using Catch::Contains;

TEST_CASE("sample writes three saves that say what they are") {
  const Sandbox sandbox;
  const Ran ran = sandbox.cityvc({"sample", "new/town", "--seed", "5"});
  REQUIRE(ran.exit_code == 0);
  CHECK_THAT(ran.out, Contains("not for the game"));
  CHECK_THAT(sandbox.cityvc({"info", "new/town/theirs.crp"}).out, Contains("not for the game"));
  CHECK(sandbox.cityvc({"check", "new/town/ours.crp"}).exit_code == 0);
  const Ran diff = sandbox.cityvc({"diff", "new/town/base.crp", "new/town/ours.crp"});
  CHECK(diff.exit_code == 1);
  CHECK_THAT(diff.out, Contains("Maple Grove") && !Contains("Juniper"));

  const std::string first = sandbox.read("new/town/ours.crp");
  const Ran refused = sandbox.cityvc({"sample", "new/town"});
  CHECK(refused.exit_code == 2);
  CHECK_THAT(refused.err, Contains("base.crp") && Contains("--force"));
  CHECK_THAT(sandbox.cityvc({"sample", "new/town", "--seed", "5", "--force", "--json"}).out,
             Contains("cityvc.sample/1"));
  CHECK((sandbox.read("new/town/ours.crp") == first));
}

TEST_CASE("sample --from builds on an existing save") {
  const Sandbox sandbox;
  const City ribbon = played(town(), [](Editor& editor) {
    road(editor, {{384, 0}, {800, 0}, {1200, 0}, {1600, 0}, {2000, 0}, {2400, 0}});
  });
  sandbox.write("ribbon.crp", ribbon.file().view());
  REQUIRE(sandbox.cityvc({"sample", "out", "--from", "ribbon.crp"}).exit_code == 0);
  CHECK((sandbox.read("out/base.crp") == sandbox.read("ribbon.crp")));
  CHECK_THAT(sandbox.cityvc({"diff", "out/base.crp", "out/theirs.crp"}).out, Contains("Juniper Rise"));

  CHECK(sandbox.cityvc({"sample", "none", "--from", "ribbon.crp", "--size", "large"}).exit_code == 2);
  CHECK(sandbox.cityvc({"sample", "none", "--from", "absent.crp"}).exit_code == 2);
  CHECK(!sandbox.has("none"));
}

}  // namespace cityvc::test
