// One scenario for each row of the merge rules.

#include <catch2/catch.hpp>

#include "city/lines.hpp"
#include "city/own_data.hpp"
#include "edit/utilities.hpp"
#include "sections/areas.hpp"
#include "sections/citizens.hpp"
#include "sections/economy.hpp"
#include "sections/electricity.hpp"
#include "sections/events.hpp"
#include "sections/offers.hpp"
#include "sections/resources.hpp"
#include "sections/trees.hpp"
#include "sections/vehicles.hpp"
#include "sections/water_flow.hpp"
#include "sections/water_grid.hpp"
#include "support/merging.hpp"

using namespace cityvc;
using namespace cityvc::test;
using Catch::Contains;

namespace {

const BuildingId house{1};
const BuildingId school{2};
const LineId bus{1};
const DistrictId harbour{1};

Zone zone_at(const City& city, Vec2 point) { return ZoneMap(city.get<ZoneSection>().blocks).zone_at(point); }

std::string notes_of(const MergeResult& result) {
  std::string all;
  for (const std::string& note : result.notes) all += note + "\n";
  return all;
}

}  // namespace

TEST_CASE("Merging a side that changed nothing leaves our save as it was") {
  const Fork fork([](Editor& e) { road(e, {{384, 0}, {500, 0}}); }, nothing);
  CHECK(same_bytes(fork.city().file().view(), fork.ours.file().view()));
}

TEST_CASE("Roads that took the same slots are both there, and theirs is renumbered") {
  const Fork fork(
      [](Editor& e) {
        rename(e, InstanceId::of(road(e, {{384, 0}, {584, 0}})[0]), "East Road");
      },
      [](Editor& e) {
        rename(e, InstanceId::of(road(e, {{0, 0}, {-300, 0}}, "Gravel Road")[0]), "West Lane");
      });
  REQUIRE(segment_at(fork.ours, {500, 0}) == segment_at(fork.theirs, {-100, 0}));
  const MergeResult result = fork.merge();
  const City& city = *result.city;
  CHECK(told(fork.base, city) ==
        Told{"Built 0.2 km of Basic Road (East Road)", "Built 0.3 km of Gravel Road (West Lane)"});
  CHECK(segment_at(city, {500, 0}) == segment_at(fork.ours, {500, 0}));
  const SegmentId theirs = segment_at(city, {-100, 0});
  CHECK(std::ranges::count_if(result.renumbered, [&](Renumbering one) {
          return one.kind == Kind::segment && one.merged == theirs.value;
        }) == 1);
  const Segments& segments = city.get<NetSection>().segments;
  CHECK(segments.build_index[theirs] != segments.build_index[segment_at(city, {500, 0})]);
  CHECK(*city.clock().build_index > segments.build_index[theirs]);
  CHECK(std::ranges::count(OwnData::of(city).touched, InstanceId::of(theirs)) == 1);
  CHECK(same_bytes(fork.city().file().view(), city.file().view()));
}

TEST_CASE("Two roads built from one junction both meet there") {
  const Fork fork(
      [](Editor& e) {
        road(e, {{384, 0}, {484, 0}});
      },
      [](Editor& e) {
        road(e, {{384, 0}, {384, -100}});
      });
  const City city = fork.city();
  const NodeId corner = node_at(city, {384, 0});
  CHECK(Network(city).segments_at(corner).size() == 4);
  CHECK((city.get<NetSection>().nodes.flags[corner] & NodeFlag::junction) != 0);
}

TEST_CASE("A node whose segments are neither side's gets its shape worked out again") {
  const Fork fork(
      [](Editor& e) {
        bulldoze(e, segment_at(e.city(), {96, 150}));
      },
      [](Editor& e) {
        bulldoze(e, segment_at(e.city(), {48, 192}));
      });
  const City city = fork.city();
  CHECK((city.get<NetSection>().nodes.flags[node_at(city, {96, 192})] &
         (NodeFlag::end | NodeFlag::junction | NodeFlag::middle | NodeFlag::bend)) == NodeFlag::end);
}

TEST_CASE("A slot that they freed and used again holds nothing after the merge") {
  Fork fork(nothing, [](Editor& e) { bulldoze(e, segment_at(e.city(), {144, 192})); });
  fork.theirs = played(fork.theirs, [](Editor& e) { road(e, {{0, 192}, {-200, 192}}); });
  const SegmentId slot = segment_at(town(), {144, 192});
  REQUIRE(segment_at(fork.theirs, {-100, 192}) == slot);
  CHECK(fork.edits() == Told{"Built 0.2 km of Basic Road", "Removed 0.1 km of Basic Road"});
  CHECK_FALSE(fork.city().get<NetSection>().segments.contains(slot));
}

