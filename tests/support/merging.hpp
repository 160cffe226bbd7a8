#pragma once

#include "merge/merge.hpp"
#include "support/town.hpp"

namespace cityvc::test {

/// A base and what two players made of it.
struct Fork {
  City base;
  City ours;
  City theirs;

  Fork(const Play& our_play, const Play& their_play, const City& start = town())
      : base(start), ours(played(start, our_play)), theirs(played(start, their_play)) {}

  MergeResult merge(std::optional<Side> prefer = {}) const {
    return merge_cities(base, ours, theirs, {.prefer = prefer});
  }
  /// The merged city. Throws if there is a conflict and no preference.
  City city(std::optional<Side> prefer = {}) const {
    const MergeResult result = merge(prefer);
    if (!result.city) fail(ErrorCode::refused, "unexpected conflict: {}", result.conflicts[0].text);
    return *result.city;
  }
  /// The diff from the base to the merged city.
  Told edits(std::optional<Side> prefer = {}) const { return told(base, city(prefer)); }
  /// Each as "kind: sentence".
  Told conflicts() const {
    Told all;
    for (const Conflict& conflict : merge().conflicts)
      all.push_back(std::string(conflict_kind_name(conflict.kind)) + ": " + conflict.text);
    return all;
  }
};

inline void nothing(Editor& /*editor*/) {}

}  // namespace cityvc::test
