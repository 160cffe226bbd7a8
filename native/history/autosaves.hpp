#pragma once

// Autosaves are commits without parents, each under a ref of its own that is never shared. So one can go
// without changing the id of another.

#include "history/graph.hpp"
#include "history/snapshot.hpp"

namespace cityvc {

/// The names after it sort by age, the oldest first.
inline constexpr std::string_view autosave_prefix = "refs/autosaves/";

/// Returns the newest autosave, and whether that is new: it is not if the file was the newest already.
std::pair<ObjectId, bool> add_autosave(Transaction& transaction, const Snapshot& snapshot,
                                       const Signature& author, const std::string& message);

struct Thinned {
  size_t autosaves = 0;
  /// What only they used.
  std::set<ObjectId> objects;
};
/// Keeps the ten newest and all of the last day, then one a day for a month, then one a week. One that a
/// branch or a tag reaches stays too.
Thinned thin_autosaves(Transaction& transaction, i64 now);

}  // namespace cityvc