TEST_CASE("Prefab tables in different orders are matched by name") {
  const Fork fork(
      [](Editor& e) {
        plant(e, "Alder01", {900, 0}), plant(e, "Yew 01", {910, 0});
      },
      [](Editor& e) {
        plant(e, "Yew 01", {-900, 0}), plant(e, "Alder01", {-910, 0});
      });
  const City city = fork.city();
  CHECK(city.get<TreeSection>().trees.prefab[tree_at(city, {-900, 0})] == "Yew 01");
  CHECK(city.get<TreeSection>().trees.prefab[tree_at(city, {900, 0})] == "Alder01");
}

TEST_CASE("Junctions that both added along one segment are both there") {
  const auto junction = [](float t, float z) {
    return [=](Editor& e) {
      const NodeId node = split(e, segment_at(e.city(), {144, 0}), t);
      build_road(e, node, std::array{e.net().nodes.position[node].flat() + Vec2{0, z}}, "Basic Road");
    };
  };
  const Fork fork(junction(0.3F, -60), junction(0.7F, 50));
  CHECK(fork.edits() == Told{"Added 2 junctions on Basic Road (Main Street)", "Built 0.1 km of Basic Road"});
  CHECK(zone_at(fork.city(), {175, -20}) == Zone::residential_low);
}

TEST_CASE("A road merges per field") {
  const Play upgraded = [](Editor& e) { upgrade(e, segment_at(e.city(), {144, 0}), "Medium Road"); };
  const Play renamed = [](Editor& e) {
    rename(e, InstanceId::of(segment_at(e.city(), {144, 0})), "High Street");
  };
  const Play cut = [](Editor& e) { split(e, segment_at(e.city(), {144, 0}), 0.5F); };
  const Told both{"Renamed the street \"Main Street\" to \"High Street\"",
                  "Upgraded 0.1 km of Basic Road to Medium Road (High Street)"};
  CHECK(Fork(upgraded, renamed).edits() == both);
  CHECK(Fork(renamed, upgraded).edits() == both);
  for (const Fork& fork : {Fork(upgraded, cut), Fork(cut, upgraded)}) {
    CHECK(fork.edits() == Told{"Added 1 junction on Basic Road (Main Street)",
                               "Upgraded 0.1 km of Basic Road to Medium Road (Main Street)"});
    const City city = fork.city();
    CHECK(Network(city).lanes_of(segment_at(city, {170, 0})).size() == 9);
  }
}

TEST_CASE("An edit that both made counts once") {
  const Play work = [](Editor& e) {
    road(e, {{384, 0}, {584, 0}});
    place_station(e, {900, 0});
    bulldoze(e, school);
    terraform(e, {2000, 0}, 80, 5);
    bus_round(e, {0, 0});
  };
  const Fork fork(work, [&](Editor& e) {
    plant(e, "Conifer", {-500, 0}), road(e, {{-900, 0}, {-800, 0}}), work(e);
  });
  CHECK(fork.edits() == told(fork.base, fork.theirs));
}

TEST_CASE("A bridge comes with its pillars") {
  const Fork fork(
      [](Editor& e) {
        place_building(e, "Fire House", {{144, 48}});
      },
      [](Editor& e) {
        const NodeId middle = add_node(e, Vec2{700, 0}, "Basic Road Elevated", 12);
        add_segment(e, add_node(e, Vec2{640, 0}, "Basic Road Elevated", 12), middle, "Basic Road Elevated");
        add_pillar(e, middle, "RoadSmallBridgePillar");
      });
  const City city = fork.city();
  CHECK(city.get<NetSection>().nodes.building[node_at(city, {700, 0})] == building_at(city, {700, 0}));
}

TEST_CASE("A station arrives whole, and leaves whole") {
  const Fork fork(
      [](Editor& e) {
        place_station(e, {-900, 0});
      },
      [](Editor& e) {
        const BuildingId station = place_station(e, {900, 0});
        WaterSources& sources = e.edit<WaterFlowSection>().sources;
        sources.type.at(sources.append()) = WaterSources::facility;
        e.edit<BuildingSection>().buildings.water_source.at(station) = WaterSourceId{1};
      });
  const City city = fork.city();
  const Buildings& buildings = city.get<BuildingSection>().buildings;
  const BuildingId station = building_at(city, {900, 0});
  CHECK(buildings.sub_building[station] == building_at(city, {948, 0}));
  CHECK(Survey(city).owner(segment_at(city, {900, 20})) == InstanceId::of(station));
  const WaterSources& sources = city.get<WaterFlowSection>().sources;
  CHECK(sources.type[sources.row(buildings.water_source[station])] == WaterSources::facility);

  const City after = Fork(
                         nothing, [&](Editor& e) { bulldoze(e, station); }, city)
                         .city();
  CHECK(after.get<BuildingSection>().buildings.size() == buildings.size() - 2);
  CHECK(after.get<NetSection>().nodes.size() == city.get<NetSection>().nodes.size() - 2);
}

