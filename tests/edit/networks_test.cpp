#include <catch2/catch.hpp>

#include "city/lines.hpp"
#include "sections/citizens.hpp"
#include "sections/offers.hpp"
#include "sections/vehicles.hpp"
#include "support/real_files.hpp"
#include "support/town.hpp"

using namespace cityvc;
using namespace cityvc::test;

TEST_CASE("The rule for a node's shape gives the game's flags on every node of the real maps") {
  for (const std::string& path : real_maps()) {
    const City city = load_city(path);
    const Network network(city);
    for (const NodeId node : network.nodes.ids()) {
      CAPTURE(path, node.value, network.nodes.prefab[node]);
      CHECK(network.shape_flags(node) == (network.nodes.flags[node] & Network::shape_bits));
    }
  }
}

TEST_CASE("Zone blocks are laid where the game laid them along Wheatland's straight roads") {
  for (const std::string& path : real_maps()) {
    const City original = load_city(path);
    City city = original;
    Editor editor(city);
    const Network network(original);
    const ZoneBlocks& games = original.get<ZoneSection>().blocks;
    for (const SegmentId id : network.segments.ids()) {
      const Vec2 chord = unit((network.curve(id).points[3] - network.curve(id).points[0]).flat());
      if (dot(chord, network.segments.start_direction[id].flat()) < 0.99999F) continue;
      relay_blocks(editor, id);
      const ZoneBlocks& ours = city.get<ZoneSection>().blocks;
      for (size_t i = 0; i < 4; ++i) {
        const ZoneBlockId theirs = network.segments.blocks[id].at(i);
        const ZoneBlockId laid = editor.net().segments.blocks[id].at(i);
        CAPTURE(id.value, i);
        REQUIRE(ours.flags[laid] == games.flags[theirs]);
        REQUIRE(distance(ours.position[laid].flat(), games.position[theirs].flat()) < 0.5F);
        REQUIRE(std::cos(ours.angle[laid] - games.angle[theirs]) > 0.999F);
      }
    }
  }
}

TEST_CASE("A split keeps the road's name, zoning and stops") {
  const City city = played(town(), [](Editor& editor) {
    split(editor, segment_at(editor.city(), {144, 0}), 0.5F);
    split(editor, segment_at(editor.city(), {336, 96}), 0.25F);
  });
  CHECK(find_name(city, InstanceId::of(segment_at(city, {170, 0}))) == "Main Street");
  CHECK(ZoneMap(city.get<ZoneSection>().blocks).zone_at({170, -20}) == Zone::residential_low);
  const Network network(city);
  const Stop stop = stops_of(network, city.get<TransitSection>().lines.first_stop[LineId{1}]).at(0);
  CHECK(LaneOwners(network)[network.nodes.lane[stop.node]].segment == segment_at(city, {350, 96}));
}

TEST_CASE("A ninth segment on a node is refused") {
  const auto star = [](Editor& editor) {
    for (float i = 0; i < 9; ++i)
      road(editor, {{1000, 1000}, {1000 + 80 * std::cos(i / 2), 1000 + 80 * std::sin(i / 2)}});
  };
  CHECK_THROWS_WITH(played(town(), star), Catch::Contains("ninth segment"));
}

TEST_CASE("Bulldozing a building releases all that pointed at it") {
  const BuildingId house = building_at(town(), {24, -24});
  const City busy = played(town(), [&](Editor& editor) {
    rename(editor, InstanceId::of(house), "Home");
    const auto truck = editor.create<VehicleId>();
    Vehicles& vehicles = editor.edit<VehicleSection>().vehicles;
    vehicles.set_target(truck, InstanceId::of(house));
    vehicles.path.at(truck) = add_path(editor, std::vector(20, segment_at(editor.city(), {48, 0})));
    Offers& offers = editor.edit<OfferSection>().offers;
    offers.object.at(offers.append()) = InstanceId::of(house);
  });
  const City city = played(busy, [&](Editor& editor) { bulldoze(editor, house); });
  CHECK(city.get<VehicleSection>().vehicles.size() == 0);
  CHECK(city.get<PathSection>().units.size() == town().get<PathSection>().units.size());
  CHECK(city.get<OfferSection>().offers.size() == 0);
  CHECK(city.get<CitizenSection>().units.size() == 0);
  CHECK(find_name(city, InstanceId::of(house)).empty());
}

TEST_CASE("A chain that loops is followed once round") {
  for (u32 length = 1; length < 12; ++length) {
    for (u32 back_to = 1; back_to <= length; ++back_to) {
      City city = town();
      Lanes& lanes = city.edit<NetSection>().lanes;
      for (u32 i = 1; i <= length; ++i) lanes.next.at(LaneId{i}) = LaneId{i == length ? back_to : i + 1};
      REQUIRE(follow_chain(lanes, lanes.next, LaneId{1}).size() == length);
    }
  }
}
