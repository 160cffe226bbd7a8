#include <catch2/catch.hpp>

#include "base/error.hpp"
#include "check/busy_town.hpp"
#include "support/real_files.hpp"

using namespace cityvc;
using namespace cityvc::test;

namespace {

constexpr Vec2 first_stop_place{336, 96};

std::string all_text(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings) text += finding.text + "\n";
  return text;
}

void expect_nothing(const City& city) { CHECK(all_text(check_city(city)).empty()); }

void expect_only(const City& city, std::string_view rule, std::optional<Vec2> place,
                 Severity severity = Severity::fault) {
  const std::vector<Finding> findings = check_city(city);
  INFO(all_text(findings));
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].rule == rule);
  CHECK(findings[0].severity == severity);
  CHECK(findings[0].position.has_value() == place.has_value());
  CHECK(distance(findings[0].position.value_or(Vec2{}), place.value_or(Vec2{})) < 1);
  CHECK(find_faults(city).size() == (severity == Severity::fault ? 1 : 0));
}

}  // namespace

TEST_CASE("sound cities have no findings") {
  expect_nothing(City::blank("Empty", {}));
  expect_nothing(town());
  expect_nothing(busy_town());
}

TEST_CASE("the real maps have no findings") {
  for (const std::string& path : real_maps()) expect_nothing(load_city(path));
}

TEST_CASE("a dangling id is found in every column that may not dangle") {
  size_t planted = 0;
  for (const SectionType& type : section_types()) {
    const std::vector<const Table*> tables = busy_town().get(type.tag).tables();
    for (size_t table = 0; table < tables.size(); ++table) {
      for (size_t index = 0; index < tables[table]->column_count(); ++index) {
        const ColumnBase& column = tables[table]->column(index);
        if (column.shape().refers_to == Kind::none || column.spec().dangles) continue;
        INFO(tables[table]->name() << "." << column.name());
        REQUIRE(tables[table]->size() > 0);
        City city = busy_town();
        const Row row = *tables[table]->rows();
        city.edit(type.tag).tables()[table]->column(index).set_number(row, column.shape().count - 1, 30000);
        std::vector<Finding> found = find_faults(city);
        std::erase_if(found, [](const Finding& finding) { return finding.rule != "dangling-reference"; });
        // A vehicle's line decides what its target is, so only this field is counted.
        REQUIRE(std::ranges::count(found, column.name(), &Finding::field) == 1);
        CHECK(found[0].object == InstanceId::of(tables[table]->kind(), tables[table]->slot_of(row)));
        CHECK(found[0].position.has_value() == (column.name() != "first_stop"));
        ++planted;
      }
    }
  }
  CHECK(planted >= 28);
}

TEST_CASE_METHOD(Scene, "references that no column describes are checked") {
  SECTION("a bus's stop") {
    vehicles.target_slot.at(bus) = 999;
    expect_only(city, "dangling-reference", bus_place);
  }
  SECTION("a walker's building") {
    walkers.target_slot.at(walker) = 999;
    expect_only(city, "dangling-reference", Vec2{});
  }
  SECTION("a water source is live only while it has a type") {
    WaterSources& sources = city.edit<WaterFlowSection>().sources;
    const size_t index = sources.append();
    buildings.water_source.at(school) = WaterSourceId::of(index + 1);
    expect_only(city, "dangling-reference", school_place);
    sources.type.at(index) = WaterSources::facility;
    expect_nothing(city);
  }
  SECTION("paint, once for each area") {
    PaintGrid<DistrictId>& grid = city.edit<DistrictSection>().district_paint();
    for (const size_t cell : {1000, 1001}) grid.area2.at(cell) = {77};
    expect_nothing(city);
    for (const size_t cell : {1000, 1001}) grid.strength2.at(cell) = 1;
    expect_only(city, "dangling-reference", grid.shape().centre_of(1000));
  }
}

TEST_CASE_METHOD(Scene, "nodes, segments and zone blocks must agree") {
  SECTION("a node forgets a segment") {
    const SegmentId forgotten = std::exchange(nodes.segments.at(crossing)[3], {});
    expect_only(city, "one-sided-reference", Network(city).curve(forgotten).at(0.5F).flat());
  }
  SECTION("a node lists a stranger") {
    nodes.segments.at(crossing)[4] = street;
    expect_only(city, "one-sided-reference", Vec2{96, 96});
  }
  SECTION("a node lists a segment twice") {
    nodes.segments.at(corner)[2] = street;
    expect_only(city, "one-sided-reference", Vec2{0, 0});
  }
  SECTION("a segment from a node to itself") {
    segments.end_node.at(street) = corner;
    expect_only(city, "one-sided-reference", Vec2{0, 0});
  }
  SECTION("a segment with one end") {
    segments.end_node.at(street) = {};
    expect_only(city, "dangling-reference", Vec2{0, 0});
  }
  SECTION("a ghost node") {
    add_node(editor, Vec2{500, 500}, "Basic Road");
    expect_only(city, "ghost-node", Vec2{500, 500});
  }
  SECTION("a crossing drawn as something else") {
    nodes.flags.at(crossing) ^=
        NodeFlag::junction | GENERATE(NodeFlag::end, NodeFlag::middle, NodeFlag::bend);
    expect_only(city, "node-shape", Vec2{96, 96});
  }
  const ZoneBlockId block = segments.blocks[next_street][0];
  SECTION("a block names another road") {
    blocks.segment.at(block) = street;
    expect_only(city, "one-sided-reference", blocks.position[block].flat());
  }
  SECTION("a block with no road") {
    segments.blocks.at(next_street)[0] = {};
    expect_only(city, "no-owner", blocks.position[block].flat());
  }
  SECTION("a block with two roads") {
    segments.blocks.at(stops[0].link)[0] = block;
    expect_only(city, "two-owners", blocks.position[block].flat());
  }
}