TEST_CASE("Their houses come with fresh residents where the land is free") {
  const Fork fork(
      [](Editor& e) {
        grow_house(e, {120, -24}, "L1 2x2 Detached02");
      },
      [](Editor& e) {
        grow_house(e, {128, -24});
        grow_house(e, {160, -24});
        e.edit<CitizenSection>().citizens.flags.at(CitizenId{5}) |= CitizenFlag::at_work;
      });
  const MergeResult result = fork.merge();
  CHECK(std::pair(result.houses_brought, result.houses_left) == std::pair<size_t, size_t>(1, 1));
  const auto& people = result.city->get<CitizenSection>();
  const CitizenUnitId home =
      result.city->get<BuildingSection>().buildings.citizen_units[building_at(*result.city, {160, -24})];
  CHECK(people.citizens.size() == 6);
  CHECK(people.citizens.flags[people.units.citizens[home][0]] == created_flag);
  CHECK(people.citizens.age[people.units.citizens[home][1]] == 110);
}

TEST_CASE("A house gives way to the other side's road") {
  const Play grown = [](Editor& e) { grow_house(e, {192, -24}); };
  const Play built = [](Editor& e) { road(e, {{192, 0}, {192, -96}}); };
  CHECK(Fork(grown, built).merge().houses_displaced == 1);
  CHECK(Fork(built, grown).merge().houses_left == 1);
}

TEST_CASE("A house goes with the road that the other side removed") {
  const Fork fork(
      [](Editor& e) {
        grow_house(e, {144, -24});
      },
      [](Editor& e) {
        bulldoze(e, segment_at(e.city(), {144, 0}));
      });
  CHECK(fork.merge().houses_displaced == 1);
  CHECK(fork.edits() == Told{"Removed 0.1 km of Basic Road (Main Street)"});
}

TEST_CASE("A house that they made historical counts as placed, and comes back") {
  const Fork fork(
      [](Editor& e) { bulldoze(e, house); },
      [](Editor& e) { e.edit<BuildingSection>().buildings.flags.at(house) |= BuildingFlag::historical; });
  CHECK(fork.edits() == Told{"Made L1 2x2 Detached01 historical"});
}

TEST_CASE("Zoning, terrain, paint and resources merge per cell") {
  const auto work = [](float x, Zone zone) {
    return [=](Editor& e) {
      paint_zone(e, {{x, 200}, {x + 24, 240}}, zone);
      terraform(e, {x * 10 + 1000, 1000}, 40, 5);
      paint_area(e, harbour, {{x * 10, 960}, {x * 10 + 96, 1056}});
      e.edit<ResourceSection>().cells.oil.at(static_cast<size_t>(x)) = 9;
    };
  };
  const Fork fork(work(0, Zone::office), work(24, Zone::industrial));
  CHECK(fork.edits() == Told{"Extended Harbour by 2.0 ha", "Painted 0.2 ha of oil", "Raised 0.8 ha of land",
                             "Zoned 768 m² as industrial", "Zoned 768 m² as office"});
}

TEST_CASE("Our zoning survives their rebuilding of its road") {
  const Fork fork(
      [](Editor& e) {
        paint_zone(e, {{96, 200}, {192, 240}}, Zone::office);
      },
      [](Editor& e) {
        split(e, segment_at(e.city(), {144, 192}), 0.5F);
      });
  CHECK(zone_at(fork.city(), {124, 212}) == Zone::office);
  CHECK(zone_at(fork.city(), {172, 212}) == Zone::office);
}

TEST_CASE("Trees merge as sets, and one under the other side's road is covered") {
  const Fork fork(
      [](Editor& e) {
        e.destroy(TreeId{1}), e.destroy(TreeId{2}), plant(e, "Conifer", {450, 0});
      },
      [](Editor& e) {
        e.destroy(TreeId{2}), e.destroy(TreeId{3}), road(e, {{384, 0}, {584, 0}});
      });
  const City city = fork.city();
  CHECK(city.get<TreeSection>().trees.size() == 8);
  CHECK((city.get<TreeSection>().trees.flags[tree_at(city, {450, 0})] & TreeFlag::growth) == 0);
}

