#include <catch2/catch.hpp>

#include "report/json.hpp"
#include "support/program.hpp"
#include "support/real_files.hpp"
#include "support/town.hpp"

using namespace cityvc;
using Catch::Contains;

namespace {

City haunted(int ghosts) {
  return test::played(test::town(), [&](Editor& editor) {
    test::grow_house(editor, {-900, 300});
    for (int i = 0; i < ghosts; ++i) add_node(editor, Vec2{500, static_cast<float>(20 * i)}, "Basic Road");
  });
}

}  // namespace

TEST_CASE("check passes the town, as a file and as a version") {
  const test::Sandbox box;
  box.write("a.crp", test::town().file().view());
  const test::Ran ran = box.cityvc({"check", "a.crp"});
  CHECK(ran.exit_code == 0);
  CHECK(ran.out == "a.crp passes our checks.\n");
  box.cityvc({"init"});
  box.cityvc({"commit", "a.crp", "-m", "First"});
  CHECK(box.cityvc({"check", "HEAD"}).exit_code == 0);
  CHECK(box.cityvc({"check", "missing.crp"}).exit_code == 2);
}

TEST_CASE("check passes the real maps") {
  const test::Sandbox box;
  for (const std::string& path : test::real_maps()) CHECK(box.cityvc({"check", path}).exit_code == 0);
}

TEST_CASE("check exits 0 on warnings") {
  const test::Sandbox box;
  box.write("a.crp", haunted(0).file().view());
  const test::Ran ran = box.cityvc({"check", "a.crp"});
  CHECK(ran.exit_code == 0);
  CHECK(ran.out ==
        "warning at -900, 300: L1 2x2 Detached01 (building 3) has no road nearby [no-road]\n\n"
        "a.crp passes our checks, with 1 warning.\n");
}

TEST_CASE("check puts faults first, and folds a long run in text only") {
  const test::Sandbox box;
  box.write("a.crp", haunted(30).file().view());
  const test::Ran ran = box.cityvc({"check", "a.crp"});
  CHECK(ran.exit_code == 1);
  CHECK_THAT(ran.out, Catch::StartsWith("fault at 500, 0: ") && Contains("and 25 more of [ghost-node]") &&
                          Contains("[no-road]") && Contains("has 30 faults and 1 warning."));
  Json document = Json::parse(box.cityvc({"check", "a.crp", "--json"}).out);
  CHECK(document["counts"] == Json{{"faults", 30}, {"warnings", 1}, {"notes", 0}});
  REQUIRE(document["findings"].size() == 31);
  CHECK(document["findings"][29]["position"] == Json{{"x", 500}, {"z", 580}});
  CHECK(document["findings"][29]["object"]["kind"] == "node");
  CHECK(document["limits"][0]["limit"] == 32767);
}

TEST_CASE("check names any one opaque section, blames nothing on it, and does the rest") {
  const test::Sandbox box;
  const City city = haunted(1);
  for (const std::string tag :
       {"NetManager", "BuildingManager", "CitizenManager", "VehicleManager", "PathManager", "ZoneManager",
        "TransportManager", "DistrictManager", "InstanceManager"}) {
    INFO(tag);
    Package package = city.package();
    std::string stream(as_text(package.city_data()->bytes.view()));
    const std::string opening = opening_tag(tag);
    stream.erase(stream.find(opening) + opening.size(), 3);
    package.replace(*package.city_data(), SharedBytes::copy_of(as_bytes(stream)));
    box.write(tag + ".crp", package.to_bytes().view());
    Json document = Json::parse(box.cityvc({"check", tag + ".crp", "--json"}).out);
    CHECK(document["opaque"] == Json::array({tag}));
    CHECK(document["counts"]["faults"] == (tag == "NetManager" ? 0 : 1));
    CHECK_THAT(document["findings"].back()["text"].get<std::string>(), Contains(tag));
  }
  CHECK_THAT(box.cityvc({"check", "NetManager.crp"}).out, Contains("1 section could not be checked"));
}
