#include <catch2/catch.hpp>

#include "check/check.hpp"
#include "city/lines.hpp"
#include "city/summary.hpp"
#include "diff/changes.hpp"
#include "sample/generate.hpp"
#include "sample/player.hpp"
#include "sample/routes.hpp"
#include "sample/sides.hpp"
#include "sample/time.hpp"
#include "sections/citizens.hpp"
#include "sections/economy.hpp"
#include "sections/vehicles.hpp"
#include "support/real_files.hpp"
#include "support/town.hpp"

namespace cityvc::test {
namespace {

/// Comparing with it shows the offending lines when a check fails.
const Told none;

const City& tiny() {
  static const City city = generate_city(SampleSize::tiny, 1);
  return city;
}

const City& small() {
  static const City city = generate_city(SampleSize::small, 1);
  return city;
}

/// Faults and warnings that the base did not have, nearness to a limit aside.
Told complaints(const City& city, const City* base = nullptr) {
  std::vector<Finding> found = check_city(city);
  if (base != nullptr) {
    const std::vector<Finding> old = check_city(*base);
    std::erase_if(found,
                  [&](const Finding& one) { return std::ranges::count(old, one.text, &Finding::text) > 0; });
  }
  Told texts;
  for (const Finding& finding : found) {
    if (finding.rule != "near-limit" && texts.size() < 10) texts.push_back(finding.text);
  }
  return texts;
}

std::string place_text(std::string_view what, Vec2 place) {
  return std::string(what) + " at " + std::to_string(place.x) + ", " + std::to_string(place.z);
}

/// What `check` does not look for: things that overlap, and buildings that cannot be driven to and from.
Told flaws(City city) {
  Editor editor(city);
  const Site site(editor);
  const Network& network = site.network;
  Told found;
  for (const SegmentId id : network.segments.ids()) {
    const Footprint footprint = network.footprint(id);
    const auto ends = network.ends(id);
    for (const SegmentId other : site.segments_in(footprint.bounds())) {
      const auto theirs = network.ends(other);
      if (other > id && std::ranges::find_first_of(ends, theirs) == ends.end() &&
          footprint.overlaps(network.footprint(other)))
        found.push_back(place_text("roads cross", footprint.bounds().centre()));
    }
  }
  Router router(network);
  NodeId hub;
  SlotSet checked;
  for (const BuildingId id : site.buildings.ids()) {
    if (site.info(id).placement == Placement::part) continue;
    const Footprint lot = lot_of(site.buildings, id);
    const Vec2 place = site.buildings.position[id].flat();
    for (const SegmentId road : site.segments_in(lot.bounds())) {
      if (lot.overlaps(network.footprint(road)))
        found.push_back(place_text("a building is on a road", place));
    }
    for (const BuildingId other : site.buildings_in(lot.bounds())) {
      if (other != id && lot.overlaps(lot_of(site.buildings, other)))
        found.push_back(place_text("buildings overlap", place));
    }
    const NodeId door = network.segments.start_node[site.street_of(id)];
    hub = hub ? hub : door;
    if (!door || (checked.insert(door.value) && (!router.route(door, hub) || !router.route(hub, door))))
      found.push_back(place_text("a building is cut off", place));
  }
  return found;
}

City after_days(const City& city, double days, u64 seed) {
  Random random(seed);
  return played(city, [&](Editor& editor) { let_time_pass(editor, random, days); });
}

void check_sides(const City& base) {
  const SampleSides sides = make_sides(base, 1);
  std::vector<Box> areas;
  std::vector<std::set<u32>> slots;
  for (const SampleSide* side : {&sides.ours, &sides.theirs}) {
    CHECK(complaints(side->city, &base) == none);
    const Changes changes(base, side->city);
    std::set<Subject> subjects;
    areas.emplace_back();
    slots.emplace_back();
    for (const Edit& edit : changes.edits) {
      if (edit.subject == Subject::tile || edit.subject == Subject::junction || edit.subject == Subject::name)
        continue;
      subjects.insert(edit.subject);
      areas.back().add(edit.area);
      if (edit.after.kind() == Kind::segment) slots.back().insert(edit.after.slot());
    }
    CHECK(subjects == std::set{Subject::network, Subject::building, Subject::zoning, Subject::tree,
                               Subject::line, Subject::district});
    CHECK(Box::around(side->place, 800).contains(areas.back().low));
    CHECK(Box::around(side->place, 800).contains(areas.back().high));
    CHECK(changes.grown.size() > 50);
  }
  CHECK(!areas[0].meets(areas[1]));
  CHECK(std::ranges::count_if(slots[0], [&](u32 slot) { return slots[1].contains(slot); }) > 0);
}

}  // namespace

TEST_CASE("a generated city passes our checks and works as a town") {
  for (const City& city :
       {tiny(), small(), generate_city(SampleSize::tiny, 2), generate_city(SampleSize::small, 3)}) {
    CHECK(complaints(city) == none);
    CHECK(flaws(city) == none);
    const Survey survey(city);
    std::set<std::string_view> prefabs;
    for (const BuildingId id : survey.roles().buildings.ids()) {
      prefabs.insert(survey.roles().buildings.prefab[id]);
      if (survey.roles().info(id).placement == Placement::zoned && !survey.grew(id))
        FAIL("a house is off its zoning");
    }
    for (const auto* prefab : {"Landfill Site", "Elementary School", "Fire House", "Police Station",
                               "Medical Clinic", "Cemetery", "Coal Power Plant", "Water Tower",
                               "Train Station", "Road Connection", "Electricity Pole", "MediumBridgePillar"})
      CHECK(prefabs.contains(prefab));
  }
}

TEST_CASE("a seed always gives the same city, and another seed another") {
  CHECK(same_bytes(generate_city(SampleSize::tiny, 1).file().view(), tiny().file().view()));
  CHECK(*generate_city(SampleSize::tiny, 2).game().city_id != *tiny().game().city_id);
}

TEST_CASE("generated vehicles have routes that can be driven") {
  const Network network(small());
  const Vehicles& vehicles = small().get<VehicleSection>().vehicles;
  REQUIRE(vehicles.size() > 500);
  size_t wrong_turns = 0;
  for (const VehicleId id : vehicles.ids()) {
    const std::vector<SegmentId> route = route_of(small().get<PathSection>().units, vehicles.path[id]);
    for (size_t i = 1; i < route.size(); ++i) {
      const auto joins = [&](NodeId node) {
        return std::ranges::count(network.segments_at(node), route[i]) > 0 &&
               network.leaves(route[i], node) &&
               network.leaves(route[i - 1], network.other_end(route[i - 1], node));
      };
      wrong_turns += std::ranges::any_of(network.ends(route[i - 1]), joins) ? 0 : 1;
    }
  }
  CHECK(wrong_turns == 0);
}

TEST_CASE("the large sample is near every limit, with room for two players") {
  const City city = generate_city(SampleSize::large, 1);
  for (const Kind kind : {Kind::node, Kind::segment, Kind::lane, Kind::zone_block, Kind::building, Kind::tree,
                          Kind::prop, Kind::citizen, Kind::citizen_unit, Kind::citizen_instance,
                          Kind::vehicle, Kind::parked_vehicle, Kind::path, Kind::line, Kind::district}) {
    INFO(kind_name(kind));
    const size_t percent = 100 * city.table_of(kind)->size() / city.table_of(kind)->capacity();
    CHECK(percent >= 85);
    CHECK(percent < 97);
  }
  size_t mod_bytes = 0;
  for (const ModData& data : city.mod_data()) mod_bytes += data.bytes ? data.bytes->size() : 0;
  CHECK(city.file().size() >= 30'000'000);
  CHECK(10 * mod_bytes <= city.file().size());
  CHECK(complaints(city) == none);
  check_sides(city);
}

TEST_CASE("time passing churns a city and edits nothing") {
  City city = tiny();
  for (u64 round = 0; round < 3; ++round) {
    const City later = after_days(city, 28, round);
    CHECK(told(tiny(), later) == none);
    CHECK(complaints(later) == none);
    CHECK(*later.clock().frame == *city.clock().frame + 4 * frames_per_week);
    const auto& economy = city.get<EconomySection>();
    CHECK(*later.get<EconomySection>().cash == *economy.cash + 4 * *economy.shown_cash_change);
    CHECK(later.get<EconomySection>().loans.left[size_t{1}] < economy.loans.left[size_t{1}]);
    for (const auto tag : {PathSection::tag, CitizenSection::tag, VehicleSection::tag, BuildingSection::tag})
      CHECK(!later.same_bytes_as(city, tag));
    city = later;
  }
  const Changes changes(tiny(), city);
  CHECK(changes.edits.empty());
  CHECK(changes.growth.appeared > 0);
  CHECK(changes.growth.vanished > 0);
  CHECK(changes.growth.levelled_up > 0);
  CHECK(flaws(city) == none);
}

TEST_CASE("a random player makes every kind of edit and breaks nothing") {
  std::set<Subject> subjects;
  for (u64 seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Told done;
    const City after = played(tiny(), [&](Editor& editor) {
      done = play_at_random(editor, random, Box::around({0, 100}, 450), 50, {.city_wide = true});
    });
    CAPTURE(seed, done);
    CHECK(done.size() == 50);
    CHECK(complaints(after) == none);
    CHECK(flaws(after) == none);
    const Changes changes(tiny(), after);
    for (const Edit& edit : changes.edits) subjects.insert(edit.subject);
    const City later = after_days(after, 20, seed);
    CHECK(told(after, later) == none);
    CHECK(complaints(later) == none);
  }
  for (u8 subject = 0; subject <= static_cast<u8>(Subject::tile); ++subject) {
    INFO(subject_name(static_cast<Subject>(subject)));
    CHECK(subjects.contains(static_cast<Subject>(subject)));
  }
}

TEST_CASE("the two players of a sample work apart, on the same free slots") {
  check_sides(small());
  const SampleSides sides = make_sides(small(), 2);
  CHECK(flaws(sides.ours.city) == none);
  CHECK(flaws(sides.theirs.city) == none);
  CHECK_THROWS_WITH(make_sides(City::blank("Sea", {}).saved(), 1), Catch::Contains("no two stretches"));
}

TEST_CASE("time, random play and the two players work on real maps") {
  for (const std::string& path : real_maps()) {
    INFO(path);
    const City map = load_city(path);
    CHECK(Changes(map, after_days(map, 30, 1)).edits.empty());
    check_sides(map);
    const Vec2 place = make_sides(map, 1).ours.place;
    for (u64 seed = 0; seed < 3; ++seed) {
      Random random(seed);
      Told done;
      const City after = played(map, [&](Editor& editor) {
        done = play_at_random(editor, random, Box::around(place, 400), 40, {.city_wide = true});
      });
      CAPTURE(seed, done);
      CHECK(done.size() == 40);
      CHECK(complaints(after, &map) == none);
      CHECK(told(after, after_days(after, 30, seed)) == none);
    }
  }
}

}  // namespace cityvc::test
