#include "sample/traffic.hpp"

#include "city/lines.hpp"
#include "edit/release.hpp"
#include "sample/routes.hpp"
#include "sections/citizens.hpp"
#include "sections/vehicles.hpp"

namespace cityvc {
namespace {

/// In segments. It makes the large sample's routes fill its path units.
constexpr u32 longest_trip = 47;
constexpr std::array cars{"Sedan", "Hatchback", "Station-wagon", "Jeep", "9000000004.City Runabout_Data"};
constexpr std::array people{"Man 01", "Man 02", "Woman 01", "Woman 02", "Teen 01", "Senior 01"};

struct Pose {
  Vec3 position;
  Vec3 direction;

  Vec4 rotation() const {
    const float half = std::atan2(direction.x, direction.z) / 2;
    return {0, std::sin(half), 0, std::cos(half)};
  }
};

/// Somewhere on a road, heading for the next one.
Pose pose_on(const Network& network, SegmentId road, SegmentId next, float to_the_right, Random& random) {
  const Curve curve = network.curve(road);
  const float t = random.between(0.1F, 0.9F);
  const bool backward = std::ranges::count(network.ends(next), network.segments.start_node[road]) > 0;
  const Vec3 direction = curve.direction(t) * (backward ? -1 : 1);
  return {curve.at(t) - at_height(left_of(direction.flat()), 0) * to_the_right, direction};
}

void put_on_path(const Network& network, const Paths& paths, Vehicles& vehicles, VehicleId id,
                 Random& random) {
  const auto& roads = paths.segments[vehicles.path[id]];
  const Pose pose = pose_on(network, roads[0], roads[1], 2, random);
  vehicles.position.at(id) = pose.position;
  vehicles.rotation.at(id) = pose.rotation();
  vehicles.velocity.at(id) = pose.direction * random.between(0, 8);
  Vec3 ahead = pose.position;
  for (Vec4& target : vehicles.target_positions.at(id)) {
    ahead = ahead + pose.direction * 4;
    target = {ahead.x, ahead.y, ahead.z, 8};
  }
}

void put_on_path(const Network& network, const Paths& paths, CitizenInstances& walkers, CitizenInstanceId id,
                 Random& random) {
  const auto& roads = paths.segments[walkers.path[id]];
  const Pose pose = pose_on(network, roads[0], roads[1], network.info(roads[0]).half_width - 1, random);
  walkers.position.at(id) = pose.position;
  walkers.velocity.at(id) = pose.direction * random.between(0.5F, 1.5F);
  walkers.target_position.at(id) = pose.position + pose.direction * 4;
  walkers.target_direction.at(id) = pose.direction.flat();
}

class Dispatcher {
 public:
  Dispatcher(Site& site, Random& random)
      : site_(&site),
        random_(&random),
        router_(site.network),
        paths_(&site.editor.edit<PathSection>().units),
        citizens_(&site.editor.edit<CitizenSection>()),
        vehicles_(&site.editor.edit<VehicleSection>()),
        doors_(site.network.segments.capacity()) {
    for (const BuildingId id : site.buildings.ids()) {
      const SegmentId street = site.buildings.citizen_units[id] ? site.street_of(id) : SegmentId{};
      if (!street) continue;
      doors_[street.value].push_back(id);
      addresses_.emplace_back(street, id);
    }
    for (const Row row : citizens_->instances.rows()) away_.insert(citizens_->instances.citizen[row].value);
    for (const Row row : vehicles_->parked.rows()) away_.insert(vehicles_->parked.owner[row].value);
    for (const Row row : vehicles_->vehicles.rows())
      away_.insert(citizens_->units.citizens[vehicles_->vehicles.citizen_units[row]][0].value);
  }

  void send_buses() {
    const Lines& lines = site_->editor.city().get<TransitSection>().lines;
    SlotSet served;
    for (const Row row : vehicles_->vehicles.rows()) served.insert(vehicles_->vehicles.line[row].value);
    for (const LineId line : lines.ids()) {
      const std::vector<Stop> stops = stops_of(site_->network, lines.first_stop[line]);
      if (served.contains(line.value) || lines.prefab[line] != "Bus" || stops.size() < 2) continue;
      const std::vector<SegmentId> route = route_of(*paths_, site_->network.segments.path[stops[0].link]);
      if (route.empty() || !has_room(Kind::vehicle)) continue;
      const VehicleId bus = add_vehicle("Bus", route);
      vehicles_->vehicles.line.at(bus) = line;
      vehicles_->vehicles.set_target(bus, InstanceId::of(stops[1].node));
    }
  }

