#include "edit/buildings.hpp"

#include "city/building_roles.hpp"
#include "city/ground.hpp"
#include "edit/networks.hpp"
#include "edit/release.hpp"

namespace cityvc {
namespace {

Buildings& buildings_of(Editor& editor) { return static_cast<Buildings&>(editor.table(Kind::building)); }

void put_on_ground(Editor& editor, BuildingId id, Vec2 position, float angle) {
  Buildings& buildings = buildings_of(editor);
  buildings.position.at(id) =
      at_height(position, ground_height(editor.city().get<TerrainSection>().points, position));
  buildings.angle.at(id) = angle;
  editor.pending.unsettled.push_back(InstanceId::of(id));
}

void remove_own_networks(Editor& editor, NodeId first) {
  const Network& network = editor.network();
  const std::vector<NodeId> own = network.node_chain(first);
  for (const NodeId node : own) {
    for (const SegmentId segment : NodeSegments(network.nodes.segments[node])) {
      if (segment && (network.segments.flags[segment] & SegmentFlag::untouchable) != 0)
        remove_segment(editor, segment);
    }
  }
  // A node that the player's own road or track still uses stays, and is theirs from now on.
  for (const NodeId node : own) {
    editor.net().nodes.flags.at(node) &= ~NodeFlag::untouchable;
    editor.net().nodes.next_building_node.at(node) = {};
    if (network.segments_at(node).empty()) remove_node(editor, node);
  }
}

}  // namespace

BuildingId place_building(Editor& editor, std::string_view prefab, const Lot& lot) {
  const auto id = editor.create<BuildingId>();
  Buildings& buildings = buildings_of(editor);
  buildings.prefab.set(id, prefab);
  buildings.flags.at(id) |= BuildingFlag::completed | BuildingFlag::active;
  buildings.build_index.at(id) = editor.stamp();
  buildings.width.at(id) = lot.width;
  buildings.length.at(id) = lot.length;
  buildings.construct_state.at(id) = 255;
  buildings.production_rate.at(id) = 100;
  put_on_ground(editor, id, lot.position, lot.angle);
  return id;
}

void add_sub_building(Editor& editor, BuildingId main, BuildingId part) {
  Buildings& buildings = buildings_of(editor);
  buildings.sub_building.at(follow_chain(buildings, buildings.sub_building, main).back()) = part;
  buildings.flags.at(part) |= BuildingFlag::untouchable;
}

void add_own_segment(Editor& editor, BuildingId owner, SegmentId segment) {
  NetSection& net = editor.net();
  net.segments.flags.at(segment) |= SegmentFlag::untouchable;
  for (const NodeId node : editor.network().ends(segment)) {
    if ((net.nodes.flags[node] & NodeFlag::untouchable) != 0) continue;
    net.nodes.flags.at(node) |= NodeFlag::untouchable;
    net.nodes.next_building_node.at(node) = std::exchange(buildings_of(editor).net_node.at(owner), node);
  }
}

BuildingId add_pillar(Editor& editor, NodeId node, std::string_view prefab) {
  const BuildingId pillar =
      place_building(editor, prefab, {editor.net().nodes.position[node].flat(), 0, 1, 1});
  buildings_of(editor).flags.at(pillar) =
      created_flag | BuildingFlag::untouchable | BuildingFlag::fixed_height;
  editor.net().nodes.building.at(node) = pillar;
  return pillar;
}

void move_building(Editor& editor, BuildingId building, Vec2 position, float angle) {
  editor.pending.vacated.push_back(lot_of(buildings_of(editor), building));
  put_on_ground(editor, building, position, angle);
}

void remove_building(Editor& editor, BuildingId building) {
  const Buildings& buildings = buildings_of(editor);
  if (!buildings.contains(building)) return;
  editor.pending.vacated.push_back(lot_of(buildings, building));
  release_units(editor, buildings.citizen_units[building]);
  release_water_source(editor, buildings.water_source[building]);
  editor.destroy(building);
}

void bulldoze(Editor& editor, BuildingId building) {
  const Buildings& buildings = buildings_of(editor);
  for (const BuildingId part : follow_chain(buildings, buildings.sub_building, building)) {
    if (buildings.net_node[part]) remove_own_networks(editor, buildings.net_node[part]);
    remove_building(editor, part);
  }
}

}  // namespace cityvc
