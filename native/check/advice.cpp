// What a player would want to know of a city that holds together.

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/inspection.hpp"
#include "city/building_roles.hpp"
#include "city/ground.hpp"
#include "city/lines.hpp"
#include "city/summary.hpp"
#include "sections/citizens.hpp"

namespace cityvc {
namespace {

constexpr Rule no_road{"no-road", Severity::warning};
constexpr Rule stale_route{"stale-route", Severity::warning};
constexpr Rule near_limit{"near-limit", Severity::warning};
constexpr Rule not_checked{"not-checked", Severity::note};

/// The squares of the map that a road passes through. Unlike an index of segments, it costs the same however
/// they are piled up.
class RoadCover {
 public:
  explicit RoadCover(const Network& network) : covered_(grid.cell_count()) {
    for (const SegmentId id : network.segments.ids()) {
      const NetInfo prefab = network.info(id);
      // A Workshop road can have any name.
      if (prefab.type != NetType::road && !(prefab.guessed && prefab.is_solid())) continue;
      const Curve curve = network.curve(id);
      const size_t steps = 1 + clamped_index(curve.length() / grid.cell_size, 256);
      for (size_t step = 0; step <= steps; ++step)
        covered_[grid.cell_at(curve.at(static_cast<float>(step) / static_cast<float>(steps)).flat())] = true;
    }
  }

  bool meets(const Box& box) const {
    bool found = false;
    for_each_cell_in(grid, box, [&](size_t cell) { found = found || covered_[cell]; });
    return found;
  }

 private:
  static constexpr GridShape grid{1080, 16};
  std::vector<bool> covered_;
};

bool has_homes(const City& city, CitizenUnitId first) {
  const auto* people = city.find<CitizenSection>();
  return people != nullptr && (people->units.flags[first] & CitizenUnitFlag::home) != 0;
}

bool needs_road(const City& city, const BuildingRoles& roles, BuildingId id) {
  const BuildingInfo prefab = roles.info(id);
  if (roles.parent(id) || (roles.buildings.flags[id] & BuildingFlag::untouchable) != 0) return false;
  if (prefab.placement == Placement::unknown) return has_homes(city, roles.buildings.citizen_units[id]);
  if (prefab.placement != Placement::placed) return prefab.placement == Placement::zoned;
  // Those that send out vehicles or take deliveries. Parks, pumps and turbines do without.
  static constexpr std::array<std::string_view, 7> served{
      "HealthCare", "FireDepartment", "PoliceDepartment", "Education", "Garbage", "Monument", "Commercial"};
  static constexpr std::array<std::string_view, 3> also{"PowerPlantAI", "DepotAI", "CargoStationAI"};
  return std::ranges::count(served, prefab.service) + std::ranges::count(also, prefab.ai) != 0 &&
         prefab.ai != "DummyBuildingAI" && prefab.ai != "FirewatchTowerAI";
}

void check_road_access(Remarks& remarks, const City& city) {
  // From the lot to the middle of the widest road, and a square of the cover to spare.
  constexpr float reach = 32;
  constexpr u8 longest_lot = 32;
  const RoadCover roads{Network(city)};
  const BuildingRoles roles(city);
  const Buildings& buildings = roles.buildings;
  for (const BuildingId id : buildings.ids()) {
    const u8 cells = std::min(std::max(buildings.width[id], buildings.length[id]), longest_lot);
    const Box around = Box::around(buildings.position[id].flat(), 4.0F * cells + reach);
    if (!roads.meets(around) && needs_road(city, roles, id))
      remarks.push_back({no_road, InstanceId::of(id), {}, "has no road nearby"});
  }
}

/// One remark for each line, at the stop before its first gap.
void check_routes(Remarks& remarks, const Network& network, const Lines& lines, const Paths& paths) {
  std::vector<bool> seen(paths.capacity());
  const auto is_stale = [&](PathId unit) {
    for (; paths.contains(unit) && !seen[unit.value]; unit = paths.next[unit]) {
      seen[unit.value] = true;
      for (const SegmentId segment : paths.segments[unit]) {
        if (segment && !network.segments.contains(segment)) return true;
      }
    }
    return false;
  };
  std::vector<bool> visited(network.nodes.capacity());
  for (const LineId id : lines.ids()) {
    for (NodeId stop = lines.first_stop[id]; network.nodes.contains(stop) && !visited[stop.value];) {
      visited[stop.value] = true;
      const SegmentId link = onward_link(network, stop);
      if (is_stale(network.segments.path[link])) {
        remarks.push_back({stale_route,
                           InstanceId::of(id),
                           {},
                           "runs over a road or track that is gone; the game will look for another way",
                           {},
                           network.nodes.position[stop].flat()});
        break;
      }
      stop = network.segments.end_node[link];
    }
  }
}

void check_headroom(Remarks& remarks, const City& city) {
  for (const ObjectCount& objects : object_counts(city)) {
    if (!objects.is_near_limit()) continue;
    remarks.push_back(
        {near_limit,
         {},
         kind_name(objects.kind),
         fmt::format("The city has {} of the {} that the game allows ({}%)",
                     grouped(static_cast<i64>(objects.count)),
                     counted(objects.limit, kind_name(objects.kind)), objects.count * 100 / objects.limit)});
  }
}

void note_opaque_sections(Remarks& remarks, const City& city) {
  for (const SectionSpan& span : city.spans()) {
    const SectionStatus status = city.status(span.tag);
    if (status.problem.empty()) continue;
    remarks.push_back({not_checked,
                       {},
                       {},
                       fmt::format("The section \"{}\" ({}) was not checked: {}", status.title, status.tag,
                                   status.problem)});
  }
}

}  // namespace

void plan_advice(Inspection& inspection) {
  const City& city = inspection.city;
  inspection.add<NetSection, BuildingSection>(
      [&](Remarks& remarks, const NetSection& /*net*/, const BuildingSection& /*buildings*/) {
        check_road_access(remarks, city);
      });
  inspection.add<NetSection, TransitSection, PathSection>(
      [&](Remarks& remarks, const NetSection& net, const TransitSection& transit, const PathSection& paths) {
        check_routes(remarks, {net, city.catalogue()}, transit.lines, paths.units);
      });
  inspection.jobs.emplace_back([&](Remarks& remarks) {
    check_headroom(remarks, city);
    note_opaque_sections(remarks, city);
  });
}

}  // namespace cityvc
