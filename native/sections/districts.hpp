#pragma once

#include <tuple>

#include "sections/grid.hpp"
#include "sections/parks.hpp"

namespace cityvc {

/// Of districts and parks alike. From memory.
struct DistrictFlag {
  static constexpr u32 custom_name = 0x2;
};

/// Slot 0 is live and stands for the whole city. policies.hpp names the bits of the masks.
struct Districts : SlotTable<DistrictId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", derived};
  Column<u32> specializations{this, "specializations", edit};
  Column<u32> service_policies{this, "service_policies", edit};
  Column<u32> taxation_policies{this, "taxation_policies", edit};
  Column<u32> planning_policies{this, "planning_policies", edit};
  Column<u32> special_policies{this, "special_policies", edit};
  /// The policies that have lately had an effect.
  Column<u32> specialization_effects{this, "specialization_effects", simulation};
  Column<u32> service_effects{this, "service_effects", simulation};
  Column<u32> taxation_effects{this, "taxation_effects", simulation};
  Column<u32> planning_effects{this, "planning_effects", simulation};
  Column<u32> special_effects{this, "special_effects", simulation};
  Column<u32> event_policies{this, "event_policies", edit.since(248)};
  Column<u32> event_effects{this, "event_effects", simulation.since(248)};

  /// It picks the default name.
  Column<u64> random_seed{this, "random_seed", derived};
  Column<u32> temp_population{this, "temp_population", simulation};
  Column<u32> population{this, "population", simulation};
  Column<std::array<i16, 16>> population_changes{this, "population_changes", simulation};
  Column<u8> happiness{this, "happiness", simulation};
  Column<u8> crime_rate{this, "crime_rate", simulation.since(203)};

  // Counters, cut wherever a format added some.
  Column<RawBytes<30>> ages{this, "ages", simulation};
  Column<RawBytes<30>> health{this, "health", simulation.since(113003)};
  Column<RawBytes<7>> lifespan{this, "lifespan", simulation.since(113006)};
  Column<RawBytes<18>> school_demand{this, "school_demand", simulation.since(112031)};
  Column<std::array<RawBytes<75>, 6>> zones{this, "zones", simulation};
  Column<std::array<RawBytes<4>, 6>> collapsed{this, "collapsed", simulation.since(256)};
  Column<RawBytes<144>> specialized{this, "specialized", simulation.since(218)};
  Column<RawBytes<72>> green_specialized{this, "green_specialized", simulation.since(109006)};
  Column<RawBytes<12>> births_and_deaths{this, "births_and_deaths", simulation};
  Column<RawBytes<132>> education{this, "education", simulation};
  Column<RawBytes<86>> capacities{this, "capacities", simulation};
  Column<RawBytes<12>> jails{this, "jails", simulation.since(215)};
  Column<RawBytes<8>> criminals{this, "criminals", simulation.since(216)};
  Column<RawBytes<4>> taxis{this, "taxis", simulation.since(219)};
  Column<RawBytes<16>> snow_dumps{this, "snow_dumps", simulation.since(226)};
  Column<RawBytes<6>> heating{this, "heating", simulation.since(228)};
  Column<RawBytes<8>> snow_cover{this, "snow_cover", simulation.since(240)};
  Column<RawBytes<28>> tanks_and_shelters{this, "tanks_and_shelters", simulation.since(307)};
  Column<RawBytes<12>> power_sources{this, "power_sources", simulation.since(109010)};
  Column<RawBytes<6>> libraries{this, "libraries", simulation.since(112006)};
  Column<RawBytes<24>> care{this, "care", simulation.since(116008)};
  Column<RawBytes<90>> industries{this, "industries", simulation.since(116011)};
  Column<std::array<RawBytes<72>, 5>> consumption{this, "consumption", simulation};
  Column<std::array<RawBytes<6>, 5>> heat_consumption{this, "heat_consumption", simulation.since(234)};
  Column<RawBytes<24>> usage{this, "usage", simulation.since(239)};
  Column<RawBytes<15>> ground{this, "ground", simulation};
  Column<std::array<RawBytes<60>, 2>> trade{this, "trade", simulation};
  Column<std::array<RawBytes<12>, 2>> mail_trade{this, "mail_trade", simulation.since(111014)};
  Column<std::array<RawBytes<12>, 2>> fish_trade{this, "fish_trade", simulation.since(113013)};
  Column<std::array<RawBytes<9>, 3>> tourist_visits{this, "tourist_visits", simulation};
  Column<std::array<RawBytes<6>, 3>> tourists{this, "tourists", simulation.since(117011)};
  Column<RawBytes<44>> subcultures{this, "subcultures", simulation.since(207)};