TEST_CASE_METHOD(Scene, "a chain that runs in a circle is found once") {
  SECTION("lanes") {
    lanes.next.at(last_lane(street)) = lanes.next[segments.first_lane[street]];
    expect_only(city, "chain-loop", Vec2{48, 0});
  }
  SECTION("citizen units") {
    units.next.at(buildings.citizen_units[house]) = buildings.citizen_units[house];
    expect_only(city, "chain-loop", house_place);
  }
  SECTION("a path that two follow") {
    paths.next.at(walkers.path[walker]) = paths.next.at(vehicles.path[bus]) = vehicles.path[bus];
    expect_only(city, "chain-loop", bus_place);
  }
  SECTION("trailers") {
    vehicles.trailer.at(bus_trailer) = GENERATE(bus, bus_trailer);
    expect_only(city, "chain-loop", bus_place);
  }
  SECTION("sub-buildings") {
    buildings.sub_building.at(buildings.sub_building[station]) = station;
    expect_only(city, "chain-loop", station_place);
  }
  SECTION("a building's nodes") {
    nodes.next_building_node.at(buildings.net_node[station]) = buildings.net_node[station];
    expect_only(city, "chain-loop", station_place);
  }
  SECTION("stops") {
    const NodeId lead_in = add_node(editor, Vec2{10, 10}, "Bus Line");
    nodes.lane.at(lead_in) = segments.first_lane[street];
    add_segment(editor, lead_in, stops[0].node, "Bus Line");
    lines.first_stop.at(bus_line) = lead_in;
    expect_only(city, "chain-loop", Vec2{10, 10});
  }
}

TEST_CASE_METHOD(Scene, "a chain has one owner") {
  SECTION("lanes with two") {
    lanes.next.at(last_lane(next_street)) = last_lane(street);
    expect_only(city, "two-owners", Vec2{144, 0});
  }
  SECTION("units with two") {
    buildings.citizen_units.at(school) = buildings.citizen_units[house];
    expect_only(city, "two-owners", school_place);
  }
  SECTION("nodes with two") {
    buildings.net_node.at(school) = buildings.net_node[station];
    expect_only(city, "two-owners", station_place);
  }
  SECTION("a sub-building with two") {
    buildings.sub_building.at(school) = buildings.sub_building[station];
    expect_only(city, "two-owners", station_place);
  }
  SECTION("stops with two") {
    lines.first_stop.at(editor.create<LineId>()) = stops[0].node;
    expect_only(city, "two-owners", first_stop_place);
  }
  SECTION("lanes with none") {
    segments.first_lane.at(street) = {};
    expect_only(city, "no-owner", {});
  }
  SECTION("a unit with none") {
    buildings.citizen_units.at(house) = {};
    expect_only(city, "no-owner", {});
  }
}

TEST_CASE_METHOD(Scene, "homes, lines and the build counter are checked") {
  SECTION("two homes") {
    const CitizenUnitId second = buildings.citizen_units[station];
    units.citizens.at(second)[2] = {1};
    expect_nothing(city);
    units.flags.at(second) = created_flag | CitizenUnitFlag::home;
    expect_only(city, "two-homes", station_place);
  }
  SECTION("a stop with no lane is a fault until the game has noticed") {
    nodes.lane.at(stops[0].node) = {};
    expect_only(city, "cut-off-stop", first_stop_place);
    nodes.problems.at(stops[0].node) = 1;
    expect_only(city, "cut-off-stop", first_stop_place, Severity::warning);
  }
  SECTION("an open line is a fault only if it claims to be complete") {
    remove_segment(editor, stops[1].link);
    expect_only(city, "open-line", first_stop_place);
    lines.flags.at(bus_line) &= ~LineFlag::complete;
    expect_nothing(city);
  }
  SECTION("a stamp at the counter") {
    buildings.build_index.at(house) = *city.clock().build_index;
    expect_only(city, "build-counter", {});
  }
}

