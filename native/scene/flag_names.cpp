#include "scene/flag_names.hpp"

#include <fmt/core.h>

#include "sections/citizens.hpp"
#include "sections/districts.hpp"
#include "sections/flags.hpp"
#include "sections/policies.hpp"
#include "sections/transit.hpp"
#include "sections/vehicles.hpp"

namespace cityvc {
namespace {

struct Flag {
  u64 bit;
  std::string_view name;
};

// Spells each name once, so that it cannot part from its constant.
#define FLAG(name) \
  Flag { Word::name, #name }

std::vector<Flag> flags_of(Kind kind) {
  switch (kind) {
    case Kind::node: {
      using Word = NodeFlag;
      return {FLAG(original),      FLAG(disabled),
              FLAG(end),           FLAG(middle),
              FLAG(bend),          FLAG(junction),
              FLAG(moveable),      FLAG(untouchable),
              FLAG(outside),       FLAG(temporary),
              FLAG(twin),          FLAG(fixed),
              FLAG(on_ground),     FLAG(underground),
              FLAG(transition),    FLAG(level_crossing),
              FLAG(one_way_out),   FLAG(traffic_lights),
              FLAG(one_way_in),    FLAG(asym_forward),
              FLAG(asym_backward), FLAG(custom_traffic_lights)};
    }
    case Kind::segment: {
      using Word = SegmentFlag;
      return {FLAG(original),     FLAG(collapsed),     FLAG(invert),       FLAG(untouchable),
              FLAG(end),          FLAG(bend),          FLAG(waiting_path), FLAG(path_failed),
              FLAG(path_length),  FLAG(traffic_start), FLAG(traffic_end),  FLAG(crossing_start),
              FLAG(crossing_end), FLAG(stop_right),    FLAG(stop_left),    FLAG(stop_right2),
              FLAG(stop_left2),   FLAG(custom_name),   FLAG(yield_start),  FLAG(yield_end)};
    }
    case Kind::lane: {
      using Word = LaneFlag;
      return {FLAG(inverted), FLAG(forward), FLAG(stop), FLAG(stop2)};
    }
    case Kind::building: {
      using Word = BuildingFlag;
      return {FLAG(original),    FLAG(custom_name),  FLAG(untouchable), FLAG(fixed_height), FLAG(incoming),
              FLAG(outgoing),    FLAG(high_density), FLAG(completed),   FLAG(active),       FLAG(abandoned),
              FLAG(demolishing), FLAG(downgrading),  FLAG(collapsed),   FLAG(historical)};
    }
    case Kind::tree: {
      using Word = TreeFlag;
      return {FLAG(hidden), FLAG(single), FLAG(fixed_height)};
    }
    case Kind::prop: {
      using Word = PropFlag;
      return {FLAG(hidden),  FLAG(single),    FLAG(fixed_height),
              FLAG(blocked), FLAG(team_logo), FLAG(event_logo)};
    }
    case Kind::line: {
      using Word = LineFlag;
      return {FLAG(complete),     FLAG(temporary),      FLAG(hidden),        FLAG(selected),
              FLAG(invalid),      FLAG(complete_set),   FLAG(custom_colour), FLAG(custom_name),
              FLAG(disabled_day), FLAG(disabled_night), FLAG(highlighted)};
    }
    case Kind::district:
    case Kind::park: {
      using Word = DistrictFlag;
      return {FLAG(custom_name)};
    }
    case Kind::citizen: {
      using Word = CitizenFlag;
      return {FLAG(tourist),       FLAG(sick),        FLAG(dead),       FLAG(student),    FLAG(moving_in),
              FLAG(dummy_traffic), FLAG(arrested),    FLAG(evacuating), FLAG(education1), FLAG(education2),
              FLAG(education3),    FLAG(custom_name), FLAG(at_work),    FLAG(visiting)};
    }
    case Kind::citizen_unit: {
      using Word = CitizenUnitFlag;
      return {FLAG(home), FLAG(work), FLAG(visit), FLAG(vehicle), FLAG(student)};
    }
    case Kind::citizen_instance: {
      using Word = CitizenInstanceFlag;
      return {FLAG(underground),   FLAG(custom_name),       FLAG(character),        FLAG(inside_building),
              FLAG(waiting_path),  FLAG(waiting_transport), FLAG(entering_vehicle), FLAG(on_path),
              FLAG(custom_colour), FLAG(target_is_node)};
    }
    case Kind::vehicle: {
      using Word = VehicleFlag;
      return {FLAG(spawned),
              FLAG(inverted),
              FLAG(transfer_to_target),
              FLAG(transfer_to_source),
              FLAG(waiting_path),
              FLAG(stopped),
              FLAG(leaving),
              FLAG(arriving),
              FLAG(reversed),
              FLAG(flying),
              FLAG(waiting_space),
              FLAG(waiting_cargo),
              FLAG(going_back),
              FLAG(waiting_target),
              FLAG(importing),
              FLAG(exporting),
              FLAG(parking),
              FLAG(custom_name),
              FLAG(dummy_traffic)};
    }
    case Kind::parked_vehicle: {
      using Word = ParkedVehicleFlag;
      return {FLAG(needs_update)};
    }
    default: return {};
  }
}

#undef FLAG

}  // namespace

std::vector<std::string> bit_names(const Table& table, const ColumnBase& column) {
  const bool policies = is_policy_mask(column);
  if (column.shape().count != 1 || (!policies && (column.name() != "flags" || table.kind() == Kind::none)))
    return {};
  std::vector<std::string> names(size_t{8} * column.shape().width);
  for (size_t bit = 0; bit < names.size(); ++bit)
    names[bit] = policies ? policy_name(column, bit) : fmt::format("bit {}", bit);
  if (policies) return names;
  names[0] = "created";
  const std::vector<Flag> flags = flags_of(table.kind());
  if (!flags.empty() && table.kind() != Kind::citizen) names[1] = "deleted";
  for (const Flag& flag : flags) names.at(std::countr_zero(flag.bit)) = flag.name;
  return names;
}

}  // namespace cityvc
