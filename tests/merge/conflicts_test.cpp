// One scenario for each kind of conflict, and for what only looks like one.

#include <catch2/catch.hpp>

#include "sample/generate.hpp"
#include "sample/time.hpp"
#include "sections/economy.hpp"
#include "sections/transit.hpp"
#include "support/merging.hpp"

using namespace cityvc;
using namespace cityvc::test;

namespace {

const BuildingId school{2};

void fan(Editor& editor, Vec2 centre, std::initializer_list<float> degrees) {
  for (const float angle : degrees)
    road(editor, {centre, centre + Vec2{std::cos(angle * pi / 180), std::sin(angle * pi / 180)} * 100});
}

}  // namespace

TEST_CASE("Roads that cross on one level are one conflict, and the rest of both sides stays") {
  const auto zigzag = [](float phase) {
    return [=](Editor& e) {
      std::vector<Vec2> points;
      for (int i = 0; i <= 20; ++i)
        points.push_back({1000 + 30 * static_cast<float>(i), i % 2 == 0 ? phase : -phase});
      road(e, points);
      plant(e, "Conifer", {phase * 100, 3000});
    };
  };
  const Fork fork(zigzag(12), zigzag(-12));
  REQUIRE(fork.conflicts() == Told{"overlap: Our work (a stretch of Basic Road) and theirs (a stretch of "
                                   "Basic Road) overlap on the same level"});
  CHECK_FALSE(fork.merge().city);
  CHECK(fork.merge().conflicts[0].area.contains({1300, 0}));
  CHECK(fork.edits(Side::base) == Told{"Planted 2 trees (Conifer)"});
  CHECK(node_at(fork.city(Side::ours), {1000, 12}));
  CHECK(node_at(fork.city(Side::theirs), {1000, -12}));
  CHECK_THROWS(node_at(fork.city(Side::theirs), {1000, 12}));
}

TEST_CASE("A bridge over a road, a pipe under it and a lot beside it are no conflict") {
  const Fork fork(
      [](Editor& e) {
        road(e, {{1000, -100}, {1000, 100}});
      },
      [](Editor& e) {
        add_segment(e, add_node(e, Vec2{900, 0}, "Basic Road Elevated", 9),
                    add_node(e, Vec2{1100, 0}, "Basic Road Elevated", 9), "Basic Road Elevated");
        road(e, {{900, 50}, {1100, 50}}, "Water Pipe");
        place_building(e, "Fire House", {{1024, -60}});
      });
  CHECK(fork.conflicts().empty());
}

TEST_CASE("Overlap follows a road's curve, not the line between its ends") {
  const Play bow = [](Editor& e) {
    add_segment(e, add_node(e, Vec2{1000, 0}, "Basic Road"), add_node(e, Vec2{1200, 200}, "Basic Road"),
                "Basic Road", {1, 0, 0}, {0, 0, -1});
  };
  CHECK(Fork(bow, [](Editor& e) { place_building(e, "Fire House", {{1100, 100}}); }).conflicts().empty());
  CHECK(Fork(bow, [](Editor& e) { place_building(e, "Fire House", {{1145, 55}}); }).conflicts().size() == 1);
}

TEST_CASE("A station that loses a conflict goes whole") {
  const Fork fork(
      [](Editor& e) {
        place_station(e, {1000, 0});
      },
      [](Editor& e) {
        place_building(e, "Fire House", {{1050, -8}});
      });
  CHECK(fork.edits(Side::theirs) == Told{"Placed Fire House"});
  CHECK(fork.city(Side::theirs).get<NetSection>().nodes.size() == town().get<NetSection>().nodes.size());
}

TEST_CASE("Both edited one thing differently") {
  const auto conflicts = [](const auto& work, auto ours, auto theirs) {
    return Fork([&](Editor& e) { work(e, ours); }, [&](Editor& e) { work(e, theirs); }).conflicts();
  };
  CHECK(conflicts(
            [](Editor& e, const char* to) {
              upgrade(e, segment_at(e.city(), {144, 0}), to);
            },
            "Medium Road", "Gravel Road") == Told{"both_edited: Both changed Main Street, differently"});
  CHECK(conflicts([](Editor& e, const char* to) { rename(e, InstanceId::of(DistrictId{1}), to); }, "Docks",
                  "Port") == Told{"both_edited: Both changed Harbour, differently"});
  CHECK(conflicts(
            [](Editor& e, float x) {
              move_building(e, school, {x, 48}, 0);
            },
            144.0F, 240.0F) == Told{"both_edited: Both changed the Elementary School, differently"});
  CHECK(conflicts(
            [](Editor& e, float by) {
              terraform(e, {2000, 0}, 80, by);
            },
            5.0F, -5.0F) == Told{"both_edited: Both changed the land, differently"});
  CHECK(conflicts(
            [](Editor& e, Zone zone) {
              paint_zone(e, {{0, 200}, {384, 240}}, zone);
            },
            Zone::office, Zone::industrial) == Told{"both_edited: Both changed the zoning, differently"});
  CHECK(conflicts(
            [](Editor& e, u8 rate) {
              std::ranges::fill(e.edit<EconomySection>().taxes.percent.all().first(5), rate);
            },
            u8{3}, u8{20}) == Told{"both_edited: Both changed a tax, differently"});
  CHECK(conflicts([](Editor& e, u16 budget) { e.edit<TransitSection>().lines.budget.at(LineId{1}) = budget; },
                  u16{50}, u16{150}) == Told{"both_edited: Both changed Bus Line 1, differently"});
}