TEST_CASE_METHOD(Scene, "what a player should know is a warning") {
  SECTION("a route over a bulldozed road") {
    bulldoze(editor, segment_at(city, {384, 144}));
    editor.finish();
    expect_only(city, "stale-route", first_stop_place, Severity::warning);
  }
  SECTION("a building far from any road") {
    place_building(editor, "Wind Turbine", {{-900, 0}, 0, 2, 2});
    place_building(editor, "123456.Statue_Data", {{-900, 100}, 0, 2, 2});
    add_pillar(editor, add_node(editor, Vec2{-900, 200}, "Power Line"), "Electricity Pole");
    expect_nothing(city);
    grow_house(editor, {-900, 300}, GENERATE("L1 2x2 Detached01", "123456.Villa_Data", "Elementary School"));
    expect_only(city, "no-road", Vec2{-900, 300}, Severity::warning);
  }
  SECTION("nine tenths of a limit") {
    while (lines.size() < 229) editor.create<LineId>();
    expect_nothing(city);
    editor.create<LineId>();
    expect_only(city, "near-limit", {}, Severity::warning);
  }
  SECTION("a vehicle with no line whose target is gone") {
    vehicles.target_slot.at(bus_trailer) = 999;
    expect_only(city, "lost-target", Vec2{}, Severity::warning);
  }
}

TEST_CASE_METHOD(Scene, "what the game itself leaves behind is no finding") {
  SECTION("a vehicle's path over a bulldozed road") { paths.segments.at(vehicles.path[bus])[0] = {999}; }
  SECTION("paths that share a tail") { paths.next.at(walkers.path[walker]) = vehicles.path[bus]; }
  SECTION("a leaked path") { walkers.path.at(walker) = {}; }
  SECTION("a segment with no lanes") { remove_lanes(editor, street); }
  SECTION("an intercity vehicle heading for a node") { vehicles.line.at(bus) = {}; }
  SECTION("a bus going home from a deleted line") {
    vehicles.line.at(bus) = {};
    vehicles.target_slot.at(bus) = 999;
    vehicles.flags.at(bus) |= VehicleFlag::going_back;
  }
  SECTION("a pet following its owner") {
    walkers.citizen.at(walker) = {};
    walkers.target_slot.at(walker) = 999;
  }
  SECTION("a tool's preview") {
    nodes.flags.at(add_node(editor, Vec2{}, "Basic Road")) |= NodeFlag::temporary;
  }
  SECTION("the stop of a preview line") {
    lines.flags.at(bus_line) |= LineFlag::temporary;
    nodes.lane.at(stops[0].node) = {};
  }
  SECTION("something half removed") {
    buildings.flags.at(school) |= deleted_flag;
    buildings.citizen_units.at(school) = {999};
  }
  SECTION("a flag left on a free lane") { lanes.flags.at(editor.create<LaneId>()) = LaneFlag::stop; }
  expect_nothing(city);
}

TEST_CASE_METHOD(Scene, "findings name things as a player knows them") {
  lanes.next.at(last_lane(street)) = {999};
  nodes.lane.at(stops[0].node) = {};
  buildings.citizen_units.at(school) = buildings.citizen_units[house];
  const std::string text = all_text(check_city(city));
  CHECK_THAT(text, Catch::Contains(
                       fmt::format("Lane 6 of Main Street (segment {}) refers to lane 999", street.value)));
  CHECK_THAT(text, Catch::Contains(fmt::format("Node {} of Bus Line 1 (transit line 1) is a stop on no road",
                                               stops[0].node.value)));
  CHECK_THAT(text,
             Catch::Contains("Elementary School (building 2) shares citizen units with L1 2x2 Detached01"));
}

TEST_CASE("scrambled references and floats are survived, with the same findings every time") {
  for (u64 seed = 0; seed < 40; ++seed) {
    Random random(seed);
    City city = busy_town();
    for (const Kind kind :
         {Kind::node, Kind::segment, Kind::lane, Kind::zone_block, Kind::building, Kind::line, Kind::vehicle,
          Kind::path, Kind::citizen_unit, Kind::citizen_instance}) {
      Table& table = city.edit_table_of(kind);
      for (size_t index = 1; index < table.column_count(); ++index) {
        const Shape shape = table.column(index).shape();
        if (shape.refers_to == Kind::none && shape.scalar != Scalar::real) continue;
        for (const Row row : table.rows()) {
          const u64 value = random.one_in(4) ? ~u64{0} : random.below(12);
          if (random.one_in(3)) table.column(index).set_number(row, random.below(shape.count), value);
        }
      }
    }
    const std::vector<Finding> faults = find_faults(city);
    REQUIRE_FALSE(faults.empty());
    CHECK(all_text(check_city(city)).starts_with(all_text(faults)));
    CHECK(new_faults(faults, std::array{&std::as_const(city)}).empty());
  }
}
