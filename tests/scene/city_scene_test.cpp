#include <catch2/catch.hpp>

#include "sample/generate.hpp"
#include "scene/cities.hpp"
#include "scene/outlines.hpp"
#include "support/program.hpp"
#include "support/real_files.hpp"
#include "support/schema.hpp"
#include "support/town.hpp"

using namespace cityvc;
using namespace cityvc::test;
using Catch::Contains;

namespace {

std::string exported(const City& city, bool all, decltype(&write_city_scene) write = write_city_scene) {
  std::string text;
  write(city, all, [&](ByteView bytes) { text += as_text(bytes); });
  return text;
}

std::string jq(const std::string& filter, const std::string& document) {
  const Sandbox box;
  box.write("in.json", as_bytes(document));
  const Ran ran = box.run({"jq", filter, "in.json"});
  REQUIRE(ran.err.empty());
  return ran.out;
}

City edited(const std::string& filter, bool all = false) {
  const std::string document = jq(filter, exported(town(), all));
  return {import_city_scene(as_bytes(document), "town.json", town()).file, "edited"};
}

void read_all(std::string_view document) {
  read_scene(as_bytes(document), "doc", [](const std::string&, SceneValue&) {});
}

}  // namespace

TEST_CASE("Export then import gives the same bytes") {
  std::vector<City> cities{generate_city(SampleSize::tiny, 1)};
  for (const std::string& path : real_maps()) cities.push_back(load_city(path));
  for (const City& city : cities) {
    for (const bool all : {false, true}) {
      const Imported back = import_city_scene(as_bytes(exported(city, all)), "doc", city);
      CHECK(back.changed + back.added + back.removed == 0);
      CHECK(same_bytes(back.file.view(), city.file().view()));
    }
  }
}

TEST_CASE("A scene document as editors save it changes nothing") {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter :
       jq("walk(if type == \"object\" then to_entries | reverse | from_entries else . end)",
          exported(town(), false)))
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  saved.replace(saved.find("\"budget\": 100"), 13, "\"budget\": 1.0e2");
  CHECK(same_bytes(import_city_scene(as_bytes(saved), "doc", town()).file.view(), town().file().view()));
}

TEST_CASE("One edit with jq is one edit of the city") {
  const auto [filter, sentence] = GENERATE(table<std::string, std::string>({
      {R"(.["TreeManager/trees/1"][0].x += 5)", "tree"},
      {R"(.["NetManager/segments/1"][0].name = "Улица/1")", "Улица/1"},
      {R"(.["NetManager/segments/1"][0].prefab = "Medium Road")", "Medium Road"},
      {R"(.["NetManager/nodes/1"][0].position[0] -= 10)", "oved"},
      {R"(.["EconomyManager/taxes/40"][0].percent = 12)", "12"},
      {R"(.["TerrainManager/points/5"][0].height = [[4000, 1081]])", "aised"},
      {R"(del(.["TreeManager/trees/1"]))", "tree"},
      {R"(del(.["NetManager/segments/2"]))", "Removed"},
      {R"(.["PropManager/props/new"] = [{type: "Prop", prefab: "Bench", x: 900, z: 9, angle: 1}])", "prop"},
      {R"(.["BuildingManager/buildings/new"] = [{type: "Building", prefab: "Fire House",
           position: [900, 50, 9], width: 3, length: 3}])",
       "Fire House"},
      {R"(.["NetManager/nodes/a"] = [{type: "Node", prefab: "Basic Road", position: [-90, 50, 0]}] |
          .["NetManager/segments/a"] = [{type: "Segment", prefab: "Basic Road", start_node: 1,
                                         end_node: "NetManager/nodes/a"}])",
       "uilt"},
  }));
  CAPTURE(filter);
  const Told story = told(town(), edited(filter));
  CAPTURE(story);
  REQUIRE(story.size() == 1);
  CHECK_THAT(story[0], Contains(sentence));
}

TEST_CASE("A bad scene document is refused with the path and field") {
  const auto [filter, cause] = GENERATE(table<std::string, std::string>({
      {R"(.Elsewhere = [])", "Elsewhere: there is no such path"},
      {R"(.["TreeManager/trees/1"][0].type = "Bush")", "trees/1: field \"type\""},
      {R"(.["TreeManager/trees/1"][0].y = 1)", "trees/1: field \"y\""},
      {R"(.["TreeManager/trees/1"][0].x = 1e5)", "trees/1: field \"x\": must be from"},
      {R"(.["TreeManager/trees/1"][0].flags = ["tall"])", "no flag \"tall\""},
      {R"(del(.["TreeManager/trees/1"][0].z))", "trees/1: field \"z\": is missing"},
      {R"(.["NetManager/segments/1"][0].end_node = 999)", "segments/1: field \"end_node\": there is no node"},
      {R"(del(.["NetManager/nodes/1"]))", "nodes/1: is missing, but is the"},
      {R"(.["TerrainManager/points/5"][0].height = [1])", "points/5: field \"height\""},
      {R"(.["$scene"][0].city = "other")", "another city"},
  }));
  CHECK_THROWS_WITH(edited(filter), Contains(cause));
}

