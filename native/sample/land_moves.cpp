// The random player's work on buildings, zoning, the ground, scenery and districts.

#include "city/ground.hpp"
#include "city/paint.hpp"
#include "edit/districts.hpp"
#include "edit/landscape.hpp"
#include "edit/names.hpp"
#include "edit/utilities.hpp"
#include "edit/zoning.hpp"
#include "sample/facilities.hpp"
#include "sample/land.hpp"
#include "sample/moves.hpp"
#include "sample/place_names.hpp"
#include "sections/props.hpp"
#include "sections/resources.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

constexpr float search_reach = 100;

Vec2 position_of(const Turn& turn, BuildingId id) { return turn.site.buildings.position[id].flat(); }

BuildingId pick_building(const Turn& turn, Placement placement) {
  return turn.pick(turn.site.buildings_in(turn.area), [&](BuildingId id) {
    return turn.site.info(id).placement == placement && turn.area.contains(position_of(turn, id)) &&
           (turn.site.buildings.flags[id] & BuildingFlag::untouchable) == 0;
  });
}

std::string place_service(const Turn& turn) {
  const Facility& facility = turn.random.pick(local_facilities);
  const BuildingId id = place_facility(turn.site, facility, turn.spot, search_reach, turn.random);
  return id ? done_at("placed " + std::string(facility.prefab), position_of(turn, id)) : "";
}

std::string build_station(const Turn& turn) {
  const BuildingId id = place_station(turn.site, turn.spot, search_reach, turn.random).building;
  return id ? done_at("placed a station", position_of(turn, id)) : "";
}

std::string move_service(const Turn& turn) {
  Site& site = turn.site;
  Buildings& buildings = site.buildings;
  const BuildingId id = pick_building(turn, Placement::placed);
  if (!id || buildings.net_node[id] || buildings.sub_building[id] || buildings.water_source[id]) return {};
  const std::optional<Lot> lot =
      site.find_lot(buildings.width[id], buildings.length[id], turn.spot, search_reach);
  if (!lot) return {};
  site.evict(*lot);
  move_building(site.editor, id, lot->position, lot->angle);
  site.note(id);
  buildings.access_segment.at(id) = {};
  conduct_power(site.editor, lot->position);
  site.spend(2000);
  return done_at("moved " + std::string(buildings.prefab[id]), lot->position);
}

std::string bulldoze_service(const Turn& turn) {
  const BuildingId id = pick_building(turn, Placement::placed);
  if (!id) return {};
  std::string what =
      done_at("bulldozed " + std::string(turn.site.buildings.prefab[id]), position_of(turn, id));
  bulldoze(turn.site.editor, id);
  return what;
}

std::string switch_service(const Turn& turn) {
  const BuildingId id = pick_building(turn, Placement::placed);
  if (!id) return {};
  u8& rate = turn.site.buildings.production_rate.at(id);
  rate = rate == 0 ? 100 : 0;
  return done_at(rate == 0 ? "switched a building off" : "switched a building on", position_of(turn, id));
}

std::string start_emptying(const Turn& turn) {
  Buildings& buildings = turn.site.buildings;
  const BuildingId id = turn.pick(turn.site.buildings_in(turn.area), [&](BuildingId one) {
    return (buildings.prefab[one] == "Cemetery" || buildings.prefab[one] == "Landfill Site") &&
           (buildings.flags[one] & BuildingFlag::downgrading) == 0;
  });
  if (!id) return {};
  buildings.flags.at(id) |= BuildingFlag::downgrading;
  return done_at("began emptying a building", position_of(turn, id));
}

std::string mark_building(const Turn& turn) {
  const bool zoned = turn.random.one_in(2);
  const BuildingId id = pick_building(turn, zoned ? Placement::zoned : Placement::placed);
  if (!id) return {};
  if (zoned && turn.random.one_in(2)) {
    turn.site.buildings.flags.at(id) ^= BuildingFlag::historical;
    return done_at("switched a building's historical mark", position_of(turn, id));
  }
  rename(turn.site.editor, InstanceId::of(id), name_stem(turn.random.below(1000)) + " House");
  return done_at("renamed a building", position_of(turn, id));
}

std::string rezone(const Turn& turn) {
  Site& site = turn.site;
  const Zone zone = turn.random.one_in(5) ? Zone::none : static_cast<Zone>(2 + turn.random.below(6));
  const Box box = Box::around(turn.spot, turn.random.between(20, 60));
  if (paint_zone(site.editor, box, zone) == 0) return {};
  for (const BuildingId id : site.buildings_in(box)) {
    if (site.gives_way(id)) bulldoze(site.editor, id);
  }
  return done_at("zoned as " + std::string(zone_name(zone)), turn.spot);
}

