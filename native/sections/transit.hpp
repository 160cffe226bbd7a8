#pragma once

#include "sections/common.hpp"

namespace cityvc {

struct LineFlag {
  static constexpr u32 complete = 0x4, temporary = 0x8, hidden = 0x10, selected = 0x20, invalid = 0x40,
                       complete_set = 0x80, custom_colour = 0x100, custom_name = 0x200, disabled_day = 0x1000,
                       disabled_night = 0x2000, highlighted = 0x10000;
};

/// Eight groups of passengers, each with a running, a final and an average count of three bytes.
using PassengerCounts = RawBytes<72>;

struct Lines : SlotTable<LineId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags",
                    edit.bits(LineFlag::custom_colour | LineFlag::disabled_day | LineFlag::disabled_night)};
  TextColumn prefab{this, "prefab", edit};
  /// Counts from 1 within its type of transport.
  Column<u16> number{this, "number", derived};
  /// The segment that starts at a stop ends at the next.
  Column<NodeId> first_stop{this, "first_stop", derived};
  Column<std::array<u8, 3>> colour{this, "colour", edit};
  /// The shelter of an evacuation route.
  Column<BuildingId> building{this, "building", derived.since(288)};
  /// In per cent; it decides the number of vehicles.
  Column<u16> budget{this, "budget", edit.since(314)};
  Column<float> length{this, "length", simulation.since(314)};
  Column<u8> average_interval{this, "average_interval", simulation.since(320)};
  Column<u16> ticket_price{this, "ticket_price", edit.since(110023)};
  Column<PassengerCounts> passengers{this, "passengers", simulation};
  Column<u16> old_vehicle_number{this, "old_vehicle_number", derived.since(112004).before(112022)};
  /// Later formats have `TransitSection::vehicle_choices`.
  TextColumn vehicle{this, "vehicle", edit.since(112022).before(114001)};
};

/// One row for each type of transport.
struct TransportTypes : List {
  using List::List;
  Column<u16> last_line_number{this, "last_line_number", derived};
  Column<PassengerCounts> passengers{this, "passengers", simulation};
};

struct TransitSection : Section {
  static constexpr std::string_view tag = "TransportManager";

  Lines lines{this, "lines"};
  PrefabObjects prefab_milestones{this, "prefab_milestones"};
  TransportTypes types{this, "types"};
  TextValue guides{this, "guides", simulation.since(316)};
  VehicleChoices<LineId> vehicle_choices{this, "vehicle_choices"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
