#include "scene/live.hpp"

#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "base/random.hpp"
#include "scene/three_way.hpp"
#include "support/program.hpp"
#include "support/schema.hpp"

using namespace cityvc;
using Catch::Contains;

namespace {

const std::vector<std::string> valid;

std::string dump(const std::string& objects) {
  return R"({"schema":"cityvc.dump/1","objects":[)" + objects + "]}";
}
SceneTree scene(const std::string& objects, bool all = false) {
  return scene_of_dump(as_bytes(dump(objects)), "dump.json", all);
}

std::string tree(int x, int height = 1, int id = 0) {
  return fmt::format(
      R"({{"name":"Tree",{}"components":[{{"type":"Transform","position":[{},0,0]}},{{"type":"Crown","height":{}}}]}})",
      id == 0 ? "" : fmt::format("\"id\":{},", id), x, height);
}

std::string park(const std::vector<int>& props) {
  std::string list;
  for (const int prop : props) list += fmt::format("{}{{\"x\":{}}}", list.empty() ? "" : ",", prop);
  return R"({"name":"Park","components":[{"type":"Info","props":[)" + list + "]}]}";
}

SceneMerge merge(const SceneTree& base, const SceneTree& ours, const SceneTree& theirs,
                 std::optional<size_t> side = {}) {
  return merge_scenes({&base, &ours, &theirs}, [&](size_t) { return side; });
}

std::vector<std::string> actions(const SceneTree& before, const SceneTree& after) {
  std::vector<std::string> found;
  for (const SceneEdit& edit : diff_scenes(before, after)) found.emplace_back(edit.action());
  return found;
}

}  // namespace

TEST_CASE("a namesake inserted first, or an edited field, moves no key") {
  const std::vector<std::string> added{"added"};
  CHECK(actions(scene(tree(1) + "," + tree(2)), scene(tree(3) + "," + tree(1) + "," + tree(2))) == added);
  CHECK(actions(scene(tree(1, 1, 40)), scene(tree(1, 1, -2) + "," + tree(1, 1, 40))) == added);
  const std::vector<std::string> changed{"changed"};
  CHECK(actions(scene(tree(1) + "," + tree(2)), scene(tree(1, 9) + "," + tree(2))) == changed);
  CHECK(actions(scene(tree(1, 1, 7) + "," + tree(2, 1, 8)), scene(tree(1, 1, 7) + "," + tree(5, 1, 8))) ==
        changed);
}

TEST_CASE("any names give distinct keys, and survive") {
  const SceneTree names =
      scene(R"({"name":"a/b","children":[{"name":"Ж🌲"}]},{"name":"a","children":[{"name":"b"}]},)"
            R"({"name":""},{"name":""},{"name":"$scene"},{"name":"%"},)" +
            tree(1) + "," + tree(1) + "," + tree(1));
  std::string text;
  names.write([&](ByteView bytes) { text += as_text(bytes); });
  CHECK(SceneTree::read(as_bytes(text), "names.json").objects.size() == 11);
  CHECK(split_path(names.objects[1].path) == std::vector<std::string>{"a/b", "Ж🌲"});
}

TEST_CASE("export leaves cameras and the interface out unless asked") {
  const test::Sandbox box;
  const std::string text = dump(
      R"({"name":"Main Camera","components":[{"type":"UnityEngine.Camera"}],"children":[{"name":"Lens"}]},)"
      R"({"name":"$scene","components":[{"type":"ColossalFramework.UI.UIView"}]},)" +
      tree(1, 1, 4));
  CHECK(test::schema_errors("dump", text) == valid);
  box.write("dump.json", as_bytes("\xEF\xBB\xBF" + text));
  CHECK(box.cityvc({"export", "dump.json", "-o", "some.json"}).exit_code == 0);
  CHECK(box.cityvc({"export", "dump.json", "-o", "all.json", "--all"}).exit_code == 0);
  CHECK_THAT(box.read("some.json"), Contains("\"Tree\"") && !Contains("Lens") && !Contains("UIView"));
  CHECK_THAT(box.read("all.json"), Contains("\"Main Camera/Lens\"") && Contains("UIView"));
  CHECK(test::schema_errors("scene-live", box.read("all.json")) == valid);
  CHECK(box.cityvc({"diff", "dump.json", "some.json"}).exit_code == 0);
  CHECK_THAT(box.cityvc({"diff", "all.json", "some.json"}).err, Contains("--all"));
}