  /// One search serves a batch of trips to one street.
  void send(Kind kind, size_t wanted) {
    const Table& table = site_->editor.table(kind);
    for (size_t batch = 0; batch < wanted / 2 + 1 && table.size() < wanted && !addresses_.empty(); ++batch) {
      const SegmentId last = random_->pick(addresses_).first;
      const std::vector<NodeId>& origins =
          router_.search(router_.way_through(last)[0], {longest_trip, {last}, kind == Kind::vehicle});
      for (size_t i = 0; i < 8 + wanted / 1000 && table.size() < wanted && has_room(kind); ++i)
        start_trip(kind, random_->pick(origins), last);
    }
  }

  void park(size_t wanted) {
    ParkedVehicles& parked = vehicles_->parked;
    for (size_t tries = 0; tries < 4 * wanted && parked.size() < wanted && !addresses_.empty(); ++tries) {
      const auto [street, building] = random_->pick(addresses_);
      const CitizenId owner =
          site_->room_for(Kind::parked_vehicle) > 0 ? someone_from(building) : CitizenId{};
      if (!owner) continue;
      const auto id = site_->editor.create<ParkedVehicleId>();
      const Pose pose =
          pose_on(site_->network, street, {}, site_->network.info(street).half_width - 3, *random_);
      parked.prefab.set(id, random_->pick(cars));
      parked.position.at(id) = pose.position;
      parked.rotation.at(id) = pose.rotation();
      parked.owner.at(id) = owner;
    }
  }

 private:
  bool has_room(Kind kind) const {
    constexpr size_t reserve = 4000;
    return site_->room_for(kind) > 0 && site_->room_for(Kind::path) > reserve &&
           site_->room_for(Kind::citizen_unit) > reserve;
  }

  CitizenId someone_from(BuildingId building) {
    const CitizenUnits& units = citizens_->units;
    for (const CitizenUnitId unit :
         follow_chain(units, units.next, site_->buildings.citizen_units[building])) {
      for (const CitizenId id : units.citizens[unit]) {
        if (citizens_->citizens.contains(id) && away_.insert(id.value)) return id;
      }
    }
    return {};
  }

  PathId add_route(std::span<const SegmentId> route, bool driving) {
    constexpr u8 vehicle_lanes = 1, pedestrian_lanes = 2;
    const PathId first = add_path(site_->editor, route);
    for (const PathId unit : follow_chain(*paths_, paths_->next, first)) {
      paths_->lane_types.at(unit) = driving ? vehicle_lanes : pedestrian_lanes;
      paths_->vehicle_types.at(unit) = driving ? 1 : 0;
      paths_->length.at(unit) = static_cast<float>(route.size()) * random_->between(35, 45);
      for (size_t i = 0; i < paths_->position_count[unit]; ++i) {
        const bool forward = std::ranges::count(site_->network.ends(route[route.size() > 1 ? 1 : 0]),
                                                site_->network.segments.end_node[route[0]]) > 0;
        paths_->offsets.at(unit).at(i) = forward ? 255 : 0;
        paths_->lanes.at(unit).at(i) = static_cast<u8>((driving ? 1 : 0) + (forward ? 1 : 0));
        route = route.subspan(1);
      }
    }
    return first;
  }

  VehicleId add_vehicle(std::string_view prefab, std::span<const SegmentId> route) {
    Vehicles& vehicles = vehicles_->vehicles;
    const auto id = site_->editor.create<VehicleId>();
    vehicles.flags.at(id) |= VehicleFlag::spawned;
    vehicles.prefab.set(id, prefab);
    vehicles.transfer_type.at(id) = 255;  // The game's "None".
    vehicles.path.at(id) = add_route(route, true);
    put_on_path(site_->network, *paths_, vehicles, id, *random_);
    return id;
  }

  void start_trip(Kind kind, NodeId origin, SegmentId last) {
    std::vector<SegmentId> route = router_.route_from(origin);
    route.push_back(last);
    const auto here = site_->network.segments_at(origin);
    const auto first = std::ranges::find_if(here, [&](SegmentId id) {
      return id != route[0] && id != last && !doors_[id.value].empty() &&
             site_->network.leaves(id, site_->network.other_end(id, origin));
    });
    if (first == here.end()) return;
    route.insert(route.begin(), *first);
    const BuildingId source = random_->pick(doors_[first->value]);
    const BuildingId target = random_->pick(doors_[last.value]);
    const CitizenId traveller = someone_from(source);
    if (!traveller) return;
    citizens_->citizens.flags.at(traveller) |= CitizenFlag::moving;
    if (kind == Kind::vehicle) return drive(traveller, source, target, route);

    CitizenInstances& walkers = citizens_->instances;
    const auto id = site_->editor.create<CitizenInstanceId>();
    walkers.flags.at(id) |= CitizenInstanceFlag::character | CitizenInstanceFlag::on_path;
    walkers.prefab.set(id, random_->pick(people));
    walkers.citizen.at(id) = traveller;
    walkers.source.at(id) = source;
    walkers.set_target(id, InstanceId::of(target));
    walkers.path.at(id) = add_route(route, false);
    put_on_path(site_->network, *paths_, walkers, id, *random_);
  }