TEST_CASE("Zone cells under the other side's road stop being valid") {
  const Fork fork(
      [](Editor& e) {
        road(e, {{1000, 0}, {1064, 0}});
      },
      [](Editor& e) {
        road(e, {{1000, 24}, {1064, 24}});
      });
  REQUIRE(ZoneMap(fork.ours.get<ZoneSection>().blocks).cell_at({1028, 20}));
  const City city = fork.city();
  CHECK_FALSE(ZoneMap(city.get<ZoneSection>().blocks).cell_at({1028, 20}));
  CHECK_FALSE(ZoneMap(city.get<ZoneSection>().blocks).cell_at({1028, 4}));
}

TEST_CASE("Pipes and buildings bring their water and power grids") {
  const auto work = [](float x) {
    return [=](Editor& e) {
      conduct_water(e, road(e, {{x, 900}, {x + 100, 900}}, "Water Pipe")[0]);
      place_building(e, "Wind Turbine", {{x, 1000}});
      conduct_power(e, {x, 1000});
    };
  };
  const City city = Fork(work(0), work(2000)).city();
  const WaterCells& water = city.get<WaterGridSection>().cells();
  const PowerCells& power = city.get<ElectricitySection>().cells();
  for (const float x : {0.0F, 2000.0F}) {
    CHECK(water.closest_pipe[CellId::of(water.shape().cell_at({x, 920}))] == segment_at(city, {x + 50, 900}));
    CHECK(power.contains(CellId::of(power.shape().cell_at({x, 1000}))));
  }
}

TEST_CASE("Events stay ours, and event routes on their objects are cleared") {
  const Fork fork(nothing, [](Editor& e) {
    const SegmentId built = road(e, {{384, 0}, {584, 0}})[0];
    e.net().segments.event_route.at(built) = EventRouteId{3};
    *e.edit<EventSection>().band_bonus = 1;
  });
  const MergeResult result = fork.merge();
  CHECK_FALSE(result.city->get<NetSection>().segments.event_route[segment_at(*result.city, {500, 0})]);
  CHECK_THAT(notes_of(result), Contains("Events stay ours"));
}

TEST_CASE("A sea level that is not carried has its line in the report") {
  CHECK_THAT(notes_of(Fork(nothing, [](Editor& e) { *e.edit<WaterFlowSection>().sea_level += 3; }).merge()),
             Contains("sea level"));
}

TEST_CASE("A line arrives with its stops and routes, even onto a road that we split") {
  const Fork fork(
      [](Editor& e) {
        bus_round(e, {96, 96}), split(e, segment_at(e.city(), {48, 0}), 0.25F);
      },
      [](Editor& e) {
        bus_round(e, {0, 0});
      });
  const MergeResult result = fork.merge();
  CHECK(told(fork.base, *result.city) == Told{"Added 1 junction on Basic Road (Main Street)",
                                              "Opened Bus Line 2 (2 stops)", "Opened Bus Line 3 (2 stops)"});
  const Survey survey(*result.city);
  const Stop stop =
      stops_of(survey.network(), survey.city.get<TransitSection>().lines.first_stop[LineId{3}]).at(0);
  CHECK(survey.lane_owners()[survey.network().nodes.lane[stop.node]].segment ==
        segment_at(survey.city, {60, 0}));

  CHECK(route_of(survey.city.get<PathSection>().units, survey.network().segments.path[stop.link]) ==
        std::vector{segment_at(survey.city, {10, 0}), segment_at(survey.city, {60, 0}),
                    segment_at(survey.city, {96, 48}), segment_at(survey.city, {48, 96})});

  const City plain = Fork(
                         [](Editor& e) {
                           bus_round(e, {96, 96});
                         },
                         [](Editor& e) {
                           bus_round(e, {0, 0});
                         })
                         .city();
  const Network network(plain);
  const Stop first = stops_of(network, plain.get<TransitSection>().lines.first_stop[LineId{3}]).at(0);
  CHECK(route_of(plain.get<PathSection>().units, network.segments.path[first.link]).at(1) ==
        segment_at(plain, {96, 48}));
}

TEST_CASE("A district arrives with its paint, name and policies") {
  const auto work = [](float x, const std::string& name) {
    return [=](Editor& e) {
      const auto district = add_area<DistrictId>(e, 7);
      paint_area(e, district, {{x, 960}, {x + 192, 1152}});
      rename(e, InstanceId::of(district), name);
      e.edit<DistrictSection>().districts.service_policies.at(district) = static_cast<u32>(name.size());
    };
  };
  const City city = Fork(work(0, "Hills"), work(960, "Old Town")).city();
  CHECK(Survey(city).district_at({50, 1000}) == "Hills");
  CHECK(Survey(city).district_at({1000, 1000}) == "Old Town");
  CHECK(city.get<DistrictSection>().districts.service_policies[DistrictId{3}] == 8);
}

