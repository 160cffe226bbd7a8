// The blobs of the tree and prop mods, and a whole stream with TM:PE, as the mods' source code writes them.

#include <catch2/catch.hpp>

#include "city/city.hpp"
#include "sections/paths.hpp"
#include "support/by_hand.hpp"

using namespace cityvc;
using test::ByHand;

namespace {

constexpr u64 loose = 0x1;
constexpr u64 fixed_height = 0x21;

/// A blob's table of names shares its numbers with the game's, and has those of its own objects.
void names(ByHand& hand, const std::vector<u64>& numbers) {
  hand.array(2, numbers).number(2, 2);
  for (const u64 number : {0, 1}) {
    const bool is_used = std::ranges::count(numbers, number) > 0;
    hand.text(is_used ? NullableText("Kind " + std::to_string(number)) : std::nullopt);
  }
}

/// Trees 5 and 6, of kind 0. The second has a fixed height.
ByHand game_trees() {
  ByHand hand;
  names(hand.on("trees", {5, 6}).fix("flags", {loose, fixed_height}).buffer(2, 1, 262144, "flags"), {0, 0});
  hand.arrays(2, "x z").number(3, 0);
  return hand;
}

ByHand game_props() {
  ByHand hand(118011);
  names(hand.on("props", {5, 6}).fix("flags", {loose, fixed_height}).buffer(2, 1, 65536, "flags"), {0, 0});
  hand.arrays(2, "x z angle");
  return hand;
}

void snapping(ByHand& hand, const std::string& table, size_t count) {
  std::vector<u64> heights(count);
  heights[5] = 500;
  heights[6] = 600;
  hand.number(4, count).array(2, heights);
  hand.on(table, {5}).expect("ground_height", 2, 500).on(table, {6}).expect("height", 2, 600);
}

void scaling(ByHand& hand, const std::string& table, size_t count) {
  hand.number(4, 0).number(4, count);
  for (size_t slot = 0; slot < count; ++slot) hand.number(4, std::bit_cast<u32>(slot == 6 ? 2.5F : 1.0F));
  hand.on(table, {6}).expect("scale", 4, std::bit_cast<u32>(2.5F));
}

std::string data_type(const std::string& name) { return name + "+Data, Assembly-CSharp"; }

}  // namespace

TEST_CASE("Tree Control's blobs are read as it writes them") {
  constexpr size_t limit = 262144 + 64;
  ByHand hand = game_trees();
  hand.blob("MoreTrees", 0).number(4, 0).number(4, limit);
  names(hand.on("trees", {limit - 1}).buffer(2, 262144, limit, "flags"), {1});
  hand.arrays(2, "x z").on("mod_burning").number(3, 1).records("tree:3 intensity:1 damage:1");
  scaling(hand.blob("TreeScaling", 0), "trees", limit);
  snapping(hand.blob("TreeSnapping", 1), "trees", limit);
  hand.blob("TreeControlAnarchyFlags", 0).number(4, 0).number(4, limit / 64);
  for (size_t word = 0; word < limit / 64; ++word) hand.number(8, word == 0 ? 1 << 6 : 0);
  hand.on("trees", {5}).expect("anarchy", 1, 0).on("trees", {6}).expect("anarchy", 1, 1).check("TreeManager");
}

TEST_CASE("Tree Anarchy's blob is read in both of the forms that its version 7 has had") {
  const bool only_extras = GENERATE(false, true);
  constexpr size_t limit = 262144 + 64;
  ByHand hand = game_trees();
  hand.blob("TreeAnarchy", 7).number(4, limit);
  hand.on("trees", {limit - 1}).fix("flags", {fixed_height}).buffer(2, 262144, limit, "flags");
  names(hand, only_extras ? std::vector<u64>{1} : std::vector<u64>{0, 0, 1});
  hand.arrays(2, "x z").on("trees", {6, limit - 1}).arrays(2, "snapped_height");
  hand.on("trees", {5, 6, limit - 1}).arrays(ByHand::real, "extra_scale");
  hand.on("mod_burning").number(3, 1).records("tree:3 intensity:1 damage:1").check("TreeManager");
}

TEST_CASE("Prop Control's blobs are read as it writes them") {
  ByHand hand = game_props();
  snapping(hand.blob("PropSnapping", 1), "props", 65536);
  hand.blob("PropPrecision", 1).number(4, 1).number(2, 6).on("props", {6}).records("fraction:22");
  scaling(hand.blob("PropScaling", 0), "props", 65536);
  hand.check("PropManager");
}

TEST_CASE("Prop Anarchy's blob is read as it is written") {
  constexpr size_t limit = 65536 + 64;
  ByHand hand = game_props();
  hand.blob("EManagers/PropAnarchy", 4).number(4, limit);
  names(hand.on("props", {limit - 1}).fix("flags", {loose}).buffer(2, 65536, limit, "flags"), {0, 0, 1});
  hand.arrays(2, "x z angle").on("props", {6}).arrays(2, "snapped_height");
  hand.on("props", {5, 6, limit - 1}).arrays(ByHand::real, "precise_x precise_z own_scale");
  hand.by_slot(ByHand::real, "colour colour colour colour").check("PropManager");
}

TEST_CASE("With TM:PE the paths come last, and editing them keeps the queued objects that follow") {
  ByHand hand;
  hand.number(4, 121034).number(2, 0xFEFE).text("SimulationMetaData, Assembly-CSharp");
  hand.text("The city's id").text("Sunny").text(std::nullopt).text(std::nullopt).records(":1=0 :1=0 :8");
  hand.text("The map")
      .number(4, 1)
      .text("User/More Vehicles")
      .records(":1=1 :1=2 :1=1 :8=77 :444 :4=99 :4=121034");
  hand.number(4, 121034).number(2, 0xFEFE).text(data_type("SimulationManager"));
  hand.number(1, 0xFE).text("SimulationManager").records(":4 :4=4096 :4=555 :8 :4 :4*32").number(3, 2);
  for (const char* name : {"InstanceManager", "PathManager"}) hand.number(2, 0xFEFE).text(data_type(name));
  hand.number(4, 1).text("TrafficManager_v1.0").number(3, 2).number(2, 0xABCD).number(2, 0);
  hand.number(1, 0xFE).text("InstanceManager").number(4, 0).number(4, 0).number(2, 1);
  hand.number(1, 0xFE).text("PathManager").array(2, std::vector<u64>(262143)).number(2, 2);
  const size_t tail_start = hand.bytes().size();
  hand.records(":8*5");

  Package package = Package::parse(City::blank("Town", {}).saved().file(), "Town");
  package.replace(*package.city_data(), SharedBytes::copy_of(hand.bytes()));
  City city(package.to_bytes(), "Town");
  CHECK(city.context().has_override("User/More Vehicles"));
  CHECK(city.context().game_version == 99);
  Paths& units = city.edit<PathSection>().units;
  units.flags.at(units.insert(PathId{3})) = 1;
  const City saved = city.saved();
  CHECK(saved.get<PathSection>().units.contains(PathId{3}));
  CHECK(as_text(saved.spans().back().body).ends_with(as_text(hand.bytes().subspan(tail_start - 2))));
}