  void drive(CitizenId driver, BuildingId source, BuildingId target, std::span<const SegmentId> route) {
    Vehicles& vehicles = vehicles_->vehicles;
    const bool delivers = site_->info(source).service == "Industrial";
    const VehicleId id = add_vehicle(delivers ? "Lorry" : random_->pick(cars), route);
    vehicles.source.at(id) = source;
    vehicles.set_target(id, InstanceId::of(target));
    if (delivers) {
      constexpr u8 goods = 17;
      vehicles.flags.at(id) |= VehicleFlag::transfer_to_target;
      vehicles.transfer_type.at(id) = goods;
      vehicles.transfer_size.at(id) = 8000;
    }
    const auto seats = site_->editor.create<CitizenUnitId>();
    citizens_->units.flags.at(seats) |= CitizenUnitFlag::vehicle;
    citizens_->units.citizens.at(seats)[0] = driver;
    vehicles.citizen_units.at(id) = seats;
  }

  Site* site_;
  Random* random_;
  Router router_;
  Paths* paths_;
  CitizenSection* citizens_;
  VehicleSection* vehicles_;
  std::vector<std::vector<BuildingId>> doors_;  ///< By segment.
  std::vector<std::pair<SegmentId, BuildingId>> addresses_;
  SlotSet away_;
};

/// Moves a traveller to the next unit of its route, or along the one that it is on.
template <class Travellers>
void move_on(Editor& editor, Travellers& travellers, typename Travellers::Key id, Random& random) {
  const auto& paths = static_cast<const Paths&>(editor.table(Kind::path));
  const PathId next = paths.next[travellers.path[id]];
  if (paths.contains(next)) editor.drop_path(std::exchange(travellers.path.at(id), next));
  if (editor.network().segments.contains(paths.segments[travellers.path[id]][0]))
    put_on_path(editor.network(), paths, travellers, id, random);
}

}  // namespace

TrafficCounts TrafficCounts::of(const City& city) {
  return {city.table_of(Kind::vehicle)->size(), city.table_of(Kind::citizen_instance)->size(),
          city.table_of(Kind::parked_vehicle)->size()};
}

void fill_traffic(Site& site, Random& random, const TrafficCounts& wanted) {
  Dispatcher dispatcher(site, random);
  dispatcher.send_buses();
  dispatcher.send(Kind::vehicle, wanted.vehicles);
  dispatcher.send(Kind::citizen_instance, wanted.walkers);
  dispatcher.park(wanted.parked);
}

void let_traffic_arrive(City& city, Random& random) {
  // An editor of its own, so that the caller's uses the freed slots again, as the game would.
  Editor editor(city);
  auto& section = editor.edit<VehicleSection>();
  auto& people_section = editor.edit<CitizenSection>();
  const auto come_home = [&](CitizenId id) {
    if (people_section.citizens.contains(id)) people_section.citizens.flags.at(id) &= ~CitizenFlag::location;
  };
  Vehicles& vehicles = section.vehicles;
  for (const VehicleId id : vehicles.ids()) {
    // Trailers and cargo have no path, and go with what carries them.
    if (!vehicles.path[id] || (vehicles.flags[id] & VehicleFlag::custom_name) != 0) continue;
    if (vehicles.line[id] || random.one_in(5)) {
      move_on(editor, vehicles, id, random);
      continue;
    }
    come_home(people_section.units.citizens[vehicles.citizen_units[id]][0]);
    release_vehicle(editor, id);
  }
  CitizenInstances& walkers = people_section.instances;
  for (const CitizenInstanceId id : walkers.ids()) {
    if (!walkers.path[id] || (walkers.flags[id] & CitizenInstanceFlag::custom_name) != 0) continue;
    if (random.one_in(5)) {
      move_on(editor, walkers, id, random);
      continue;
    }
    come_home(walkers.citizen[id]);
    editor.drop_path(walkers.path[id]);
    editor.destroy(id);
  }
  for (const ParkedVehicleId id : section.parked.ids()) {
    if (random.one_in(2)) editor.destroy(id);
  }
  editor.finish();
}

}  // namespace cityvc
