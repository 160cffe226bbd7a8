#include <catch2/catch.hpp>

#include "check/busy_town.hpp"

using namespace cityvc;
using namespace cityvc::test;

namespace {

City with_ghosts(const std::vector<Vec2>& places, u64 slot_seed) {
  City city = town();
  Editor editor(city, slot_seed);
  for (const Vec2 place : places) add_node(editor, place, "Basic Road");
  return city;
}

std::vector<Finding> fresh(const City& result, const std::vector<const City*>& parents) {
  return new_faults(find_faults(result), parents);
}

constexpr Vec2 here{500, 500};
constexpr Vec2 there{900, 900};

}  // namespace

TEST_CASE("a parent's fault is not new when its object is renumbered or moved") {
  const City parent = with_ghosts({here}, 1);
  CHECK(fresh(with_ghosts({here}, 2), {&town(), &parent}).empty());
  CHECK(fresh(with_ghosts({there}, 1), {&town(), &parent}).empty());
  CHECK(fresh(with_ghosts({there}, 2), {&town(), &parent}).size() == 1);
}

TEST_CASE("each parent's faults are excused, and each only once") {
  const City ours = with_ghosts({here}, 1);
  const City theirs = with_ghosts({there}, 2);
  CHECK(fresh(with_ghosts({here, there}, 3), {&ours, &theirs}).empty());
  CHECK(fresh(with_ghosts({here, here}, 3), {&ours, &ours, &ours}).size() == 1);
  const std::vector<Finding> found = fresh(with_ghosts({there, here}, 1), {&ours});
  REQUIRE(found.size() == 1);
  CHECK(found[0].position == there);
}

TEST_CASE("a fault in another field of the same object is new") {
  Scene parent;
  parent.buildings.net_node.at(parent.school) = {999};
  Scene result;
  result.buildings.sub_building.at(result.school) = {999};
  CHECK(fresh(result.city, {&parent.city}).size() == 1);
}

TEST_CASE("faults with no place are compared by slot") {
  Scene parent;
  parent.segments.first_lane.at(parent.street) = {};
  Scene result;
  result.segments.first_lane.at(result.street) = {};
  CHECK(fresh(result.city, {&parent.city}).empty());
  result.segments.first_lane.at(result.next_street) = {};
  CHECK(fresh(result.city, {&parent.city}).size() == 1);
}

TEST_CASE("a stop that the game already showed as cut off is not new") {
  Scene parent;
  parent.nodes.lane.at(parent.stops[0].node) = {};
  parent.nodes.problems.at(parent.stops[0].node) = 1;
  Scene result;
  result.nodes.lane.at(result.stops[0].node) = {};
  CHECK(fresh(result.city, {&busy_town()}).size() == 1);
  CHECK(fresh(result.city, {&parent.city}).empty());
}