  // From format 117009, stored only for slot 0.
  Column<RawBytes<12>> hotel_counts{this, "hotel_counts", simulation.since(117004)};
  Column<std::array<u8, 4>> hotel_colour{this, "hotel_colour", edit.since(117007)};
  Column<RawBytes<9>> hotel_popularity{this, "hotel_popularity", simulation.since(117008)};
  TextColumn hotel_name{this, "hotel_name", edit.since(117009)};
  Column<i8> hotel_chain{this, "hotel_chain", edit.since(117009)};
  Column<RawBytes<6>> hotel_bonus{this, "hotel_bonus", simulation.since(117009)};

  TextColumn style{this, "style", edit.since(217)};
  Column<RawBytes<6>> library_visitors{this, "library_visitors", simulation.since(112006)};
  Column<i8> airline{this, "airline", edit.since(114003)};
};

/// Up to four areas share a cell, the strongest first. An area of strength 0 is only a placeholder, so paint
/// is compared and copied by whole cells.
template <class AreaId>
struct PaintCell {
  std::array<AreaId, 4> areas{{{0}, {1}, {2}, {3}}};
  std::array<u8, 4> strengths{255, 0, 0, 0};

  bool operator==(const PaintCell&) const = default;
};

template <class AreaId>
struct PaintGrid : List {
  static constexpr GridShape game_shape{512, 19.2F};
  static constexpr GridShape wide_shape{900, 19.2F};

  using List::List;
  Column<AreaId> area1{this, "area1", edit.may_dangle()};
  Column<AreaId> area2{this, "area2", edit.may_dangle()};
  Column<AreaId> area3{this, "area3", edit.may_dangle()};
  Column<AreaId> area4{this, "area4", edit.may_dangle()};
  Column<u8> strength1{this, "strength1", edit};
  Column<u8> strength2{this, "strength2", edit};
  Column<u8> strength3{this, "strength3", edit};
  Column<u8> strength4{this, "strength4", edit};

  GridShape shape() const { return size() == wide_shape.cell_count() ? wide_shape : game_shape; }
  PaintCell<AreaId> get(size_t cell) const {
    return {{area1[cell], area2[cell], area3[cell], area4[cell]},
            {strength1[cell], strength2[cell], strength3[cell], strength4[cell]}};
  }
  void set(size_t cell, const PaintCell<AreaId>& paint) {
    std::tie(area1.at(cell), area2.at(cell), area3.at(cell), area4.at(cell)) = std::tuple_cat(paint.areas);
    std::tie(strength1.at(cell), strength2.at(cell), strength3.at(cell), strength4.at(cell)) =
        std::tuple_cat(paint.strengths);
  }
};

struct DistrictSection : Section {
  static constexpr std::string_view tag = "DistrictManager";

  TextValue airline_name{this, "airline_name", edit.since(114006)};
  Value<u8> airport_panel_opened{this, "airport_panel_opened", simulation.since(114007)};
  Districts districts{this, "districts"};
  Parks parks{this, "parks"};
  Deliveries deliveries{this, "deliveries"};
  PaintGrid<DistrictId> game_district_paint{this, "district_paint"};
  PaintGrid<ParkId> game_park_paint{this, "park_paint"};
  TextValue guides{this, "guides", simulation};
  Value<std::array<u32, 2>> policy_message_frames{this, "policy_message_frames", simulation};
  Value<u32> policies_set{this, "policies_set", simulation};

  /// Empty without 81 Tiles 2.
  PaintGrid<DistrictId> wide_district_paint{this, "wide_district_paint"};
  PaintGrid<ParkId> wide_park_paint{this, "wide_park_paint"};
  TextValue wide_type{this, "wide_type", derived.from_mod()};

  /// The grids that the game will use.
  const PaintGrid<DistrictId>& district_paint() const {
    return is_wide() ? wide_district_paint : game_district_paint;
  }
  PaintGrid<DistrictId>& district_paint() { return is_wide() ? wide_district_paint : game_district_paint; }
  const PaintGrid<ParkId>& park_paint() const { return is_wide() ? wide_park_paint : game_park_paint; }
  PaintGrid<ParkId>& park_paint() { return is_wide() ? wide_park_paint : game_park_paint; }
  bool is_wide() const { return wide_type.stored(); }

  void layout(Codec& io) override;
  std::span<const SideTable> side_tables() const override;
  std::unique_ptr<Section> settled() const override;
};

}  // namespace cityvc
