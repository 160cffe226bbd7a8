#include "diff/matching.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace cityvc {
namespace {

std::vector<std::pair<u64, u32>> sorted_keys(const std::vector<u32>& slots,
                                             const std::function<u64(u32)>& key_of) {
  std::vector<std::pair<u64, u32>> keys;
  keys.reserve(slots.size());
  for (const u32 slot : slots) {
    if (const u64 key = key_of(slot); key != 0) keys.emplace_back(key, slot);
  }
  std::ranges::sort(keys);
  return keys;
}

}  // namespace

Matching::Matching(const Table& before, const Table& after)
    : before_(&before),
      after_(&after),
      after_of_(before.size() == 0 ? 0 : before.capacity()),
      before_of_(after.size() == 0 ? 0 : after.capacity()) {}

void Matching::match_keys(const std::function<u64(u32)>& before_key,
                          const std::function<u64(u32)>& after_key) {
  if (gone_.empty() || fresh_.empty()) return;
  const auto old_keys = sorted_keys(gone_, before_key);
  const auto new_keys = sorted_keys(fresh_, after_key);
  auto candidate = new_keys.begin();
  for (const auto& [key, slot] : old_keys) {
    while (candidate != new_keys.end() && candidate->first < key) ++candidate;
    if (candidate != new_keys.end() && candidate->first == key) pair(slot, (candidate++)->second);
  }
  forget_matched();
}

void Matching::match_proposed(const std::function<u32(u32)>& propose) {
  if (gone_.empty() || fresh_.empty()) return;
  std::vector<bool> is_fresh(before_of_.size());
  for (const u32 slot : fresh_) is_fresh[slot] = true;
  for (const u32 slot : gone_) {
    const u32 proposed = propose(slot);
    if (proposed < is_fresh.size() && is_fresh[proposed] && before_of_[proposed] == 0) pair(slot, proposed);
  }
  forget_matched();
}

void Matching::forget_matched() {
  std::erase_if(gone_, [&](u32 slot) { return after_of_[slot] != 0; });
  std::erase_if(fresh_, [&](u32 slot) { return before_of_[slot] != 0; });
}

void Key::add(u64 value) { state_ = Random(state_ ^ value).next(); }

void Key::add(std::string_view text) { add(u64{std::hash<std::string_view>()(text)}); }

}  // namespace cityvc
