// The random player's work on roads, pipes, power lines and bus lines.

#include "city/lines.hpp"
#include "edit/networks.hpp"
#include "sample/moves.hpp"
#include "sample/place_names.hpp"
#include "sample/routes.hpp"
#include "sample/streets.hpp"

namespace cityvc {
namespace {

Vec2 middle_of(const Site& site, SegmentId id) { return site.network.curve(id).at(0.5F).flat(); }
Vec2 position_of(const Site& site, NodeId id) { return site.network.nodes.position[id].flat(); }

bool is_plain(const Site& site, NodeId node) {
  return (site.network.nodes.flags[node] &
          (NodeFlag::untouchable | NodeFlag::outside | NodeFlag::underground)) == 0 &&
         site.network.nodes.elevation[node] == 0;
}

/// A segment in the area that belongs to no building.
template <class Wanted>
SegmentId pick_segment(const Turn& turn, Wanted wanted) {
  const Site& site = turn.site;
  return turn.pick(site.segments_in(turn.area), [&](SegmentId id) {
    return (site.network.segments.flags[id] & SegmentFlag::untouchable) == 0 &&
           turn.area.contains(middle_of(site, id)) && wanted(id);
  });
}

SegmentId pick_street(const Turn& turn) {
  return pick_segment(turn, [&](SegmentId id) { return turn.site.is_street(id); });
}

/// Highways count, since a new map has little else.
SegmentId pick_road(const Turn& turn) {
  return pick_segment(turn, [&](SegmentId id) {
    const NetInfo info = turn.site.network.info(id);
    return info.type == NetType::road && info.level == NetLevel::ground;
  });
}

/// A way from a node, or from open ground, that bends by `curl`. The points between its ends are raised.
struct Stroke {
  NodeId node;
  Vec2 start;
  Vec2 step;
  int steps = 1;
  float curl = 0;
  float elevation = 0;
};

bool draw(const Turn& turn, const Stroke& stroke, const Street& street) {
  Site& site = turn.site;
  StreetPlan plan(site, [stroke](Vec2 point) {
    return stroke.start + stroke.step * point.x + left_of(stroke.step) * (stroke.curl * point.x * point.x);
  });
  if (!Box::around({}, map_size / 2 - 500).contains(stroke.start)) return false;
  if (stroke.node) {
    plan.bind({}, stroke.node);
  } else {
    plan.start_at({}, street.prefab, street.pillar);
  }
  for (int x = 1; x < stroke.steps; ++x) plan.raise({x, 0}, stroke.elevation);
  plan.draw({}, {stroke.steps, 0}, street);
  if (!plan.build().empty()) return true;
  if (!stroke.node) remove_node(site.editor, plan.node({}));
  return false;
}

Stroke stroke_off(const Turn& turn, NodeId node, Vec2 along) {
  Random& random = turn.random;
  const Vec2 aside = left_of(along) * (random.one_in(2) ? 1 : -1);
  const Vec2 heading = random.one_in(3) ? bearing(random.between(0, 2 * pi)) : aside;
  return {node, position_of(turn.site, node), heading * random.between(48, 90),
          1 + static_cast<int>(random.below(3)), random.one_in(2) ? 0 : random.between(-0.2F, 0.2F)};
}

Street some_street(Random& random) {
  return {random.pick(std::array{"Basic Road", "Basic Road", "Gravel Road", "Medium Road"})};
}

std::string branch(const Turn& turn, bool bridge) {
  const SegmentId road = pick_road(turn);
  const NodeId node = turn.random.pick(turn.site.network.ends(road));
  if (!road || !is_plain(turn.site, node)) return {};
  Stroke stroke = stroke_off(turn, node, turn.site.network.direction_at(road, node).flat());
  Street street = some_street(turn.random);
  if (bridge) {
    street = {.bridge = "Basic Road Elevated", .pillar = "RoadSmallBridgePillar"};
    std::tie(stroke.steps, stroke.elevation) = std::pair(3, 8.0F);
  }
  return draw(turn, stroke, street) ? done_at(bridge ? "built a bridge" : "built a road", stroke.start) : "";
}

std::string build_on_open_land(const Turn& turn) {
  if (pick_street(turn)) return {};
  const Stroke stroke{{}, turn.spot, bearing(turn.random.between(0, 2 * pi)) * 80, 2};
  return draw(turn, stroke, {}) ? done_at("built a road on open land", turn.spot) : "";
}

std::string link_junctions(const Turn& turn) {
  Site& site = turn.site;
  const NodeId from = site.network.segments.end_node[pick_street(turn)];
  if (!from || !is_plain(site, from)) return {};
  const Vec2 start = position_of(site, from);
  const Turn nearby{site, turn.random, Box::around(start, 110), start};
  const NodeId to = site.network.segments.start_node[pick_street(nearby)];
  if (!to || !is_plain(site, to)) return {};
  const Vec2 chord = position_of(site, to) - start;
  StreetPlan plan(site, [&](Vec2 point) { return start + chord * point.x; });
  plan.bind({}, from);
  plan.bind({1, 0}, to);
  plan.draw({}, {1, 0}, {});
  return plan.build().empty() ? "" : done_at("linked two junctions", start);
}

std::string add_junction(const Turn& turn) {
  Site& site = turn.site;
  const SegmentId road = pick_road(turn);
  if (!road || roads_under_lines(site).contains(road)) return {};
  const Curve curve = site.network.curve(road);
  const float t = turn.random.between(0.4F, 0.6F);
  const Vec2 step = left_of(curve.direction(t).flat()) * (turn.random.one_in(2) ? 56 : -56);
  const Vec3 heading = at_height(unit(step), 0);
  const Vec2 end = curve.at(t).flat() + step;
  const Curve first = Curve::between(curve.at(t), heading, at_height(end, site.ground(end)), heading * -1);
  if (curve.length() < 36 || !site.is_dry(end) || !site.fits(first, {}, {}, std::array{road})) return {};
  const NodeId junction = split(site.editor, road, t);
  for (const SegmentId piece : site.network.segments_at(junction)) site.note(piece);
  draw(turn, {junction, position_of(site, junction), step, 1 + static_cast<int>(turn.random.below(2))}, {});
  return done_at("built a road off a new junction", position_of(site, junction));
}

std::string bulldoze_street(const Turn& turn) {
  const SegmentId street = pick_street(turn);
  const Vec2 place = middle_of(turn.site, street);
  return street && remove_street(turn.site, street) ? done_at("bulldozed a road", place) : "";
}

std::string upgrade_street(const Turn& turn) {
  Site& site = turn.site;
  const SegmentId street = pick_street(turn);
  const std::string_view prefab = turn.random.pick(
      std::array{"Basic Road", "Basic Road Decoration Trees", "Medium Road", "Large Road", "Oneway Road"});
  if (!street || site.network.segments.prefab[street] == prefab) return {};
  const NetInfo info = site.editor.city().catalogue().net(prefab);
  const auto ends = site.network.ends(street);
  // A narrower road would leave its buildings standing back from it.
  if (info.half_width < site.network.info(street).half_width ||
      !site.fits(site.network.curve(street), info, ends, std::array{street}))
    return {};
  if (!info.backward) {
    Router router(site.network);
    const auto [in, out] = router.way_through(street);
    if (in != ends[0] || (site.network.segments.flags[street] & SegmentFlag::invert) != 0 ||
        roads_under_lines(site).contains(street) || !router.route(out, in, {street}))
      return {};
  }
  upgrade(site.editor, street, prefab);
  site.evict(site.network.footprint(street));
  site.note(street);
  site.spend(300);
  return done_at("upgraded a road to " + std::string(prefab), middle_of(site, street));
}

std::string move_junction(const Turn& turn) {
  Site& site = turn.site;
  const Network& network = site.network;
  const NodeId node = network.segments.end_node[pick_street(turn)];
  if (!node || !is_plain(site, node)) return {};
  const Vec2 place = position_of(site, node) + bearing(turn.random.between(0, 2 * pi)) * 5;
  const Vec3 position = at_height(place, site.ground(place));
  const std::set<SegmentId> under_lines = roads_under_lines(site);
  const std::span<const SegmentId> roads = network.segments_at(node);
  for (const SegmentId id : roads) {
    const NodeId other = network.other_end(id, node);
    const Curve curve = Curve::between(position, network.direction_at(id, node),
                                       network.nodes.position[other], network.direction_at(id, other));
    // A straight segment is straightened again, which this curve is not.
    NetInfo widened = network.info(id);
    widened.half_width += 2;
    if (!site.is_street(id) || under_lines.contains(id) || !site.fits(curve, widened, {node, other}, roads))
      return {};
  }
  move_node(site.editor, node, position);
  for (const SegmentId id : roads) {
    site.evict(network.footprint(id));
    site.note(id);
  }
  return done_at("moved a node", place);
}

std::string control_junction(const Turn& turn) {
  const Network& network = turn.site.network;
  const SegmentId street = pick_segment(turn, [&](SegmentId id) {
    return turn.site.is_street(id) && network.segments_at(network.segments.end_node[id]).size() > 2;
  });
  if (!street) return {};
  NetSection& net = turn.site.editor.net();
  const NodeId node = net.segments.end_node[street];
  if (turn.random.one_in(2)) {
    net.segments.flags.at(street) ^= SegmentFlag::yield_end;
    return done_at("switched a stop sign", position_of(turn.site, node));
  }
  net.nodes.flags.at(node) =
      (net.nodes.flags[node] ^ NodeFlag::traffic_lights) | NodeFlag::custom_traffic_lights;
  return done_at("switched traffic lights", position_of(turn.site, node));
}

std::string rename_street(const Turn& turn) {
  const SegmentId street = pick_street(turn);
  if (!street) return {};
  rename(turn.site.editor, InstanceId::of(street), name_stem(turn.random.below(1000)) + " Way");
  return done_at("renamed a street", middle_of(turn.site, street));
}

std::string lay_utility(const Turn& turn, NetType type, const Street& street) {
  Site& site = turn.site;
  const NodeId node = site.network.segments.end_node[pick_segment(turn, [&](SegmentId id) {
    return site.network.info(id).type == type &&
           turn.area.contains(position_of(site, site.network.segments.end_node[id]));
  })];
  const Vec2 start = node ? position_of(site, node) : turn.spot;
  if (!node && !street.pillar.empty() && !site.fits({start, 0, 1, 1}, Site::Zoned::stay)) return {};
  if (!draw(turn, {node, start, bearing(turn.random.between(0, 2 * pi)) * 80, 2}, street)) return {};
  return done_at("laid a " + std::string(street.prefab), start);
}

/// Only the end of a line, so that nothing beyond loses its supply.
std::string remove_utility(const Turn& turn) {
  const Network& network = turn.site.network;
  const SegmentId id = pick_segment(turn, [&](SegmentId one) {
    const NetType type = network.info(one).type;
    return (type == NetType::pipe || type == NetType::power_line) && network.curve(one).length() < 100 &&
           network.segments_at(network.segments.end_node[one]).size() == 1;
  });
  if (!id) return {};
  const Vec2 place = middle_of(turn.site, id);
  bulldoze(turn.site.editor, id);
  return done_at("removed a pipe or power line", place);
}

std::vector<PlannedStop> some_round(const Turn& turn) {
  std::vector<Vec2> points;
  for (u32 count = 2 + turn.random.below(3); count > 0; --count) {
    if (const SegmentId street = pick_street(turn)) points.push_back(middle_of(turn.site, street));
  }
  Router router(turn.site.network);
  return plan_round(turn.site, router, points);
}

std::string open_line(const Turn& turn) {
  Editor& editor = turn.site.editor;
  const std::vector<PlannedStop> stops = some_round(turn);
  if (stops.empty() || turn.site.room_for(Kind::line) == 0) return {};
  add_line(editor, "Bus", stops);
  return done_at("opened a bus line", middle_of(turn.site, stops[0].road));
}

std::string change_line(const Turn& turn) {
  Editor& editor = turn.site.editor;
  Lines& lines = editor.edit<TransitSection>().lines;
  std::vector<LineId> all;
  for (const LineId id : lines.ids()) all.push_back(id);
  const LineId line = turn.pick(all, [&](LineId id) {
    return lines.prefab[id] == "Bus" &&
           std::ranges::any_of(stops_of(turn.site.network, lines.first_stop[id]), [&](Stop stop) {
             return turn.area.contains(position_of(turn.site, stop.node));
           });
  });
  if (!line) return {};
  const Vec2 place = position_of(turn.site, lines.first_stop[line]);
  switch (turn.random.below(6)) {
    case 0: remove_line(editor, line); return done_at("removed a bus line", place);
    case 1: colour_line(editor, line, turn.random); return done_at("recoloured a bus line", place);
    case 2:
      rename(editor, InstanceId::of(line), name_stem(turn.random.below(1000)) + " Express");
      return done_at("renamed a bus line", place);
    case 3:
      lines.budget.at(line) = static_cast<u16>(50 + (lines.budget[line] + turn.random.below(40)) % 101);
      return done_at("set a bus line's budget", place);
    default: break;
  }
  const std::vector<PlannedStop> stops = some_round(turn);
  if (stops.empty()) return {};
  reroute(editor, line, stops);
  return done_at("rerouted a bus line", place);
}

}  // namespace

bool remove_street(Site& site, SegmentId street) {
  const Network& network = site.network;
  const auto [start, end] = network.ends(street);
  if (roads_under_lines(site).contains(street)) return false;
  const std::vector<LaneId> lanes = network.lanes_of(street);
  for (const Row row : network.nodes.rows()) {
    if (std::ranges::count(lanes, network.nodes.lane[row]) > 0) return false;
  }
  const auto is_dead_end = [&](NodeId node) {
    return network.segments_at(node).size() == 1 && is_plain(site, node);
  };
  if (!is_dead_end(start) && !is_dead_end(end)) {
    Router router(network);
    if (!router.route(start, end, {street}) || !router.route(end, start, {street})) return false;
  }
  std::vector<BuildingId> facing = site.buildings_in(network.curve(street).bounds().grown(40));
  std::erase_if(facing, [&](BuildingId id) { return site.street_of(id) != street; });
  if (!std::ranges::all_of(facing, [&](BuildingId id) { return site.gives_way(id); })) return false;
  for (const BuildingId id : facing) bulldoze(site.editor, id);
  bulldoze(site.editor, street);
  return true;
}

std::span<const Move> network_moves() {
  constexpr Move road = [](const Turn& turn) { return branch(turn, false); };
  static constexpr auto moves =
      std::to_array<Move>({road,
                           road,
                           road,
                           road,
                           [](const Turn& turn) { return branch(turn, true); },
                           build_on_open_land,
                           link_junctions,
                           link_junctions,
                           add_junction,
                           add_junction,
                           add_junction,
                           bulldoze_street,
                           bulldoze_street,
                           upgrade_street,
                           upgrade_street,
                           move_junction,
                           control_junction,
                           rename_street,
                           [](const Turn& turn) { return lay_utility(turn, NetType::pipe, {"Water Pipe"}); },
                           [](const Turn& turn) {
                             return lay_utility(turn, NetType::power_line,
                                                {.prefab = "Power Line", .pillar = "Electricity Pole"});
                           },
                           remove_utility,
                           open_line,
                           change_line,
                           change_line});
  return moves;
}

}  // namespace cityvc
