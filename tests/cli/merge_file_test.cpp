#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "support/merging.hpp"
#include "support/program.hpp"
#include "support/real_files.hpp"

using namespace cityvc;
using namespace cityvc::test;
using Catch::Contains;
using nlohmann::json;

namespace {

void write_fork(const Sandbox& box, const Fork& fork) {
  box.write("base.crp", fork.base.file().view());
  box.write("ours.crp", fork.ours.file().view());
  box.write("их.CRP", fork.theirs.file().view());
}

Ran merge_file(const Sandbox& box, const std::vector<std::string>& more = {}) {
  std::vector<std::string> arguments{"merge-file", "base.crp", "ours.crp", "их.CRP", "-o", "merged.crp"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return box.cityvc(arguments);
}

const Play east = [](Editor& e) { road(e, {{384, 0}, {584, 0}}); };
const Play across = [](Editor& e) { road(e, {{500, -50}, {500, 50}}); };

}  // namespace

TEST_CASE("diff exits 1 for edits and 0 for none, as text and JSON") {
  const Sandbox box;
  write_fork(box, Fork(nothing, [](Editor& e) {
               rename(e, InstanceId::of(road(e, {{384, 0}, {784, 0}})[0]), "Bell\x1b[31m Street");
             }));
  CHECK(box.cityvc({"diff", "base.crp", "ours.crp"}).exit_code == 0);
  const Ran text = box.cityvc({"diff", "base.crp", "их.CRP"});
  CHECK(text.exit_code == 1);
  CHECK_THAT(text.out, Contains("Built 0.4 km of Basic Road (Bell") && !Contains("\x1b"));
  const json edit = json::parse(box.cityvc({"diff", "base.crp", "их.CRP", "--json"}).out)["edits"].at(0);
  CHECK(edit["kind"] == "network");
  CHECK(edit["length_m"] == 400);
  CHECK(edit["position"]["x"] == 584);
  CHECK(box.cityvc({"diff", "base.crp", "их.CRP", "--kind", "trees,building"}).exit_code == 0);
  CHECK(box.cityvc({"diff", "base.crp", "их.CRP", "--area", "-900,0,100"}).exit_code == 0);
  CHECK_THAT(box.cityvc({"diff", "base.crp", "их.CRP", "--kind", "ufo"}).err,
             Contains("The kinds are: network"));
}

TEST_CASE("diff compares versions of a history") {
  const Sandbox box;
  write_fork(box, Fork(east, across));
  REQUIRE(box.cityvc({"init"}).exit_code == 0);
  for (const char* file : {"base.crp", "ours.crp"})
    REQUIRE(box.cityvc({"commit", file, "-m", file}).exit_code == 0);
  CHECK_THAT(box.cityvc({"diff", "HEAD~1", "HEAD"}).out, Contains("Built 0.2 km of Basic Road"));
  CHECK(box.cityvc({"diff", "HEAD", "ours.crp"}).exit_code == 0);
}

TEST_CASE("diff names a section that it cannot decode, and tells the rest") {
  const Sandbox box;
  const Fork fork(east, east);
  for (const SectionType& type : section_types()) {
    CAPTURE(type.tag);
    box.write("base.crp", fork.base.file().view());
    box.write("ours.crp", with_unknown_field(played(fork.ours,
                                                    [](Editor& e) {
                                                      plant(e, "Conifer", {900, 900});
                                                    }),
                                             type.tag)
                              .file()
                              .view());
    const Ran ran = box.cityvc({"diff", "base.crp", "ours.crp"});
    REQUIRE(ran.exit_code == 1);
    CHECK_THAT(ran.out, Contains(type.tag == "NetManager" ? "Planted 1 tree" : "Built 0.2 km"));
    CHECK_THAT(ran.out, Contains(std::string(type.tag)));
    CHECK(json::parse(box.cityvc({"info", "ours.crp", "--json"}).out)["opaque"] == json{type.tag});
  }
}

TEST_CASE("A catalogue from a player's game extends ours, however an editor saved it") {
  const Sandbox box;
  write_fork(box, Fork(nothing, [](Editor& e) { grow_house(e, {120, -24}, "555000.Kiosk_Data"); }));
  CHECK(box.cityvc({"diff", "base.crp", "их.CRP"}).exit_code == 0);
  box.write("mine.tsv",
            as_bytes("\xEF\xBB\xBFname\tkind\tplacement\r\n555000.Kiosk_Data\tbuilding\tManual\r\n\r\n"));
  CHECK_THAT(box.cityvc({"diff", "base.crp", "их.CRP", "--catalogue", "mine.tsv"}).out,
             Contains("Placed Kiosk"));
  CHECK(json::parse(box.cityvc({"info", "их.CRP", "--json"}).out)["guessed_prefabs"] ==
        json::parse(R"([{"name": "555000.Kiosk_Data", "uses": 1}])"));
  CHECK_THAT(box.cityvc({"info", "их.CRP", "--catalogue", "mine.tsv"}).out, !Contains("guessed"));
  box.write("bad.tsv", as_bytes("kind\tname\thalf_width\nnet\tRoad\t8,5\n"));
  CHECK_THAT(box.cityvc({"diff", "base.crp", "их.CRP", "--catalogue", "bad.tsv"}).err,
             Contains("bad.tsv: line 2: half_width is \"8,5\""));
}

TEST_CASE("merge-file writes nothing while a conflict is unresolved") {
  const Sandbox box;
  write_fork(box, Fork(east, across));
  const Ran stopped = merge_file(box, {"--json"});
  CHECK(stopped.exit_code == 1);
  CHECK_FALSE(box.has("merged.crp"));
  const json conflict = json::parse(stopped.out)["conflicts"].at(0);
  CHECK(conflict["kind"] == "overlap");
  CHECK(conflict["position"]["x"] == 500);
  CHECK(conflict["theirs"].at(0)["text"] == "Built 0.1 km of Basic Road");
  CHECK(merge_file(box, {"--resolve", "2=ours"}).exit_code == 2);

  CHECK(merge_file(box, {"--resolve", "1=theirs"}).exit_code == 0);
  CHECK(box.cityvc({"diff", "merged.crp", "их.CRP"}).exit_code == 0);
  CHECK_THAT(merge_file(box, {"--prefer", "ours"}).err, Contains("already exists"));
  CHECK(merge_file(box, {"--prefer", "ours", "--force"}).exit_code == 0);
  CHECK(box.read("merged.crp") == box.read("ours.crp"));
}

TEST_CASE("merge-file does not replace one of its inputs unasked") {
  const Sandbox box;
  write_fork(box, Fork(nothing, across));
  const std::string before = box.read("ours.crp");
  const Ran ran = box.cityvc({"merge-file", "base.crp", "ours.crp", "их.CRP", "-o", "./ours.crp"});
  CHECK(ran.exit_code == 2);
  CHECK(box.read("ours.crp") == before);
}

TEST_CASE("Damaged input stops diff and merge-file, with the file and the cause") {
  const Sandbox box;
  write_fork(box, Fork(east, nothing));
  const std::string whole = box.read("ours.crp");
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const auto& [bytes, cause] :
       {std::pair<std::string, std::string>{whole.substr(0, whole.size() / 2), "cut short"},
        {"", "empty"},
        {flipped, "checksum"},
        {"Dear diary", "not a Cities: Skylines package"}}) {
    box.write("ours.crp", as_bytes(bytes));
    for (const Ran& ran : {merge_file(box), box.cityvc({"diff", "base.crp", "ours.crp"})}) {
      CHECK(ran.exit_code == 2);
      CHECK_THAT(ran.err, Contains("ours.crp") && Contains(cause));
    }
    CHECK_FALSE(box.has("merged.crp"));
  }
}

