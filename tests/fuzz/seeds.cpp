// Writes each fuzzer's first inputs, all generated, under the folder given.

#include <filesystem>

#include "../support/hand_asset.hpp"
#include "base/system.hpp"
#include "changelog/changelog.hpp"
#include "edit/buildings.hpp"
#include "edit/districts.hpp"
#include "edit/landscape.hpp"
#include "edit/networks.hpp"
#include "fuzzer.hpp"

using namespace cityvc;

static std::string seed_log() {
  const City blank = City::blank("Seed", {}).saved();
  City city = blank;
  Editor editor(city);
  build_road(editor, add_node(editor, Vec2{0, 0}, "Basic Road"), std::array{Vec2{96, 0}}, "Basic Road");
  place_building(editor, "Elementary School", {{48, 48}});
  terraform(editor, {300, 300}, 30, 5);
  paint_area(editor, add_area<DistrictId>(editor, 1), Box::around({0, 0}, 30));
  editor.finish();
  return change_log(Changes(blank, city.saved()));
}

static void write_seeds(const std::string& folder) {
  size_t number = 0;
  const auto seed = [&](std::string_view fuzzer, std::initializer_list<ByteView> pieces) {
    std::filesystem::create_directories(fmt::format("{}/{}", folder, fuzzer));
    write_file(fmt::format("{}/{}/seed-{}", folder, fuzzer, ++number), std::span(pieces), Existing::replace);
  };
  for (size_t format = 0; format < fuzz::formats.size(); ++format) {
    const City city = City::blank("Seed", {fuzz::formats[format]}).saved();
    const auto types = section_types();
    StreamWriter outline;
    Outline::blank(city.context()).write_start(outline);
    for (size_t i = 0; i < types.size(); ++i) {
      const std::array choice{static_cast<u8>(i), static_cast<u8>(format)};
      seed("section", {choice, city.spans()[i].body});
      outline.bytes.append(city.spans()[i].opening);
      outline.bytes.append(city.spans()[i].body.last(sizeof(u16)));
    }
    seed("outline", {outline.bytes.view()});
  }

  Package package = City::blank("Seed", {}).package();
  seed("package", {package.to_bytes().view()});
  seed("package", {package.city_metadata()->bytes.view()});

  seed("import", {as_bytes(R"({
"$scene":[{"type":"Scene","schema":"cityvc.scene/1","source":"city","city":"seed","all":false}],
"TerrainManager/points/5":[{"type":"Row","height":[7,[4000,1080]]}],
"TreeManager/trees/a":[{"type":"Tree","flags":["fixed_height"],"prefab":"Oak","x":1.5,"z":2}],
"BuildingManager/buildings/a":[{"type":"Building","prefab":"Hut","position":[9,0,40],"width":2,"length":2}],
"NetManager/nodes/1":[{"type":"Node","prefab":"Basic Road","position":[0,0,0]}],
"NetManager/nodes/2":[{"type":"Node","prefab":"Basic Road","position":[90,0,0]}],
"NetManager/segments/a":[{"type":"Segment","name":"A","prefab":"Basic Road","start_node":1,"end_node":2}]})")});
  seed("changelog", {as_bytes(seed_log())});
  for (const Entry& entry : Package::parse(test::HandAsset{}.bytes(), "seed").entries)
    seed("asset", {std::array{u8{8}}, entry.bytes.view()});
  seed(
      "dump",
      {as_bytes(R"({"objects":[{"name":"a","id":1,"components":[{"type":"Transform","position":[0,1.5,-0]}],)"
                R"("children":[{"name":"b"},{"name":"b"}]}]})")});

  const std::vector<u16> values{0, 0, 0, 1, 2, 3, 5, 4, 60000, 7, 7, 7};
  StreamWriter array;
  array.write(static_cast<u16>(values.size()));
  encode_array<u16>(array, values);
  seed("array", {array.bytes.view()});
}

int main(int argc, char** argv) try {
  if (argc != 2) fail(ErrorCode::invalid, "usage: fuzz_seeds FOLDER");
  write_seeds(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