TEST_CASE("Policies, budgets, taxes, loans and tiles merge per key") {
  const auto work = [](size_t which) {
    return [=](Editor& e) {
      e.edit<DistrictSection>().districts.service_policies.at(harbour) |= 1U << which;
      auto& economy = e.edit<EconomySection>();
      economy.budgets.day.at(which) = 70;
      economy.taxes.percent.at(TaxRates::residential_low + 5 * which) = 12;
      economy.loans.taken.at(which) = economy.loans.left.at(which) = static_cast<i32>(100 * (which + 1));
      e.edit<AreaSection>().unlock(13 + which);
    };
  };
  const Fork fork(work(0), work(1));
  CHECK(fork.edits().size() == 9);
  CHECK(std::ranges::count(fork.edits(), "Bought 2 tiles") == 1);
}

TEST_CASE("Cash is ours, less what their edits cost; income and a shared loan count once") {
  const City start = played(town(), [](Editor& e) {
    *e.edit<EconomySection>().cash = 1'000'000;
    *e.edit<EconomySection>().shown_cash_change = 50'000;
  });
  const auto session = [](i64 spent, const Play& work) {
    return [=](Editor& e) {
      auto& economy = e.edit<EconomySection>();
      *e.city().edit_clock().frame += 2 * 4096;
      economy.loans.taken.at(size_t{0}) = economy.loans.left.at(size_t{0}) = 200'000;
      *economy.cash += 2 * 50'000 + 200'000 - spent;
      work(e);
    };
  };
  const Fork fork(session(10'000,
                          [](Editor& e) {
                            road(e, {{0, 0}, {-100, 0}});
                          }),
                  session(30'000,
                          [](Editor& e) {
                            road(e, {{384, 0}, {584, 0}});
                          }),
                  start);
  CHECK(*fork.city().get<EconomySection>().cash == 1'000'000 + 100'000 + 200'000 - 10'000 - 30'000);
}

TEST_CASE("Their removal releases everything of ours that pointed at it") {
  const Fork fork(
      [](Editor& e) {
        const auto van = e.create<VehicleId>();
        const auto coach = e.create<VehicleId>();
        e.edit<VehicleSection>().vehicles.source.at(van) = school;
        e.edit<VehicleSection>().vehicles.line.at(coach) = bus;
        Offers& offers = e.edit<OfferSection>().offers;
        offers.object.at(offers.append()) = InstanceId::of(school);
      },
      [](Editor& e) {
        bulldoze(e, school), remove_line(e, bus), bulldoze(e, segment_at(e.city(), {48, 0}));
      });
  const City city = fork.city();
  CHECK(city.get<VehicleSection>().vehicles.size() == 0);
  CHECK(city.get<OfferSection>().offers.size() == 0);
  CHECK(city.get<PathSection>().units.size() == 0);
  CHECK(Names(city).all().size() == Names(town()).all().size() - 1);
}

TEST_CASE("A vehicle choice is carried only if it needs no new shared string") {
  const auto with_choices = [](const std::string& for_line, bool school_too) {
    return make_town({}, [=](Editor& e) {
      auto& lines = e.edit<TransitSection>().vehicle_choices;
      if (!for_line.empty()) {
        lines.owner.at(lines.append()) = bus;
        lines.new_name.set(0, for_line);
      }
      auto& buildings = e.edit<BuildingSection>().vehicle_choices;
      buildings.owner.at(buildings.append()) = house;
      buildings.new_name.set(0, "Van");
      if (!school_too) return;
      buildings.owner.at(buildings.append()) = school;
      buildings.known_name.at(size_t{1}) = 9;
    });
  };
  const City base = with_choices("", false);
  const City theirs = with_choices("Double Decker", true);
  REQUIRE(Survey(theirs).vehicle_choice(InstanceId::of(school)) == "Van");
  const MergeResult result = merge_cities(base, base, theirs);
  CHECK(Survey(*result.city).vehicle_choice(InstanceId::of(school)) == "Van");
  CHECK(Survey(*result.city).vehicle_choice(InstanceId::of(bus)).empty());
  CHECK_THAT(notes_of(result), Contains("\"Double Decker\" of a transit line was reset"));
  // Each manager's closing tag is its number in the table, so equal tags mean an undisturbed table.
  for (size_t i = 0; i < base.spans().size(); ++i)
    CHECK(same_bytes(result.city->spans()[i].body.last(2), base.spans()[i].body.last(2)));
}