TEST_CASE("One edited what the other removed") {
  const Fork fork([](Editor& e) { bulldoze(e, school); },
                  [](Editor& e) { rename(e, InstanceId::of(school), "Old School"); });
  CHECK(fork.conflicts() == Told{"edited_and_removed: We removed the Elementary School, which they changed"});
  CHECK(fork.edits(Side::theirs) == Told{"Named a building \"Old School\""});
  CHECK(fork.edits(Side::ours) == Told{"Removed Elementary School"});
  CHECK(fork.edits(Side::base).empty());
}

TEST_CASE("One built on what the other removed") {
  const Play removed = [](Editor& e) {
    bulldoze(e, segment_at(e.city(), {0, 150})), bulldoze(e, segment_at(e.city(), {48, 192}));
  };
  const Fork fork([](Editor& e) { road(e, {{0, 192}, {-100, 192}}); }, removed);
  CHECK(
      fork.conflicts() ==
      Told{"built_on_removed: They removed a stretch of Basic Road, where we built a stretch of Basic Road"});
  CHECK(fork.edits(Side::ours) == told(fork.base, fork.ours));
  CHECK(fork.edits(Side::theirs) == told(fork.base, fork.theirs));
  CHECK(Fork(
            [](Editor& e) {
              place_building(e, "Fire House", {{48, 216}});
            },
            removed)
            .conflicts() ==
        Told{"built_on_removed: They removed a stretch of Basic Road, where we built the Fire House"});
}

TEST_CASE("What was built where a road had been goes when that road is kept") {
  const Fork fork(
      [](Editor& e) {
        upgrade(e, segment_at(e.city(), {144, 192}), "Gravel Road");
      },
      [](Editor& e) {
        bulldoze(e, segment_at(e.city(), {144, 192})), place_building(e, "Fire House", {{144, 192}});
      });
  CHECK(fork.edits(Side::ours) == told(fork.base, fork.ours));
}

TEST_CASE("The ground moved under the other's new work") {
  const Play built = [](Editor& e) { place_building(e, "Fire House", {{2000, 0}}); };
  CHECK(Fork(built, [](Editor& e) {
          terraform(e, {2000, 0}, 80, 15);
        }).conflicts() == Told{"ground_moved: They moved the land, where we built the Fire House"});
  CHECK(Fork(built, [](Editor& e) { terraform(e, {2000, 0}, 80, 1); }).conflicts().empty());
}

TEST_CASE("A line whose road the other side removed is caught") {
  const Fork fork(
      [](Editor& e) {
        bus_round(e, {0, 0});
      },
      [](Editor& e) {
        bulldoze(e, segment_at(e.city(), {96, 48}));
      });
  CHECK(fork.conflicts() ==
        Told{"line_on_removed_road: They removed a stretch of Basic Road, which we routed Bus Line 2 along"});
  CHECK(fork.edits(Side::theirs) == told(fork.base, fork.theirs));
}

TEST_CASE("A ninth segment on a node is caught") {
  const City start = played(town(), [](Editor& e) { fan(e, {2000, 0}, {0, 40, 80, 120, 160}); });
  const Fork fork(
      [](Editor& e) {
        fan(e, {2000, 0}, {200, 240});
      },
      [](Editor& e) {
        fan(e, {2000, 0}, {280, 320});
      },
      start);
  CHECK(fork.conflicts() ==
        Told{"crowded_junction: Together, both sides' roads would give one junction more than eight"});
  CHECK(fork.edits(Side::theirs) == Told{"Built 0.2 km of Basic Road"});
}

TEST_CASE("Two sides that only let hours pass merge with no conflict") {
  const auto hours = [](u64 seed) {
    return [=](Editor& e) {
      Random random(seed);
      let_time_pass(e, random, 90);
    };
  };
  const Fork fork(hours(1), hours(2), generate_city(SampleSize::tiny, 5));
  CHECK(fork.edits().empty());
  CHECK(*fork.city().get<EconomySection>().cash == *fork.ours.get<EconomySection>().cash);
  CHECK(*fork.city().clock().frame == *fork.ours.clock().frame);
}
