#pragma once

#include <functional>

#include "sections/table.hpp"

namespace cityvc {

/// Which objects of one kind are the same object in two saves. A slot number alone says nothing: the game
/// reuses slots, and a merge renumbers.
class Matching {
 public:
  Matching() = default;
  Matching(const Table& before, const Table& after);

  /// Zero if it has no counterpart.
  u32 after_of(u32 before) const { return before < after_of_.size() ? after_of_[before] : 0; }
  u32 before_of(u32 after) const { return after < before_of_.size() ? before_of_[after] : 0; }
  template <Kind K, class Number>
  Id<K, Number> after_of(Id<K, Number> before) const {
    return Id<K, Number>::of(after_of(before.value));
  }
  template <Kind K, class Number>
  Id<K, Number> before_of(Id<K, Number> after) const {
    return Id<K, Number>::of(before_of(after.value));
  }

  /// What is still unmatched, in the order of rows.
  const std::vector<u32>& gone() const { return gone_; }
  const std::vector<u32>& fresh() const { return fresh_; }

  /// The first pass, which settles nearly everything: `same(slot)` is asked of slots that are live in both.
  /// Slots for which `skip_before` or `skip_after` holds take no part in any pass.
  template <class Same, class SkipBefore, class SkipAfter>
  void start(Same same, SkipBefore skip_before, SkipAfter skip_after) {
    for (const Row row : before_->rows()) {
      const u32 slot = before_->slot_of(row);
      if (slot == 0 || skip_before(slot)) continue;
      if (after_->slot_row(slot) && !skip_after(slot) && same(slot)) {
        pair(slot, slot);
      } else {
        gone_.push_back(slot);
      }
    }
    for (const Row row : after_->rows()) {
      const u32 slot = after_->slot_of(row);
      if (slot != 0 && before_of_[slot] == 0 && !skip_after(slot)) fresh_.push_back(slot);
    }
  }
  template <class Same>
  void start(Same same) {
    const auto none = [](u32 /*slot*/) { return false; };
    start(same, none, none);
  }
  /// Or start with only these, none matched.
  void start_with(std::vector<u32> before, std::vector<u32> after) {
    gone_ = std::move(before);
    fresh_ = std::move(after);
  }
  /// Pairs unmatched objects whose keys are equal and not zero.
  void match_keys(const std::function<u64(u32)>& before_key, const std::function<u64(u32)>& after_key);
  /// Pairs each unmatched object with the unmatched one that `propose` names, if any.
  void match_proposed(const std::function<u32(u32 before)>& propose);

 private:
  void pair(u32 before, u32 after) {
    after_of_[before] = after;
    before_of_[after] = before;
  }
  void forget_matched();

  const Table* before_ = nullptr;
  const Table* after_ = nullptr;
  std::vector<u32> after_of_, before_of_;
  std::vector<u32> gone_, fresh_;
};

/// Folds values into 64 bits, for `match_keys`. Never zero.
class Key {
 public:
  template <class... Values>
  static u64 of(const Values&... values) {
    Key key;
    (key.add(values), ...);
    return key.state_ | 1;
  }

 private:
  void add(u64 value);
  void add(std::string_view text);
  void add(float value) { add(u64{std::bit_cast<u32>(value + 0.0F)}); }  // Adding zero turns -0 into 0.
  void add(Vec2 value) { add(value.x), add(value.z); }
  template <class Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void add(Number value) { add(static_cast<u64>(value)); }

  u64 state_ = 0;
};

}  // namespace cityvc
