#include "city/city.hpp"

#include <catch2/catch.hpp>

#include "sections/buildings.hpp"
#include "sections/names.hpp"
#include "sections/networks.hpp"
#include "sections/trees.hpp"
#include "sections/zones.hpp"
#include "support/real_files.hpp"

using namespace cityvc;

TEST_CASE("The real maps hold the objects that other tools count") {
  const std::vector<std::vector<size_t>> expected{{553, 550, 2592, 0, 12, 8681, 0},
                                                  {2547, 2608, 15777, 6008, 0, 0, 2608}};
  const std::vector<std::string> maps = test::real_maps();
  for (size_t i = 0; i < maps.size(); ++i) {
    const City city = load_city(maps[i]);
    const auto& net = city.get<NetSection>();
    CHECK(std::vector{net.nodes.size(), net.segments.size(), net.lanes.size(),
                      city.get<ZoneSection>().blocks.size(), city.get<BuildingSection>().buildings.size(),
                      city.get<TreeSection>().trees.size(),
                      city.get<NameSection>().names.size()} == expected[i]);
  }
}

TEST_CASE("Each section of the real maps, forced through the encoder, gives the game's own bytes") {
  for (const std::string& path : test::real_maps()) {
    const City original = load_city(path);
    for (const SectionType& type : section_types()) {
      CAPTURE(path, type.tag);
      City city = original;
      city.forget_source_bytes(type.tag);
      CHECK(same_bytes(city.saved().file().view(), original.file().view()));
    }
  }
}

TEST_CASE("A blank city saves and opens in every supported format") {
  for (const Format format : {112029, 112031, 113007, 114012, 115023, 116020, 117013, 118011, 121034}) {
    const City city = City::blank("Town", {.format = format, .game_version = 0x0D400000}).saved();
    CAPTURE(format);
    CHECK(city.format() == format);
    for (const SectionType& type : section_types()) CHECK(city.status(type.tag).problem.empty());
  }
}

TEST_CASE("A copy of a city does not see later edits") {
  City city = City::blank("Town", {}).saved();
  Trees& trees = city.edit<TreeSection>().trees;
  trees.flags.at(trees.insert(TreeId{7})) = created_flag;
  const City copy = city;
  city.edit<TreeSection>().trees.erase(TreeId{7});
  CHECK(copy.get<TreeSection>().trees.contains(TreeId{7}));
  CHECK_FALSE(city.get<TreeSection>().trees.contains(TreeId{7}));
}

TEST_CASE("A value that the stream cannot hold fails the read-back") {
  City city = City::blank("Town", {}).saved();
  city.edit<TreeSection>().trees.insert(TreeId{7});  // Without flags the game would see no tree.
  CHECK_THROWS_WITH(city.saved(), Catch::Contains("TreeManager as written"));
}

TEST_CASE("The writer refuses to add a shared string, which the queued objects count by number") {
  City city = City::blank("Town", {}).saved();
  auto& choices = city.edit<BuildingSection>().vehicle_choices;
  choices.new_name.set(choices.append(), "Fire Truck");
  CHECK_THROWS_WITH(city.saved(), Catch::Contains("renumber the save's shared strings"));
}
