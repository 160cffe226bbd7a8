#pragma once

#include <numeric>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

/// Disjoint sets of the numbers below a count. Each set is named by its lowest member.
class Groups {
 public:
  explicit Groups(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  u32 of(size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return static_cast<u32>(member);
  }
  void join(size_t a, size_t b) {
    const u32 first = of(a);
    const u32 second = of(b);
    parents_[std::max(first, second)] = std::min(first, second);
  }
  /// Each set's members in ascending order, the sets in the order of their names.
  std::vector<std::vector<u32>> all() {
    std::vector<std::vector<u32>> sets;
    std::vector<u32> positions(parents_.size());
    for (u32 member = 0; member < parents_.size(); ++member) {
      if (of(member) == member) {
        positions[member] = static_cast<u32>(sets.size());
        sets.emplace_back();
      }
      sets[positions[of(member)]].push_back(member);
    }
    return sets;
  }

 private:
  std::vector<u32> parents_;
};

}  // namespace cityvc
