#pragma once

#include "edit/editor.hpp"

namespace cityvc {

inline constexpr u32 frames_per_week = 4096;
/// Dates count 100 ns.
inline constexpr i64 ticks_per_day = 864'000'000'000;

/// The churn of play with no edit in it, on any city whose sections decode. It calls `Editor::finish`.
void let_time_pass(Editor& editor, Random& random, double days);

}  // namespace cityvc