TEST_CASE("An import that would break the city is refused") {
  CHECK_THROWS_WITH(edited(R"(.["NetManager/nodes/1"][0].segments |= map(0))", true), Contains("new fault"));
}

TEST_CASE("An opaque section is listed, and cannot be changed") {
  const City city = with_unknown_field(town(), "PropManager");
  const std::string document = exported(city, false);
  CHECK(import_city_scene(as_bytes(document), "doc", city).changed == 0);
  CHECK_THROWS_WITH(
      import_city_scene(as_bytes(jq(R"(.["opaque/PropManager"][0].checksum = "0")", document)), "doc", city),
      Contains("opaque/PropManager: field \"checksum\""));
}

TEST_CASE("A city's exports fit their schemas") {
  CHECK(schema_errors("scene", exported(town(), false)).empty());
  const std::string features = exported(town(), false, write_geojson);
  CHECK(schema_errors("geojson", features).empty());
  CHECK(jq("[.features[] | .properties.type + .geometry.type] | unique | join(\" \")", features) ==
        "\"BuildingPolygon DistrictMultiPolygon SegmentLineString TransitLineMultiLineString TreePoint\"\n");
}

TEST_CASE("A hole that touches the outline at a corner is a ring of its own") {
  const std::array<u8, 9> cells{1, 1, 1, 1, 0, 1, 1, 1, 0};
  const std::vector<Polygon> polygons = trace_outlines(cells, {3, 1}).at(1);
  REQUIRE(polygons.size() == 1);
  REQUIRE(polygons[0].size() == 2);
  CHECK(polygons[0][0].size() == 6);
  CHECK(polygons[0][1].size() == 4);
}

TEST_CASE("Numbers and names survive jq exactly") {
  Random random(5);
  std::vector<u32> patterns{0x80000000, 0x7F800000, 0xFF800000, 0x7FC00001, 0xFFC12345, 1};
  while (patterns.size() < 2000) patterns.push_back(static_cast<u32>(random.next()));
  const std::vector<std::string> names{"$a/b#1%41", "Ж\"\n\xFF"};
  std::string document;
  SceneWriter out([&](ByteView bytes) { document += as_text(bytes); });
  out.header("live").path(join_path(escape_name(names[0]), names[1])).component("T");
  out.key("wide").natural(~u64{0} - 1).key("floats").open('[');
  for (const u32 bits : patterns) out.real(std::bit_cast<float>(bits));
  out.close(']');
  out.finish();
  std::vector<u32> back;
  read_scene(as_bytes(jq(".", document)), "doc", [&](const std::string& path, SceneValue& components) {
    if (path == header_path) return;
    CHECK(split_path(path) == names);
    CHECK(components.items[0].at("wide").as_natural() == ~u64{0} - 1);
    for (const SceneValue& item : components.items[0].at("floats").items)
      back.push_back(std::bit_cast<u32>(item.as_float()));
  });
  CHECK(back == patterns);
}

TEST_CASE("What is no scene document gets its cause") {
  CHECK_THROWS_WITH(read_all(R"({"a": [], "a": []})"), Contains("a: is given twice"));
  CHECK_THROWS_WITH(read_all(R"({"a": [{"type": "T", "x": 1, "x": 2}]})"), Contains("\"x\": is given twice"));
  CHECK_THROWS_WITH(read_all("\xFF\xFE{"), Contains("UTF-16"));
  CHECK_THROWS_WITH(read_all("{\"a\":" + std::string(100, '[')), Contains("nested"));
  CHECK_THROWS_WITH(read_all("{\"a\": ["), Contains("not valid JSON"));
  CHECK_THROWS_WITH(read_all("{}"), Contains("$scene"));
}

TEST_CASE("The program exports and imports, and writes nothing for a bad document") {
  const Sandbox box;
  box.write("town.crp", town().file().view());
  CHECK(schema_errors("export", box.cityvc({"export", "town.crp", "-o", "town.json", "--json"}).out).empty());
  const Ran ran = box.cityvc({"import", "town.json", "--onto", "town.crp", "-o", "same.crp", "--json"});
  CHECK(schema_errors("import", ran.out).empty());
  CHECK((box.read("same.crp") == box.read("town.crp")));
  CHECK(box.cityvc({"export", "town.crp", "-o", "town.json"}).exit_code == 2);
  box.write("cut.json", as_bytes(box.read("town.json").substr(0, 5000)));
  CHECK(box.cityvc({"import", "cut.json", "--onto", "town.crp", "-o", "bad.crp"}).exit_code == 2);
  CHECK(!box.has("bad.crp"));
}

TEST_CASE("A document is not imported onto a later save unasked, which would undo its work") {
  const std::string document = exported(town(), false);
  const City later = played(town(), [](Editor& editor) { plant(editor, "Conifer", {900, 900}); });
  CHECK_THROWS_WITH(import_city_scene(as_bytes(document), "doc", later),
                    Catch::Contains("another save of this city"));
  CHECK(import_city_scene(as_bytes(document), "doc", later, true).removed == 1);
}
