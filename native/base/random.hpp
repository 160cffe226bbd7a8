#pragma once

#include "base/bytes.hpp"

namespace cityvc {

/// SplitMix64. The standard distributions differ between libraries, and a seed must give the same city on
/// all.
class Random {
 public:
  explicit Random(u64 seed) : state_(seed) {}

  u64 next() {
    u64 mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }
  /// In [0, end).
  u32 below(size_t end) { return static_cast<u32>((next() >> 32) * end >> 32); }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(next() >> 40) * 0x1p-24F;
  }
  bool one_in(size_t times) { return below(times) == 0; }
  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  u64 state_;
};

}  // namespace cityvc
