#include "sample/town_plan.hpp"

#include "edit/networks.hpp"
#include "sample/facilities.hpp"
#include "sample/land.hpp"
#include "sample/place_names.hpp"
#include "sample/routes.hpp"

namespace cityvc {
namespace {

constexpr int mesh = TownPlan::mesh;
constexpr int middle = mesh / 2;

/// Moves a point, in squares from the neighbourhood's centre, so that its streets curve. Its edges stay put.
Vec2 curved(const Neighbourhood& area, Vec2 point) {
  const float inside = std::cos(pi * point.x / mesh) * std::cos(pi * point.z / mesh);
  if (area.layout == Layout::closes) {
    const Vec2 turn = bearing(0.5F * area.twist * inside);
    return turn * point.x + left_of(turn) * point.z;
  }
  if (area.layout == Layout::terraces) {
    const float wave =
        0.9F * area.twist * inside * std::sin(2 * pi * (area.transposed ? point.z : point.x) / mesh);
    return point + (area.transposed ? Vec2{wave, 0} : Vec2{0, wave});
  }
  const float ring = std::max(std::abs(point.x), std::abs(point.z));
  if (area.layout != Layout::rings || ring == 0) return point;
  // Squares around the centre become circles.
  const bool east_west = std::abs(point.x) >= std::abs(point.z);
  const Vec2 turn = bearing(pi / 4 * (east_west ? point.z : point.x) / ring);
  const Vec2 round =
      east_west ? Vec2{std::copysign(turn.x, point.x), turn.z} : Vec2{turn.z, std::copysign(turn.x, point.z)};
  return point + (round * (1.05F * ring) - point) * std::clamp((middle - ring) / 2, 0.0F, 1.0F);
}

/// Makes two-way any one-way street that cannot be driven round, as when the river cut its block.
void open_traps(Site& site) {
  Router router(site.network);
  for (const SegmentId id : site.network.segments.ids()) {
    const auto [start, end] = site.network.ends(id);
    if (site.network.segments.prefab[id] == "Oneway Road" && !router.route(end, start))
      upgrade(site.editor, id, "Basic Road");
  }
}

void connect_outside(Site& site, NodeId node, std::string_view prefab, u32 directions) {
  site.editor.net().nodes.flags.at(node) |= NodeFlag::outside;
  const BuildingId connection = add_pillar(site.editor, node, prefab);
  site.buildings.flags.at(connection) |= directions | BuildingFlag::active;
  site.note(connection);
}

}  // namespace

TownPlan::TownPlan(const TownSize& size, Random& random) : size_(size) {
  for (float& phase : phases_) phase = random.between(0, 2 * pi);
  const Vec2 centre = GridPoint{size.columns - 1, size.rows - 1}.as_vector() * (mesh / 2.0F);
  std::vector<std::pair<float, size_t>> order;
  for (int z = 0; z < size.rows; ++z) {
    for (int x = 0; x < size.columns; ++x) {
      const float twist = random.between(0.6F, 1);
      by_position_.push_back(
          {{x * mesh, z * mesh}, Layout::closes, random.one_in(2), random.one_in(2) ? twist : -twist});
      order.emplace_back(distance(by_position_.back().corner.as_vector(), centre) + random.between(0, 4),
                         order.size());
    }
  }
  std::ranges::sort(order);
  constexpr std::array suburbs{Layout::closes, Layout::rings, Layout::terraces, Layout::downtown,
                               Layout::terraces};
  for (size_t rank = 0; rank < order.size(); ++rank) {
    Neighbourhood& area = by_position_[order[rank].second];
    const bool by_highway =
        size.rows > 1 && area.corner.z <= size.rows / 8 * mesh && area.corner.x / mesh % 3 != 0;
    area.layout = rank <= order.size() / 8 ? Layout::downtown
                  : by_highway             ? Layout::works
                                           : suburbs.at((rank - 1) % (order.size() > 100 ? 5 : 3));
    neighbourhoods_.push_back(area);
  }
}

Box TownPlan::bounds() const {
  const Vec2 half = GridPoint{size_.columns, size_.rows}.as_vector() * (mesh * square / 2);
  return {half * -1, half};
}

float TownPlan::river_x() const {
  return bounds().low.x + (static_cast<float>(size_.river_column) + 0.5F) * mesh * square;
}

std::array<int, 2> TownPlan::edges() const {
  constexpr auto reach = static_cast<int>(map_size / 2 / square);
  return {size_.columns * middle - reach, size_.columns * middle + reach};
}

Vec2 TownPlan::place(Vec2 point) const {
  const auto column = static_cast<int>(std::floor(point.x / mesh));
  const auto row = static_cast<int>(std::floor(point.z / mesh));
  if (column >= 0 && column < size_.columns && row >= 0 && row < size_.rows) {
    const Neighbourhood& area = by_position_[row * size_.columns + column];
    const Vec2 centre = area.corner.as_vector() + Vec2{middle, middle};
    point = centre + curved(area, point - centre);
  }
  const Vec2 flat = bounds().low + point * square;
  const Vec2 bent =
      flat + Vec2{70 * std::sin(flat.z / 480 + phases_[0]) + 16 * std::sin(flat.z / 190 + phases_[1]),
                  80 * std::sin(flat.x / 560 + phases_[2]) + 16 * std::sin(flat.x / 210 + phases_[3])};
  // The bend fades toward the map's edges, so that `edges` lie on them.
  const float share = std::min((map_size / 2 - std::abs(flat.x)) / 1000, 1.0F);
  return {flat.x + (bent.x - flat.x) * share, bent.z};
}

StreetPlan TownPlan::blank_plan(Site& site) const {
  return {site, [this](Vec2 point) { return place(point); }, bank_height + 1};
}

void TownPlan::draw_arterials(StreetPlan& plan, const Neighbourhood& area) const {
  const auto [x, z] = area.corner;
  for (const int side : {0, mesh}) {
    const int row = (z + side) / mesh;
    const int column = (x + side) / mesh;
    const Zone zone = row == 0       ? Zone::industrial
                      : row % 2 == 0 ? Zone::residential_low
                                     : Zone::commercial_low;
    Street across{"Medium Road", zone, name_stem(row) + " Road"};
    Street along{column % 2 == 0 ? "Large Road" : "Medium Road Decoration Trees", Zone::residential_low,
                 name_stem(column + 9) + " Avenue"};
    across.frontage = along.frontage = size_.zoned_arterials;
    if (row % 2 == 1 || row == size_.rows)
      std::tie(across.bridge, across.pillar) = std::pair("Medium Road Bridge", "MediumBridgePillar");
    plan.draw({x, z + side}, {x + mesh, z + side}, across);
    plan.draw({x + side, z}, {x + side, z + mesh}, along);
  }
}

void TownPlan::draw_streets(StreetPlan& plan, size_t number, Random& random) const {
  const Neighbourhood& area = neighbourhoods_[number];
  const auto draw = [&](GridPoint from, GridPoint to, Street street) {
    const auto turned = [&](GridPoint point) {
      if (area.transposed) std::swap(point.x, point.z);
      return GridPoint{area.corner.x + point.x, area.corner.z + point.z};
    };
    if (random.one_in(4)) street.name = name_stem(random.below(1000)) + " Street";
    plan.draw(turned(from), turned(to), street);
  };
  const bool downtown = area.layout == Layout::downtown;
  const Street homes{"Basic Road", area.layout == Layout::closes || random.one_in(2)
                                       ? Zone::residential_low
                                       : Zone::residential_high};
  Street high_street{"Medium Road", downtown ? Zone::commercial_high : Zone::commercial_low};
  high_street.frontage = size_.zoned_arterials || number % 2 == 0;
  if (area.layout == Layout::works) high_street.zone = Zone::industrial;
  draw({middle, 0}, {middle, mesh}, high_street);
  switch (area.layout) {
    case Layout::downtown:
      for (int z = 2; z < mesh; z += 2) {
        const int from = z % 4 == 0 ? 0 : mesh;
        draw({from, z}, {mesh - from, z}, {"Oneway Road", z == 6 ? Zone::office : Zone::residential_high});
      }
      for (const int x : {3, 11}) draw({x, 2}, {x, 12}, {"Small 4 Lane Road", Zone::office});
      break;
    case Layout::closes:
      for (int z = 2; z < mesh; z += 2) {
        const int west = z == 4 ? 0 : 2 + static_cast<int>(random.below(2));
        draw({west, z}, {z == 10 ? mesh : 12, z}, homes);
      }
      break;
    case Layout::rings:
      draw({0, middle}, {mesh, middle}, homes);
      for (const int low : {2, 4}) {
        const int high = mesh - low;
        const std::array<GridPoint, 5> corners{
            {{low, low}, {high, low}, {high, high}, {low, high}, {low, low}}};
        for (size_t i = 0; i < 4; ++i) draw(corners.at(i), corners.at(i + 1), homes);
      }
      break;
    case Layout::terraces:
      for (int z = 2; z < mesh; z += 2) draw({z == 6 ? 0 : 2, z}, {z == 8 ? mesh : 12, z}, homes);
      for (const int x : {2, 12}) draw({x, 2}, {x, 12}, homes);
      break;
    case Layout::works:
      for (const int z : {3, 6, 9, 12}) draw({0, z}, {mesh, z}, {"Small 4 Lane Road", Zone::industrial});
      break;
  }
}

void TownPlan::build_highway(Site& site, StreetPlan& plan) const {
  constexpr int westbound = -6, eastbound = -7, near_side = -3, far_side = -10, ramp_reach = 5;
  const Street highway{.prefab = "Highway",
                       .bridge = "Highway Bridge",
                       .pillar = "HighwayBridgePillar",
                       .stride = 10,
                       .trusted = true};
  const Street ramp{.prefab = "HighwayRamp", .stride = 0, .trusted = true};
  const Street overpass{.prefab = "Medium Road",
                        .bridge = "Medium Road Elevated",
                        .pillar = "MediumBridgePillar",
                        .stride = 0,
                        .frontage = false,
                        .trusted = true};
  std::vector<int> stations{edges()[0]};
  for (int column = 0; column <= size_.columns; ++column) {
    const int x = column * mesh;
    const bool by_river = column == size_.river_column || column == size_.river_column + 1;
    if (by_river || !plan.node({x, 0}) || x - stations.back() < mesh) continue;
    plan.raise({x, westbound + 1}, 9);
    plan.raise({x, eastbound - 1}, 9);
    const std::array rungs{0, near_side, westbound + 1, eastbound - 1, far_side};
    for (size_t i = 1; i < rungs.size(); ++i) plan.draw({x, rungs.at(i - 1)}, {x, rungs.at(i)}, overpass);
    plan.draw({x + ramp_reach, westbound}, {x, near_side}, ramp);
    plan.draw({x, near_side}, {x - ramp_reach, westbound}, ramp);
    plan.draw({x - ramp_reach, eastbound}, {x, far_side}, ramp);
    plan.draw({x, far_side}, {x + ramp_reach, eastbound}, ramp);
    stations.insert(stations.end(), {x - ramp_reach, x + ramp_reach});
  }
  stations.push_back(edges()[1]);
  for (size_t i = 1; i < stations.size(); ++i) {
    plan.draw({stations[i - 1], eastbound}, {stations[i], eastbound}, highway);
    plan.draw({stations[i], westbound}, {stations[i - 1], westbound}, highway);
  }
  plan.build();
  for (const int x : edges()) {
    for (const int z : {eastbound, westbound}) {
      const bool feeds_the_city = (x == edges()[0]) == (z == eastbound);
      connect_outside(site, plan.node({x, z}), "Road Connection",
                      feeds_the_city ? BuildingFlag::outgoing : BuildingFlag::incoming);
    }
  }
}

void TownPlan::build_railway(Site& site, Random& random) const {
  const int x = (size_.columns - 1) / 2 * mesh + 4;
  const int z = size_.rows * mesh + 2;
  const Station station =
      place_station(site, place(GridPoint{x, z}.as_vector() + Vec2{0.5F, 0}), 300, random);
  if (!station.building) return;
  rename(site.editor, InstanceId::of(station.building), "Central Station");
  std::array ends = site.network.ends(station.track);
  std::ranges::sort(ends, {}, [&](NodeId id) { return site.network.nodes.position[id].x; });
  StreetPlan plan = blank_plan(site);
  const Street track{.prefab = "Train Track",
                     .bridge = "Train Track Bridge",
                     .pillar = "RailwayBridgePillar",
                     .stride = 8,
                     .trusted = true};
  const std::array<GridPoint, 2> platform{{{x - 1, z}, {x + 2, z}}};
  for (size_t side = 0; side < 2; ++side) {
    plan.bind(platform.at(side), ends.at(side));
    plan.draw(platform.at(side), {edges().at(side), z}, track);
  }
  plan.build();
  for (const int edge : edges())
    connect_outside(site, plan.node({edge, z}), "Train Connection",
                    BuildingFlag::incoming | BuildingFlag::outgoing);
}

void TownPlan::build_utilities(Site& site) const {
  // Pipes ignore the curves of the streets above them.
  const Vec2 origin = bounds().low;
  StreetPlan pipes(site, [origin](Vec2 point) { return origin + point * square; });
  const Street pipe{.prefab = "Water Pipe", .stride = mesh};
  const int trunk = size_.columns * middle;
  constexpr int margin = 3, spacing = 5;
  pipes.start_at({trunk, -margin}, pipe.prefab);
  for (int z = -margin; z < size_.rows * mesh + margin + spacing; z += spacing) {
    if (z > -margin) pipes.draw({trunk, z - spacing}, {trunk, z}, pipe);
    for (const int x : {-margin, 2 * trunk + margin}) pipes.draw({trunk, z}, {x, z}, pipe);
  }
  pipes.build();

  // Behind the southern arterial's frontage, with a pole on each side of every overpass.
  StreetPlan cables(site, [this](Vec2 point) { return place(point + Vec2{0.5F, -1.6F}); });
  const Street cable{.prefab = "Power Line", .pillar = "Electricity Pole", .stride = 7, .trusted = true};
  cables.start_at({-4, 0}, cable.prefab, cable.pillar);
  cables.draw({-4, 0}, {2 * trunk + 3, 0}, cable);
  cables.build();
}

void TownPlan::build(Site& site, Random& random) {
  StreetPlan plan = blank_plan(site);
  plan.start_at({(size_.columns - 1) / 2 * mesh, size_.rows / 2 * mesh}, "Medium Road");
  size_t built = 0;
  for (; built < neighbourhoods_.size() && site.network.segments.size() < size_.segments; ++built) {
    draw_arterials(plan, neighbourhoods_[built]);
    draw_streets(plan, built, random);
    plan.build();
  }
  neighbourhoods_.resize(built);
  open_traps(site);
  build_highway(site, plan);
  build_railway(site, random);
  build_utilities(site);
}

}  // namespace cityvc
