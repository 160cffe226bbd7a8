#pragma once

// What comes before the managers: the short first stream, and the root object of the second.

#include "sections/codec.hpp"

namespace cityvc {

struct ModOverrides : List {
  using List::List;
  TextColumn key{this, "key", derived};
  Column<u8> enabled{this, "enabled", derived};
};

/// The game's SimulationMetaData.
struct GameSection : Section {
  static constexpr std::string_view tag = "SimulationMetaData";

  /// The same for every save of one city.
  TextValue city_id{this, "city_id", derived.since(161)};
  TextValue environment{this, "environment", derived};
  TextValue scenario_asset{this, "scenario_asset", derived.since(292)};
  TextValue scenario_name{this, "scenario_name", derived.since(290)};
  Value<u8> scenario_won{this, "scenario_won", simulation.since(290)};
  Value<u8> scenario_failed{this, "scenario_failed", simulation.since(290)};
  /// Dates are .NET ticks: 100 ns since the year 1.
  Value<i64> start_date{this, "start_date", derived.since(109001).also(322, 109000)};
  TextValue map_name{this, "map_name", derived.since(109001).also(322, 109000)};
  ModOverrides overrides{this, "overrides"};
  /// 0 undefined, 1 false, 2 true.
  Value<u8> left_hand_traffic{this, "left_hand_traffic", derived};
  Value<u8> achievements_disabled{this, "achievements_disabled", derived.since(192)};
  Value<i64> date{this, "date", simulation.since(183)};
  Value<float> hour{this, "hour", simulation.since(212)};
  Value<u32> map_game_version{this, "map_game_version", derived.since(197)};
  Value<u32> first_game_version{this, "first_game_version", derived.since(197)};
  Value<u32> game_version{this, "game_version", derived.since(191)};
  Value<u32> format{this, "format", derived.since(191)};

  void layout(Codec& io) override;
  SaveContext context(Format stream_format) const;
};

/// The start of the game's SimulationManager. Its list of managers and the mod data follow.
struct ClockSection : Section {
  static constexpr std::string_view tag = "SimulationManager";

  Value<u32> tick{this, "tick", simulation};
  Value<u32> frame{this, "frame", simulation};
  /// The stamp that the next thing built will get.
  Value<u32> build_index{this, "build_index", derived};
  Value<u64> random_seed{this, "random_seed", simulation};
  Value<u32> day_offset{this, "day_offset", simulation.since(212)};
  Value<std::array<u32, 32>> build_index_history{this, "build_index_history", simulation.since(164)};

  void layout(Codec& io) override;
};

/// "1.21.1-f9", from the game's version word.
std::string game_version_text(u32 version);

}  // namespace cityvc
