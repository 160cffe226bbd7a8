#include <catch2/catch.hpp>

#include "check/busy_town.hpp"
#include "city/building_roles.hpp"
#include "edit/residents.hpp"

using namespace cityvc;
using namespace cityvc::test;

namespace {

void edit_a_road(Editor& editor, Random& random) {
  const Network& network = editor.network();
  std::vector<SegmentId> roads;
  for (const SegmentId id : network.segments.ids()) {
    if (network.info(id).type == NetType::road) roads.push_back(id);
  }
  const SegmentId segment = random.pick(roads);
  const NodeId node = network.segments.start_node[segment];
  const Vec3 nearby = network.nodes.position[node] + Vec3{random.between(10, 60), 0, random.between(10, 60)};
  switch (random.below(6)) {
    case 0: split(editor, segment, 0.5F); break;
    case 1: upgrade(editor, segment, random.one_in(2) ? "Medium Road" : "Highway"); break;
    case 2: move_node(editor, node, nearby); break;
    case 3: build_road(editor, node, std::array{nearby.flat()}, "Basic Road"); break;
    case 4:
      if (!network.nodes.building[node])
        add_unit(editor, add_pillar(editor, node, "Dam"), CitizenUnitFlag::work);
      [[fallthrough]];
    default: bulldoze(editor, segment);
  }
}

void bulldoze_a_building(Editor& editor, Random& random) {
  const BuildingRoles roles(editor.city());
  std::vector<BuildingId> whole;
  for (const BuildingId id : roles.buildings.ids()) {
    if ((roles.buildings.flags[id] & BuildingFlag::untouchable) == 0) whole.push_back(id);
  }
  if (!whole.empty()) bulldoze(editor, random.pick(whole));
}

}  // namespace

TEST_CASE("random edits leave no fault but stops whose road was bulldozed") {
  for (u64 seed = 0; seed < 40; ++seed) {
    Random random(seed);
    City city = busy_town();
    Editor editor(city, seed);
    for (int step = 0; step < 25; ++step) {
      if (random.one_in(8)) {
        bulldoze_a_building(editor, random);
      } else {
        edit_a_road(editor, random);
      }
    }
    if (random.one_in(3)) remove_line(editor, bus_line);
    editor.finish();
    std::string faults;
    for (const Finding& fault : find_faults(city))
      faults += fault.rule == "cut-off-stop" ? "" : fault.text + "\n";
    INFO("seed " << seed << ": " << faults);
    CHECK(faults.empty());
  }
}