TEST_CASE("a bad dump is refused with its place") {
  CHECK_THROWS_WITH(scene(R"({"name":"A","children":[{"name":"B"},{"name":3}]})"),
                    Contains("dump.json: A: children[1]: field \"name\""));
  std::string deep;
  for (int i = 0; i < 300; ++i) deep.insert(0, R"({"name":"A","children":[)").append("]}");
  CHECK_THROWS_WITH(scene(deep), Contains("nested more than 256"));
}

TEST_CASE("a child added under a removed parent is one conflict, taken whole") {
  const SceneTree base = scene(R"({"name":"A","children":[{"name":"B"}]})");
  const SceneTree theirs = scene(R"({"name":"A","children":[{"name":"B"},{"name":"C"}]})");
  CHECK(merge(base, scene(""), theirs).unresolved() == 1);
  CHECK(merge(base, scene(""), theirs, 1).scene.objects.empty());
  CHECK(diff_scenes(merge(base, scene(""), theirs, 2).scene, theirs).empty());
}

TEST_CASE("an edit never lands on the namesake that took over a key") {
  const std::string second = tree(2, 1, 8);
  CHECK(merge(scene(tree(1, 1, 7) + "," + second), scene(second), scene(tree(1, 9, 7) + "," + second))
            .unresolved() == 1);
}

TEST_CASE("items inserted by one side do not displace the other's edit") {
  Random random(11);
  for (int round = 0; round < 50; ++round) {
    const std::vector<int> base{0, 1, 2, 3, 4, 5};
    std::vector<int> ours = base;
    ours[random.below(6)] = 50;
    std::vector<int> theirs = base;
    std::vector<int> both = ours;
    const u32 at = random.below(7);
    theirs.insert(theirs.begin() + at, 70);
    both.insert(both.begin() + at, 70);
    const SceneMerge result = merge(scene(park(base)), scene(park(ours)), scene(park(theirs)));
    CHECK(result.conflicts.empty());
    CHECK(diff_scenes(result.scene, scene(park(both))).empty());
  }
}

TEST_CASE("colliding slots in a city's documents are a conflict that no preference resolves") {
  const test::Sandbox box;
  const std::string header = R"({"$scene":[{"type":"Scene","schema":"cityvc.scene/1","source":"city"}])";
  box.write("base.json", as_bytes(header + "}"));
  box.write("ours.json", as_bytes(header + R"(,"Trees/5":[{"type":"Tree","prefab":"Oak"}]})"));
  box.write("theirs.json", as_bytes(header + R"(,"Trees/5":[{"type":"Tree","prefab":"Pine"}]})"));
  const test::Ran ran = box.cityvc(
      {"merge-file", "base.json", "ours.json", "theirs.json", "-o", "out.json", "--prefer", "ours"});
  CHECK(ran.exit_code == 1);
  CHECK_THAT(ran.out, Contains("merge the .crp files"));
  CHECK(!box.has("out.json"));
}

TEST_CASE("in a city's documents, a reused slot is never mixed with the other side's edit") {
  const auto city = [](const std::string& paths) {
    return SceneTree::read(
        as_bytes(R"({"$scene":[{"type":"Scene","schema":"cityvc.scene/1","source":"city"}],)" + paths + "}"),
        "city.json");
  };
  const auto plant = [&](std::string_view prefab, int x, int z) {
    return city(fmt::format(R"("TreeManager/trees/5":[{{"type":"Tree","prefab":"{}","x":{},"z":{}}}])",
                            prefab, x, z));
  };
  CHECK(merge(plant("Oak", 1, 1), plant("Pine", 9, 1), plant("Oak", 1, 2), 1).unresolved() == 1);
  CHECK(diff_scenes(merge(plant("Oak", 1, 1), plant("Pine", 1, 1), plant("Oak", 1, 2)).scene,
                    plant("Pine", 1, 2))
            .empty());

  const std::string node = R"("NetManager/nodes/15103":[{"type":"Node","position":[0,0,0]}])";
  const SceneTree joined = city(node + R"(,"NetManager/segments/1":[{"type":"Segment","start_node":15103}])");
  const SceneTree refilled = city(R"("NetManager/nodes/15103":[{"type":"Node","position":[900,0,0]}])");
  CHECK(merge(city(node), refilled, joined, 1).unresolved() == 1);
  CHECK(merge(city(node), city(node), joined).conflicts.empty());
}
