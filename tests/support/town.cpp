#include "support/town.hpp"

#include "base/error.hpp"
#include "city/ground.hpp"
#include "diff/story.hpp"
#include "edit/residents.hpp"
#include "sections/citizens.hpp"
#include "sections/trees.hpp"

namespace cityvc::test {
namespace {

template <class Id, class Distance>
Id nearest(const City& city, Distance distance_of) {
  const Table& table = *city.table_of(Id::kind);
  std::pair best{10.0F, Id{}};
  for (const Row row : table.rows())
    best = std::min(best, {distance_of(Id::of(table.slot_of(row))), Id::of(table.slot_of(row))});
  return best.second;
}

template <class Id>
Id found(Id id, Vec2 point) {
  if (!id) fail(ErrorCode::not_found, "no {} at {}, {}", kind_name(Id::kind), point.x, point.z);
  return id;
}

NodeId find_node(const City& city, Vec2 point) {
  const Network network(city);
  return nearest<NodeId>(city, [&](NodeId id) {
    return network.info(id).type == NetType::transit_link
               ? 1e9F
               : distance(network.nodes.position[id].flat(), point);
  });
}

void build_town(Editor& editor) {
  std::ranges::fill(editor.edit<TerrainSection>().points.height.all(), 50 * 64);
  for (const float z : {0.0F, 96.0F, 192.0F}) {
    for (const SegmentId segment : road(editor, {{0, z}, {96, z}, {192, z}, {288, z}, {384, z}})) {
      if (z == 0) rename(editor, InstanceId::of(segment), "Main Street");
    }
  }
  for (const float x : {0.0F, 96.0F, 192.0F, 288.0F, 384.0F}) road(editor, {{x, 0}, {x, 96}, {x, 192}});
  paint_zone(editor, {{0, -40}, {384, 0}}, Zone::residential_low);
  grow_house(editor, {24, -24});
  place_building(editor, "Elementary School", {{48, 48}, 0, 4, 4});
  bus_round(editor, {288, 96});
  const auto harbour = add_area<DistrictId>(editor, 1);
  paint_area(editor, harbour, {{200, -100}, {400, 300}});
  rename(editor, InstanceId::of(harbour), "Harbour");
  for (int i = 0; i < 10; ++i) plant(editor, "Conifer", {static_cast<float>(20 * i), 400});
}

}  // namespace

City make_town(const SaveContext& context, const Play& before_saving) {
  City city = City::blank("Town", context);
  city.edit_game().city_id.assign("the town");
  return played(city, [&](Editor& editor) {
    build_town(editor);
    if (before_saving) before_saving(editor);
  });
}

const City& town() {
  static const City city = make_town({});
  return city;
}

City played(const City& city, const Play& play) {
  City copy = city;
  Editor editor(copy);
  play(editor);
  editor.finish();
  return copy.saved();
}

NodeId node_at(const City& city, Vec2 point) { return found(find_node(city, point), point); }

SegmentId segment_at(const City& city, Vec2 point) {
  const Network network(city);
  const auto distance_of = [&](SegmentId id) {
    const Curve curve = network.curve(id);
    return network.info(id).type == NetType::transit_link
               ? 1e9F
               : distance(curve.at(curve.nearest(point)).flat(), point);
  };
  return found(nearest<SegmentId>(city, distance_of), point);
}

BuildingId building_at(const City& city, Vec2 point) {
  const Buildings& buildings = city.get<BuildingSection>().buildings;
  return found(nearest<BuildingId>(
                   city, [&](BuildingId id) { return distance(buildings.position[id].flat(), point); }),
               point);
}

TreeId tree_at(const City& city, Vec2 point) {
  const Trees& trees = city.get<TreeSection>().trees;
  return found(nearest<TreeId>(city, [&](TreeId id) { return distance(scenery_position(trees, id), point); }),
               point);
}

std::vector<SegmentId> road(Editor& editor, std::vector<Vec2> points, std::string_view prefab) {
  const auto node_for = [&](Vec2 point) {
    const NodeId existing = find_node(editor.city(), point);
    return existing ? existing : add_node(editor, point, prefab);
  };
  std::vector<SegmentId> built;
  for (size_t i = 1; i < points.size(); ++i) {
    const NodeId from = node_for(points[i - 1]);
    built.push_back(add_segment(editor, from, node_for(points[i]), prefab));
  }
  return built;
}

BuildingId grow_house(Editor& editor, Vec2 point, std::string_view prefab) {
  const BuildingId house = place_building(editor, prefab, {point, 0, 2, 2});
  const CitizenUnitId home = add_unit(editor, house, CitizenUnitFlag::home);
  add_resident(editor, home, 100);
  add_resident(editor, home, 110);
  return house;
}

BuildingId place_station(Editor& editor, Vec2 point) {
  const BuildingId station = place_building(editor, "Train Station", {point, 0, 8, 2});
  add_sub_building(editor, station, place_building(editor, "Airport Apron", {point + Vec2{48, 0}, 0, 2, 2}));
  add_own_segment(editor, station,
                  road(editor, {point + Vec2{-64, 20}, point + Vec2{64, 20}}, "Train Station Track")[0]);
  add_unit(editor, station, CitizenUnitFlag::work);
  return station;
}

LineId bus_round(Editor& editor, Vec2 corner) {
  std::vector<SegmentId> sides;
  for (const Vec2 middle : {Vec2{48, 0}, Vec2{96, 48}, Vec2{48, 96}, Vec2{0, 48}})
    sides.push_back(segment_at(editor.city(), corner + middle));
  return add_line(editor, "Bus",
                  std::vector<PlannedStop>{{sides[0], {sides[0], sides[1], sides[2]}},
                                           {sides[2], {sides[2], sides[3], sides[0]}}});
}

City with_unknown_field(const City& city, std::string_view tag) {
  const ByteView body = std::ranges::find(city.spans(), tag, &SectionSpan::tag)->body;
  Package package = city.package();
  std::string data(as_text(package.city_data()->bytes.view()));
  data.insert(body.data() + body.size() - 2 - package.city_data()->bytes.view().data(), 1, '\0');
  package.replace(*package.city_data(), SharedBytes::copy_of(as_bytes(data)));
  return {package.to_bytes(), "newer.crp"};
}

Told told(const City& before, const City& after) {
  const Changes changes(before, after);
  Told texts;
  for (const Sentence& sentence : sentences_of(changes, select_edits(changes, {})))
    texts.push_back(sentence.text);
  std::ranges::sort(texts);
  return texts;
}

}  // namespace cityvc::test
