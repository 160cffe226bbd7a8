#include "diff/story.hpp"

#include <catch2/catch.hpp>

#include "sections/areas.hpp"
#include "sections/economy.hpp"
#include "sections/props.hpp"
#include "sections/resources.hpp"
#include "sections/transit.hpp"
#include "sections/trees.hpp"
#include "support/town.hpp"

using namespace cityvc;
using namespace cityvc::test;

namespace {

Told told_of(const Play& play) { return told(town(), played(town(), play)); }

const BuildingId school = BuildingId{2};

}  // namespace

TEST_CASE("Edits to networks are each told once") {
  CHECK(told_of([](Editor& e) {
          for (const SegmentId id : road(e, {{384, 0}, {584, 0}, {784, 0}}))
            rename(e, InstanceId::of(id), "North Clark Street");
        }) == Told{"Built 0.4 km of Basic Road (North Clark Street)"});
  CHECK(told_of([](Editor& e) {
          bulldoze(e, segment_at(e.city(), {144, 0}));
        }) == Told{"Removed 0.1 km of Basic Road (Main Street)"});
  CHECK(told_of([](Editor& e) {
          split(e, segment_at(e.city(), {144, 0}), 0.3F);
        }) == Told{"Added 1 junction on Basic Road (Main Street)"});
  CHECK(told_of([](Editor& e) {
          upgrade(e, segment_at(e.city(), {144, 0}), "Medium Road");
        }) == Told{"Upgraded 0.1 km of Basic Road to Medium Road (Main Street)"});
  CHECK(told_of([](Editor& e) {
          move_node(e, node_at(e.city(), {192, 0}), {200, 50, 6});
        }) == Told{"Moved 1 junction"});
  CHECK(told_of([](Editor& e) {
          split(e, segment_at(e.city(), {144, 192}), 0.5F);
          bulldoze(e, segment_at(e.city(), {170, 192}));
        }) == Told{"Removed 48 m of Basic Road"});
  CHECK(told_of([](Editor& e) {
          e.net().nodes.flags.at(node_at(e.city(), {96, 96})) |=
              NodeFlag::custom_traffic_lights | NodeFlag::traffic_lights;
        }) == Told{"Turned on traffic lights for 1 junction"});
  CHECK(told_of([](Editor& e) {
          e.net().segments.flags.at(segment_at(e.city(), {144, 96})) |= SegmentFlag::yield_end;
        }) == Told{"Changed the stop signs on 1 road"});
  CHECK(told_of([](Editor& e) {
          rename(e, InstanceId::of(segment_at(e.city(), {144, 0})), "東通り");
        }) == Told{"Renamed the street \"Main Street\" to \"東通り\""});
}

TEST_CASE("A slot that is used again is not taken for the same object") {
  const City cleared = played(town(), [](Editor& e) { bulldoze(e, segment_at(e.city(), {144, 192})); });
  const City rebuilt = played(cleared, [](Editor& e) { road(e, {{0, 192}, {-200, 192}}); });
  REQUIRE(segment_at(rebuilt, {-100, 192}) == segment_at(town(), {144, 192}));
  CHECK(told(town(), rebuilt) == Told{"Built 0.2 km of Basic Road", "Removed 0.1 km of Basic Road"});
}

TEST_CASE("Edits to buildings and land are each told once") {
  CHECK(told_of([](Editor& e) { place_station(e, {800, 0}); }) == Told{"Placed Train Station"});
  CHECK(told_of([](Editor& e) { bulldoze(e, school); }) == Told{"Removed Elementary School"});
  CHECK(told_of([](Editor& e) {
          move_building(e, school, {144, 48}, 0);
        }) == Told{"Moved Elementary School"});
  CHECK(told_of([](Editor& e) { e.edit<BuildingSection>().buildings.production_rate.at(school) = 0; }) ==
        Told{"Switched off Elementary School"});
  CHECK(told_of([](Editor& e) {
          e.edit<BuildingSection>().buildings.flags.at(BuildingId{1}) |= BuildingFlag::historical;
        }) == Told{"Made L1 2x2 Detached01 historical"});
  CHECK(told_of([](Editor& e) {
          paint_zone(e, {{0, 200}, {96, 240}}, Zone::office);
        }) == Told{"Zoned 0.3 ha as office"});
  CHECK(told_of([](Editor& e) {
          paint_zone(e, {{96, -40}, {192, 0}}, Zone::none);
        }) == Told{"Dezoned 0.3 ha"});
  CHECK(told_of([](Editor& e) { terraform(e, {2000, 0}, 84, 10); }) == Told{"Raised 2.3 ha of land"});
  CHECK(told_of([](Editor& e) { e.edit<ResourceSection>().cells.oil.at(size_t{5}) = 200; }) ==
        Told{"Painted 0.1 ha of oil"});
  CHECK(told_of([](Editor& e) { plant(e, "Alder01", {900, 900}); }) == Told{"Planted 1 tree (Alder01)"});
  CHECK(told_of([](Editor& e) { e.edit<TreeSection>().trees.x.at(TreeId{3}) += 40; }) ==
        Told{"Moved 1 tree (Conifer)"});
  CHECK(told_of([](Editor& e) { place_prop(e, "123.Bench_Data", {5, 5}); }) == Told{"Placed 1 prop (Bench)"});
}

