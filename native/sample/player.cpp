#include "sample/player.hpp"

#include <fmt/core.h>

#include "sample/moves.hpp"

namespace cityvc {

std::string done_at(std::string_view what, Vec2 place) {
  return fmt::format("{} at {:.0f}, {:.0f}", what, place.x, place.z);
}

std::vector<std::string> play_at_random(Editor& editor, Random& random, const Box& area, size_t edit_count,
                                        const PlayOptions& options) {
  std::vector<Move> moves;
  for (const auto some :
       {network_moves(), land_moves(), options.city_wide ? city_wide_moves() : std::span<const Move>()})
    moves.insert(moves.end(), some.begin(), some.end());
  editor.finish();
  Site site(editor);
  std::vector<std::string> done;
  for (size_t tries = 0; done.size() < edit_count && tries < 50 * edit_count; ++tries) {
    const Vec2 spot{random.between(area.low.x, area.high.x), random.between(area.low.z, area.high.z)};
    std::string what = random.pick(moves)({site, random, area, spot});
    if (what.empty()) continue;
    done.push_back(std::move(what));
    editor.finish();
  }
  return done;
}

}  // namespace cityvc