TEST_CASE("On the real maps, colliding slots merge with both sides' work and nothing else") {
  for (const std::string& path : real_maps()) {
    const City map = load_city(path);
    const Network network(map);
    const SegmentId crossing = *network.segments.ids().begin();
    const NodeId junction = network.segments.start_node[crossing];
    const Vec2 along = network.segments.start_direction[crossing].flat();
    const auto work = [&](float side, const char* tree) {
      return [=](Editor& e) {
        const Vec2 end = e.net().nodes.position[junction].flat() + Vec2{-along.z, along.x} * (side * 90);
        rename(e,
               InstanceId::of(
                   build_road(e, junction, std::array{end}, side > 0 ? "Basic Road" : "Gravel Road")[0]),
               tree);
        plant(e, tree, end + Vec2{50, 50});
        place_prop(e, tree, end + Vec2{55, 55});
        place_building(e, side > 0 ? "Fire House" : "Water Tower", {{side * 8000, 8000}});
      };
    };
    const Fork fork(work(1, "Yew 01"), work(-1, "Alder01"), map);
    const MergeResult result = fork.merge();
    REQUIRE(result.city);
    std::set<Kind> renumbered;
    for (const Renumbering& one : result.renumbered) renumbered.insert(one.kind);
    CHECK(renumbered == std::set{Kind::node, Kind::segment, Kind::lane, Kind::zone_block, Kind::building,
                                 Kind::tree, Kind::prop});
    CHECK(told(fork.ours, *result.city) == told(map, fork.theirs));
    CHECK(told(fork.theirs, *result.city) == told(map, fork.ours));
    CHECK(result.old_faults.empty());
    for (const std::string_view untouched :
         {"TerrainManager", "WaterSimulation", "EconomyManager", "GuideManager"}) {
      CHECK(result.city->same_bytes_as(map, untouched));
    }
  }
}
