#pragma once

// The bits of the game's flags words that we act on. docs/format.md says which are confirmed.

#include "base/bytes.hpp"

namespace cityvc {

/// The first is in every flags word. Citizens, paths and districts give the second another meaning.
inline constexpr u16 created_flag = 0x1;
inline constexpr u16 deleted_flag = 0x2;

struct NodeFlag {
  static constexpr u32 original = 0x4, disabled = 0x8, end = 0x10, middle = 0x20, bend = 0x40,
                       junction = 0x80, moveable = 0x100, untouchable = 0x200, outside = 0x400,
                       temporary = 0x800, twin = 0x1000, fixed = 0x2000, on_ground = 0x4000,
                       underground = 0x80000, transition = 0x100000, level_crossing = 0x200000,
                       one_way_out = 0x400000, traffic_lights = 0x800000, one_way_in = 0x1000000,
                       asym_forward = 0x20000000, asym_backward = 0x40000000,
                       custom_traffic_lights = 0x80000000;
};

struct SegmentFlag {
  static constexpr u32 original = 0x4, collapsed = 0x8, invert = 0x10, untouchable = 0x20, end = 0x40,
                       bend = 0x80, waiting_path = 0x100, path_failed = 0x200, path_length = 0x400,
                       traffic_start = 0x1000, traffic_end = 0x2000, crossing_start = 0x4000,
                       crossing_end = 0x8000, stop_right = 0x10000, stop_left = 0x20000,
                       stop_right2 = 0x40000, stop_left2 = 0x80000, custom_name = 0x8000000,
                       yield_start = 0x40000000, yield_end = 0x80000000;
};

struct LaneFlag {
  static constexpr u16 inverted = 0x4, forward = 0x10, stop = 0x100, stop2 = 0x200;
};

struct BuildingFlag {
  static constexpr u32 original = 0x4, custom_name = 0x8, untouchable = 0x10, fixed_height = 0x20,
                       incoming = 0x40, outgoing = 0x80, high_density = 0x800, completed = 0x10000,
                       active = 0x20000, abandoned = 0x40000, demolishing = 0x80000, downgrading = 0x200000,
                       collapsed = 0x400000, historical = 0x80000000;
};

struct TreeFlag {
  /// A growth stage of zero means that something covers the tree.
  static constexpr u16 hidden = 0x4, single = 0x10, fixed_height = 0x20, fire = 0xC0, growth = 0xF00;
};

struct PropFlag {
  static constexpr u16 hidden = 0x4, single = 0x10, fixed_height = 0x20, blocked = 0x40, logo_kind = 0x300,
                       team_logo = 0x100, event_logo = 0x200;
};

}  // namespace cityvc