TEST_CASE("Edits to lines, districts and money are each told once") {
  CHECK(told_of([](Editor& e) { bus_round(e, {0, 0}); }) == Told{"Opened Bus Line 2 (2 stops)"});
  CHECK(told_of([](Editor& e) { remove_line(e, LineId{1}); }) == Told{"Removed Bus Line 1 (2 stops)"});
  CHECK(told_of([](Editor& e) { e.edit<TransitSection>().lines.budget.at(LineId{1}) = 150; }) ==
        Told{"Set budget to 150 for Bus Line 1"});
  CHECK(told_of([](Editor& e) {
          const auto hills = add_area<DistrictId>(e, 2);
          paint_area(e, hills, {{960, 960}, {1152, 1152}});
          rename(e, InstanceId::of(hills), "Hills");
        }) == Told{"Created the district Hills (3.7 ha)"});
  CHECK(told_of([](Editor& e) {
          paint_area(e, DistrictId{1}, {{960, 960}, {1152, 1152}});
        }) == Told{"Extended Harbour by 3.7 ha"});
  CHECK(told_of([](Editor& e) { remove_area(e, DistrictId{1}); }) ==
        Told{"Removed the district Harbour (8.5 ha)"});
  CHECK(told_of([](Editor& e) {
          e.edit<DistrictSection>().districts.service_policies.at(DistrictId{1}) = 1;
        }) == Told{"Turned on the policy \"power saving\" for Harbour"});
  CHECK(told_of([](Editor& e) {
          std::ranges::fill(
              e.edit<EconomySection>().taxes.percent.all().subspan(TaxRates::residential_low, 5), 12);
        }) == Told{"Set the tax on low-density housing to 12% (was 9%)"});
  CHECK(told_of([](Editor& e) { e.edit<EconomySection>().budgets.night.at(size_t{0}) = 50; }) ==
        Told{"Set the night budget for roads to 50% (was 100%)"});
  CHECK(told_of([](Editor& e) { e.edit<EconomySection>().loans.taken.at(size_t{0}) = 2'000'000; }) ==
        Told{"Took a loan of 20,000"});
  CHECK(told_of([](Editor& e) { e.edit<AreaSection>().unlock(13); }) == Told{"Bought 1 tile"});
  CHECK(told_of([](Editor& e) {
          e.city().set_mod_data({"Lights", SharedBytes::copy_of(as_bytes("red"))});
        }) == Told{"Added the mod data \"Lights\""});
  CHECK(told_of([](Editor& e) {
          Metadata metadata = e.city().metadata();
          metadata.set("mods", std::vector<ModInfo>{{"Move It", 1}});
          e.city().set_metadata(metadata);
        }) == Told{"Enabled 1 mod (Move It)"});
}

TEST_CASE("A new name for the city is an edit") {
  CHECK(told_of([](Editor& e) {
          Metadata metadata = e.city().metadata();
          metadata.set("cityName", std::string("Riverton"));
          e.city().set_metadata(metadata);
        }) == Told{"Renamed the city \"Town\" to \"Riverton\""});
}

TEST_CASE("Time passing is no edit") {
  const City rich = played(town(), [](Editor& e) {
    e.edit<ResourceSection>().cells.ore.at(size_t{9}) = 200;
    e.edit<EconomySection>().loans.taken.at(size_t{0}) = e.edit<EconomySection>().loans.left.at(size_t{0}) =
        500;
  });
  const City later = played(rich, [](Editor& e) {
    *e.city().edit_clock().frame += 9000;
    grow_house(e, {120, -24});
    grow_house(e, {160, -24}, "42.Workshop Cottage_Data");
    e.edit<BuildingSection>().buildings.prefab.set(BuildingId{1}, "L2 2x2 Detached01");
    e.edit<ResourceSection>().cells.ore.at(size_t{9}) = 150;
    e.edit<EconomySection>().loans.left.at(size_t{0}) = 100;
    *e.edit<EconomySection>().cash += 123'400;
    e.edit<TreeSection>().trees.flags.at(TreeId{1}) |= TreeFlag::fire;
    e.net().nodes.flags.at(node_at(e.city(), {96, 96})) |= NodeFlag::traffic_lights;
  });
  CHECK(told(rich, later).empty());
  CHECK(told(later, rich).empty());
  CHECK(growth_text(Changes(rich, later).growth) ==
        "2 zoned buildings grew, 1 building levelled up, cash +1,234");
}

TEST_CASE("Edits are grouped by place and can be filtered") {
  const Changes changes(town(), played(town(), [](Editor& e) {
                          plant(e, "Conifer", {300, 250});
                          plant(e, "Conifer", {3000, 3000});
                          bulldoze(e, segment_at(e.city(), {48, 0}));
                          e.edit<AreaSection>().unlock(13);
                        }));
  Told names;
  for (const Place& place : tell(changes, select_edits(changes, {}))) names.push_back(place.name);
  CHECK(names == Told{"Near Main Street", "", "Harbour", "Whole city"});
  CHECK(select_edits(changes, {.subjects = {Subject::tree}}).size() == 2);
  CHECK(select_edits(changes, {.district = "harbour"}).size() == 1);
  CHECK(select_edits(changes, {.area = Box::around({3000, 3000}, 10)}).size() == 1);
  CHECK_THROWS_WITH(select_edits(changes, {.district = "Docks"}),
                    Catch::Contains("Its districts are: Harbour"));
}
