#pragma once

#include "edit/editor.hpp"

namespace cityvc {

struct PlayOptions {
  /// Also policies, taxes, budgets, loans and tiles, which belong to no area.
  bool city_wide = false;
};

/// Makes random edits of every kind in and around an area, as carefully as the game would, and returns a
/// line about each. There are fewer than `edit_count` only if the area leaves nothing to do. New roads and
/// bus routes may reach some 300 m beyond it. It calls `Editor::finish`.
std::vector<std::string> play_at_random(Editor& editor, Random& random, const Box& area, size_t edit_count,
                                        const PlayOptions& options = {});

}  // namespace cityvc
