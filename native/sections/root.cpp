#include "sections/root.hpp"

#include <fmt/core.h>

namespace cityvc {

void GameSection::layout(Codec& io) {
  io.fields(Codec::own, city_id, environment, scenario_asset, scenario_name, scenario_won, scenario_failed,
            start_date, map_name);
  if (io.format() >= 298) io.records(io.count<u32>(overrides, 2), overrides.key, overrides.enabled);
  io.fields(Codec::own, left_hand_traffic, achievements_disabled, date, hour, map_game_version,
            first_game_version, game_version, format);
}

SaveContext GameSection::context(Format stream_format) const {
  SaveContext context{stream_format, *game_version};
  for (const Row row : overrides.rows()) {
    if (overrides.enabled[row] == 1) context.overrides.emplace_back(overrides.key[row]);
  }
  return context;
}

void ClockSection::layout(Codec& io) {
  io.fields(Codec::own, tick, frame, build_index, random_seed, day_offset, build_index_history);
}

std::string game_version_text(u32 version) {
  constexpr u32 final_release = 15;
  return fmt::format("{}.{}.{}-{}{}", version >> 27, version >> 22 & 31, version >> 17 & 31,
                     (version >> 13 & 15) == final_release ? "f" : "dev", version >> 8 & 31);
}

}  // namespace cityvc