std::string shape_ground(const Turn& turn) {
  const float radius = turn.random.between(24, 60);
  if (!turn.site.is_bare(Box::around(turn.spot, radius + 16)) || !turn.site.is_dry(turn.spot)) return {};
  terraform(turn.site.editor, turn.spot, radius, turn.random.one_in(3) ? -3 : 8);
  turn.site.spend(500);
  return done_at("terraformed", turn.spot);
}

std::string paint_resource(const Turn& turn) {
  ResourceCells& cells = turn.site.editor.edit<ResourceSection>().cells;
  const bool ore = turn.random.one_in(2);
  for_each_cell_in(ResourceCells::shape, Box::around(turn.spot, 50),
                   [&](size_t cell) { (ore ? cells.ore : cells.oil).at(cell) = 255; });
  return done_at(ore ? "painted ore" : "painted oil", turn.spot);
}

bool is_open_ground(const Site& site, Vec2 place) {
  return site.is_dry(place) && site.is_bare(Box::around(place, 2));
}

std::string plant_trees(const Turn& turn) {
  int planted = 0;
  for (int i = 0; i < 8 && turn.site.room_for(Kind::tree) > 0; ++i) {
    const Vec2 place = turn.spot + Vec2{turn.random.between(-30, 30), turn.random.between(-30, 30)};
    if (!is_open_ground(turn.site, place)) continue;
    plant(turn.site.editor, tree_prefabs.at(turn.random.below(4)), place);
    ++planted;
  }
  turn.site.spend(10 * planted);
  return planted > 0 ? done_at("planted trees", turn.spot) : "";
}

template <class Scenery>
size_t clear_away(Editor& editor, const Box& box, size_t most) {
  const auto& table = static_cast<const Scenery&>(editor.table(Scenery::Key::kind));
  size_t removed = 0;
  for (const auto id : table.ids()) {
    if (removed == most || !box.contains(scenery_position(table, id))) continue;
    editor.destroy(id);
    ++removed;
  }
  return removed;
}

std::string clear_trees(const Turn& turn) {
  return fell_trees(turn.site.editor, Box::around(turn.spot, 60), 10) > 0 ? done_at("felled trees", turn.spot)
                                                                          : "";
}

std::string change_props(const Turn& turn) {
  Editor& editor = turn.site.editor;
  if (turn.random.one_in(2))
    return clear_away<Props>(editor, Box::around(turn.spot, 80), 2) > 0 ? done_at("removed props", turn.spot)
                                                                        : "";
  if (!is_open_ground(turn.site, turn.spot) || turn.site.room_for(Kind::prop) == 0) return {};
  place_prop(editor, prop_prefabs.at(turn.random.below(4)), turn.spot, 1);
  turn.site.spend(20);
  return done_at("placed a prop", turn.spot);
}

template <class AreaId>
std::string change_area(const Turn& turn) {
  Editor& editor = turn.site.editor;
  const Paint<AreaId> paint(editor.edit<DistrictSection>());
  if (!paint.own_cell(paint_grid.cell_at(turn.spot))) return {};
  const std::string noun(kind_name(AreaId::kind));
  const AreaId here = paint.area_at(turn.spot);
  const Box brush = Box::around(turn.spot, turn.random.between(50, 110));
  switch (here ? turn.random.below(5) : 0) {
    case 0: {
      if (turn.site.room_for(AreaId::kind) == 0) return {};
      paint_area(editor, add_area<AreaId>(editor, turn.random.next()), brush);
      return done_at("created a " + noun, turn.spot);
    }
    case 1: remove_area(editor, here); return done_at("removed a " + noun, turn.spot);
    case 2:
      rename(editor, InstanceId::of(here), "New " + district_name(turn.random.below(1000)));
      return done_at("renamed a " + noun, turn.spot);
    default: paint_area(editor, here, brush.grown(60)); return done_at("painted a " + noun, turn.spot);
  }
}

}  // namespace

size_t fell_trees(Editor& editor, const Box& box, size_t most) {
  return clear_away<Trees>(editor, box, most);
}

std::span<const Move> land_moves() {
  static constexpr auto moves = std::to_array<Move>(
      {place_service, place_service, build_station, move_service, bulldoze_service, switch_service,
       start_emptying, mark_building, rezone, rezone, shape_ground, shape_ground, paint_resource, plant_trees,
       clear_trees, change_props, change_area<DistrictId>, change_area<DistrictId>, change_area<ParkId>});
  return moves;
}

}  // namespace cityvc
