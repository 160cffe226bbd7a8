#include "city/survey.hpp"

#include <fmt/core.h>

#include "city/ground.hpp"
#include "city/lines.hpp"
#include "city/paint.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

std::vector<InstanceId> find_node_owners(const City& city, const Network& network) {
  std::vector<InstanceId> owners(network.nodes.capacity());
  if (const auto* section = city.find<BuildingSection>()) {
    for (const BuildingId id : section->buildings.ids()) {
      for (NodeId node = section->buildings.net_node[id]; network.nodes.contains(node) && !owners[node.value];
           node = network.nodes.next_building_node[node]) {
        owners[node.value] = InstanceId::of(id);
      }
    }
  }
  if (const auto* section = city.find<TransitSection>()) {
    for (const LineId id : section->lines.ids()) {
      for (const Stop stop : stops_of(network, section->lines.first_stop[id]))
        owners[stop.node.value] = InstanceId::of(id);
    }
  }
  return owners;
}

template <class OwnerId>
std::string choice_of(const City& city, const VehicleChoices<OwnerId>& choices, u32 slot) {
  const auto owners = choices.owner.all();
  const size_t index = std::ranges::find(owners, OwnerId::of(slot)) - owners.begin();
  if (choices.known_name[index] == 0) return std::string(choices.new_name[index]);
  return city.shared_text(choices.known_name[index] - 1).value_or("");
}

}  // namespace

const ZoneMap* Survey::zone_map() const {
  if (!zone_map_) {
    if (const auto* zones = city.find<ZoneSection>()) zone_map_.emplace(zones->blocks);
  }
  return zone_map_ ? &*zone_map_ : nullptr;
}

InstanceId Survey::owner(NodeId node) const {
  if (node_owners_.empty()) node_owners_ = find_node_owners(city, network());
  return node.value < node_owners_.size() ? node_owners_[node.value] : InstanceId{};
}

InstanceId Survey::owner(SegmentId segment) const {
  const bool untouchable = (network().segments.flags[segment] & SegmentFlag::untouchable) != 0;
  for (const NodeId node : network().ends(segment)) {
    if (owner(node).kind() == Kind::line || (owner(node) && untouchable)) return owner(node);
  }
  return {};
}

bool Survey::grew(BuildingId id) const {
  const Buildings& buildings = roles().buildings;
  const Placement placement = roles().info(id).placement;
  constexpr u32 players_marks = BuildingFlag::historical | BuildingFlag::custom_name;
  if (placement == Placement::placed || placement == Placement::part || roles().parent(id)) return false;
  if ((buildings.flags[id] & players_marks) != 0) return false;
  constexpr u8 largest_zoned_lot = 4;
  const bool could_grow =
      !buildings.net_node[id] && std::max(buildings.width[id], buildings.length[id]) <= largest_zoned_lot;
  if (placement == Placement::unknown && !could_grow) return false;
  if (zone_map() == nullptr) return placement == Placement::zoned;
  return stands_on_zoning(*zone_map(), buildings.position[id].flat());
}

Box Survey::bounds(InstanceId object) const {
  const u32 slot = object.slot();
  const Table* table = city.table_of(object.kind());
  if (table == nullptr || slot == 0 || !table->slot_row(slot)) return {};
  switch (object.kind()) {
    case Kind::node: return Box::around(network().nodes.position[NodeId::of(slot)].flat(), 0);
    case Kind::segment: return network().curve(SegmentId::of(slot)).bounds();
    case Kind::building: return lot_of(roles().buildings, BuildingId::of(slot)).bounds();
    case Kind::tree:
      return Box::around(scenery_position(static_cast<const Trees&>(*table), TreeId::of(slot)), 0);
    case Kind::prop:
      return Box::around(scenery_position(static_cast<const Props&>(*table), PropId::of(slot)), 0);
    case Kind::district:
      if (district_bounds_.empty())
        district_bounds_ = Paint<DistrictId>(city.get<DistrictSection>()).bounds();
      return district_bounds_[slot];
    case Kind::park:
      if (park_bounds_.empty()) park_bounds_ = Paint<ParkId>(city.get<DistrictSection>()).bounds();
      return park_bounds_[slot];
    case Kind::line: {
      Box box;
      if (city.find<NetSection>() == nullptr) return box;
      for (const Stop stop :
           stops_of(network(), static_cast<const Lines&>(*table).first_stop[LineId::of(slot)])) {
        box.add(network().nodes.position[stop.node].flat());
      }
      return box;
    }
    default: return {};
  }
}

std::string Survey::title(InstanceId object) const {
  if (const std::string_view name = names().of(object); !name.empty()) return std::string(name);
  if (object.kind() == Kind::line) {
    const Lines& lines = city.get<TransitSection>().lines;
    const auto id = LineId::of(object.slot());
    return fmt::format("{} Line {}", display_name(lines.prefab[id]), lines.number[id]);
  }
  if (object.kind() == Kind::district && object.slot() == 0) return "the whole city";
  // The game makes default names from a seed and its own word lists, which we lack.
  return fmt::format("unnamed {} {}", kind_name(object.kind()), object.slot());
}

std::string Survey::district_at(Vec2 point) const {
  const auto* section = city.find<DistrictSection>();
  if (section == nullptr) return {};
  if (const DistrictId id = Paint<DistrictId>(*section).area_at(point)) return title(InstanceId::of(id));
  const ParkId park = Paint<ParkId>(*section).area_at(point);
  return park ? title(InstanceId::of(park)) : std::string();
}

std::string Survey::vehicle_choice(InstanceId chooser, bool second) const {
  if (chooser.kind() == Kind::line)
    return choice_of(city, city.get<TransitSection>().vehicle_choices, chooser.slot());
  const auto& section = city.get<BuildingSection>();
  return choice_of(city, second ? section.second_vehicle_choices : section.vehicle_choices, chooser.slot());
}

}  // namespace cityvc
