#pragma once

#include <compare>
#include <string_view>

#include "base/bytes.hpp"

namespace cityvc {

/// Kinds of object. Up to `park` the numbers are those of the game's InstanceID.
enum class Kind : u8 {
  none = 0,
  building = 1,
  vehicle = 2,
  district = 3,
  citizen = 4,
  node = 5,
  segment = 6,
  parked_vehicle = 7,
  line = 8,
  citizen_instance = 9,
  prop = 10,
  tree = 11,
  event = 12,
  lane = 13,
  disaster = 16,
  radio_channel = 18,
  radio_content = 19,
  park = 20,
  zone_block = 32,
  path,
  citizen_unit,
  water_source,
  event_route,
  investment,
  cell,      ///< Of a grid that stores only some of its cells.
  instance,  ///< Any kind: the value is an InstanceId.
};
inline constexpr size_t kind_count = static_cast<size_t>(Kind::instance) + 1;

/// "zone block".
std::string_view kind_name(Kind kind);

/// A slot in one of the game's buffers. Zero refers to nothing.
template <Kind K, class Number>
struct Id {
  static constexpr Kind kind = K;
  Number value = 0;

  static constexpr Id of(size_t slot) { return {static_cast<Number>(slot)}; }
  explicit constexpr operator bool() const { return value != 0; }
  constexpr auto operator<=>(const Id&) const = default;  // NOLINT(modernize-use-nullptr)
};

using BuildingId = Id<Kind::building, u16>;
using VehicleId = Id<Kind::vehicle, u16>;
using DistrictId = Id<Kind::district, u8>;
using CitizenId = Id<Kind::citizen, u32>;
using NodeId = Id<Kind::node, u16>;
using SegmentId = Id<Kind::segment, u16>;
using ParkedVehicleId = Id<Kind::parked_vehicle, u16>;
using LineId = Id<Kind::line, u16>;
using CitizenInstanceId = Id<Kind::citizen_instance, u16>;
using PropId = Id<Kind::prop, u32>;
using TreeId = Id<Kind::tree, u32>;
using EventId = Id<Kind::event, u16>;
using LaneId = Id<Kind::lane, u32>;
using DisasterId = Id<Kind::disaster, u16>;
using ParkId = Id<Kind::park, u8>;
using ZoneBlockId = Id<Kind::zone_block, u16>;
using PathId = Id<Kind::path, u32>;
using CitizenUnitId = Id<Kind::citizen_unit, u32>;
using WaterSourceId = Id<Kind::water_source, u16>;
using EventRouteId = Id<Kind::event_route, u16>;
using CellId = Id<Kind::cell, u32>;

/// A reference to an object of any kind: the kind in the top byte, the slot below.
struct InstanceId {
  u32 value = 0;

  static constexpr InstanceId of(Kind kind, u32 slot) { return {static_cast<u32>(kind) << 24 | slot}; }
  template <Kind K, class Number>
  static constexpr InstanceId of(Id<K, Number> id) {
    return of(K, id.value);
  }
  constexpr Kind kind() const { return static_cast<Kind>(value >> 24); }
  constexpr u32 slot() const { return value & 0xFFFFFF; }
  explicit constexpr operator bool() const { return value != 0; }
  constexpr auto operator<=>(const InstanceId&) const = default;  // NOLINT(modernize-use-nullptr)
};

}  // namespace cityvc
