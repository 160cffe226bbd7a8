#include "sample/sides.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "edit/districts.hpp"
#include "edit/landscape.hpp"
#include "sample/facilities.hpp"
#include "sample/generate.hpp"
#include "sample/growth.hpp"
#include "sample/land.hpp"
#include "sample/moves.hpp"
#include "sample/routes.hpp"
#include "sample/streets.hpp"
#include "sample/time.hpp"
#include "sections/areas.hpp"

namespace cityvc {
namespace {

constexpr float square = 40;
/// The neighbourhood's streets span these squares: x runs away from the road that it joins.
constexpr int near_row = 3, far_row = 9, half_breadth = 4;

struct Plot {
  NodeId gate;
  Vec2 origin;
  Vec2 outward;

  /// Cross streets bow a little toward the road.
  Vec2 place(Vec2 point) const {
    return origin + (outward * (point.x - 0.03F * point.z * point.z) + left_of(outward) * point.z) * square;
  }
  Vec2 centre() const { return place({(near_row + far_row) / 2.0F, 0}); }
};

bool is_buildable(const Site& site, const Plot& plot) {
  // Districts and the utility grids end here.
  const Box playable = Box::around({}, 4800);
  for (int x = far_row + 1; x >= near_row - 1; --x) {
    for (int z = -half_breadth - 1; z <= half_breadth + 1; ++z) {
      const Vec2 point = plot.place(GridPoint{x, z}.as_vector());
      const float here = site.ground(point);
      const float rise = std::max(std::abs(here - site.ground(point + plot.outward * square)),
                                  std::abs(here - site.ground(point + left_of(plot.outward) * square)));
      if (!playable.contains(point) || rise > 6 || !site.is_dry(point) ||
          !site.is_bare(Box::around(point, 16)))
        return false;
    }
  }
  const Vec2 end = plot.place({near_row, 0});
  const Vec3 heading = at_height(plot.outward, 0);
  const Curve approach = Curve::between(site.network.nodes.position[plot.gate], heading,
                                        at_height(end, site.ground(end)), heading * -1);
  return site.is_dry(approach.at(0.3F).flat()) && site.fits(approach, {}, {plot.gate, {}});
}

/// Beside two-way streets if possible, and as near the middle of the map as may be.
std::array<Plot, 2> find_plots(City city) {
  constexpr float least_apart = 1100;
  Editor editor(city);
  const Site site(editor);
  const Network& network = site.network;
  std::vector<std::tuple<bool, float, SegmentId>> roads;
  for (const SegmentId id : network.segments.ids()) {
    const NetInfo info = network.info(id);
    const NodeId node = network.segments.end_node[id];
    if (info.type == NetType::road && info.level == NetLevel::ground &&
        network.segments_at(node).size() <= 2 && network.nodes.elevation[node] == 0 &&
        (network.nodes.flags[node] & NodeFlag::untouchable) == 0)
      roads.emplace_back(!info.backward, length(network.nodes.position[node].flat()), id);
  }
  std::ranges::sort(roads);
  std::vector<Plot> found;
  for (const auto& [one_way, metres, road] : roads) {
    const NodeId gate = network.segments.end_node[road];
    for (const float side : {1.0F, -1.0F}) {
      const Plot plot{gate, network.nodes.position[gate].flat(),
                      left_of(unit(network.segments.end_direction[road].flat())) * side};
      if (!is_buildable(site, plot)) continue;
      for (const Plot& other : found) {
        if (distance(other.centre(), plot.centre()) >= least_apart &&
            distance(other.origin, plot.origin) >= 900)
          return {other, plot};
      }
      found.push_back(plot);
    }
  }
  fail(ErrorCode::refused,
       "{}: it has no two stretches of free, level land beside a road for the sample's players to build on. "
       "Try another save or map",
       city.label());
}

struct Brief {
  std::string name;
  std::string street;
  Zone homes;
  Facility service;
  double days;
};

std::vector<SegmentId> lay_streets(Site& site, const Plot& plot, const Brief& brief) {
  StreetPlan plan(site, [&](Vec2 point) { return plot.place(point); });
  plan.bind({}, plot.gate);
  plan.draw({}, {near_row, 0}, {.name = brief.street, .stride = 0, .frontage = false});
  plan.draw({near_row, 0}, {far_row, 0}, {"Basic Road", Zone::commercial_low, brief.street});
  for (int x = near_row; x <= far_row; x += 2)
    plan.draw({x, -half_breadth}, {x, half_breadth}, {.zone = brief.homes, .stride = 2});
  for (const int z : {-half_breadth, half_breadth})
    plan.draw({near_row, z}, {far_row, z}, {.zone = brief.homes, .stride = 2});
  return plan.build();
}

void lay_pipes(Site& site, const Plot& plot) {
  const Network& network = site.network;
  StreetPlan plan(site, [&](Vec2 point) { return plot.place(point); });
  const Street pipe{.prefab = "Water Pipe", .stride = 4};
  plan.start_at({near_row + 1, 0}, pipe.prefab);
  plan.draw({near_row + 1, 0}, {far_row - 1, 0}, pipe);
  for (const int x : {near_row + 1, far_row - 1}) plan.draw({x, -half_breadth}, {x, half_breadth}, pipe);

  std::pair mains{450.0F, NodeId{}};
  for (const SegmentId id : site.segments_in(Box::around(plot.origin, mains.first))) {
    for (const NodeId node : network.ends(id)) {
      if (network.info(id).type == NetType::pipe)
        mains = std::min(mains, {distance(network.nodes.position[node].flat(), plot.origin), node});
    }
  }
  plan.build();
  if (!mains.second) return;
  const Vec2 start = network.nodes.position[mains.second].flat();
  StreetPlan feed(site, [&](Vec2 point) {
    return start + (plot.place({near_row + 1, 0}) - start) * point.x;
  });
  feed.bind({}, mains.second);
  feed.bind({1, 0}, plan.node({near_row + 1, 0}));
  feed.draw({}, {1, 0}, pipe);
  feed.build();
}

/// A dead end and a playground of the old town, where there are any near.
void tidy_up(Site& site, const Plot& plot) {
  const Box near = Box::around(plot.origin, 280);
  for (const BuildingId id : site.buildings_in(near)) {
    if (site.buildings.prefab[id] != "Regular Playground") continue;
    bulldoze(site.editor, id);
    break;
  }
  for (const SegmentId id : site.segments_in(near)) {
    const auto is_tip = [&](NodeId node) {
      return node != plot.gate && site.network.segments_at(node).size() == 1;
    };
    const auto ends = site.network.ends(id);
    if (site.is_street(id) && std::ranges::count(ends, plot.gate) == 0 && std::ranges::any_of(ends, is_tip) &&
        remove_street(site, id))
      break;
  }
  fell_trees(site.editor, Box::around(plot.centre(), 100), 60);
}

void build_neighbourhood(Editor& editor, const Plot& plot, const Brief& brief, Random& random) {
  Site site(editor);
  auto& tiles = editor.edit<AreaSection>();
  tiles.unlock(tiles.tiles().shape().cell_at(plot.centre()));
  tidy_up(site, plot);
  const std::vector<SegmentId> streets = lay_streets(site, plot, brief);
  lay_pipes(site, plot);
  place_facility(site, brief.service, plot.place({5, 2}), 100, random);
  place_facility(site, {"Water Tower", 2, 2, 3500}, plot.place({far_row, -2}), 100, random);
  place_facility(site, {"Wind Turbine", 2, 2, 6000}, plot.place({far_row, 3}), 100, random);
  for (int z = -16; z <= 16; ++z)
    plant(editor, tree_prefabs[1], plot.place({far_row + 1.2F, static_cast<float>(z) / 4}));

  Router router(site.network);
  const std::array stops{plot.place({near_row, -1}), plot.place({near_row, 3}), plot.place({7, half_breadth}),
                         plot.place({far_row, -1})};
  if (const std::vector<PlannedStop> round = plan_round(site, router, stops); !round.empty()) {
    const LineId line = add_line(editor, "Bus", round);
    colour_line(editor, line, random);
    rename(editor, InstanceId::of(line), brief.name + " Loop");
  }
  const auto district = add_area<DistrictId>(editor, random.next());
  for (int x = near_row; x <= far_row; ++x) {
    for (int z = -half_breadth; z <= half_breadth; ++z)
      paint_area(editor, district, Box::around(plot.place(GridPoint{x, z}.as_vector()), square));
  }
  rename(editor, InstanceId::of(district), brief.name);
  editor.finish();

  std::vector<ZoneBlockId> blocks;
  for (const SegmentId id : streets)
    std::ranges::copy_if(site.network.segments.blocks[id], std::back_inserter(blocks),
                         [](ZoneBlockId block) { return !!block; });
  Growables(site).grow(std::move(blocks), 90, 2, random);
}

}  // namespace

SampleSides make_sides(const City& base, u64 seed) {
  const std::array<Plot, 2> plots = find_plots(base);
  const std::array<Brief, 2> briefs{
      {{"Maple Grove", "Maple Drive", Zone::residential_low, local_facilities[0], 21},
       {"Juniper Rise", "Juniper Lane", Zone::residential_high, local_facilities[1], 16}}};
  const auto play = [&](size_t player) {
    City city = base;
    Editor editor(city, seed);
    Random random(2 * seed + player + 1);
    const Brief& brief = briefs.at(player);
    build_neighbourhood(editor, plots.at(player), brief, random);
    let_time_pass(editor, random, brief.days);
    update_load_list(city);
    return SampleSide{city.saved(), brief.name, plots.at(player).centre()};
  };
  std::array<std::optional<SampleSide>, 2> sides;
  run_parallel({[&] { sides[0] = play(0); }, [&] { sides[1] = play(1); }});
  return {std::move(sides[0]).value(), std::move(sides[1]).value()};
}

}  // namespace cityvc
