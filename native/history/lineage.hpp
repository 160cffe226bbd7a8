#pragma once

// Which version a save was played from, and what has come since. docs/branches.md gives the rules.

#include "history/merging.hpp"
#include "history/snapshot.hpp"

namespace cityvc {

constexpr std::string_view abandoned_prefix = "abandoned-";

struct Lineage {
  /// Nothing if it cannot be told.
  std::optional<ObjectId> played_from;
  /// Work on the branch that the save lacks and must not undo.
  std::vector<ObjectId> incoming;
  /// The save leaves behind versions of the author's own, which nobody else has.
  bool abandons = false;
  /// The version played from holds a mistake that a friend has since dropped by reloading. Only a merge from
  /// that very version sees the mistake go.
  bool was_abandoned = false;
};

/// Reads only manifests if the save plainly continues the author's own tip. Otherwise it compares the save
/// with the likeliest versions.
Lineage trace_lineage(const Cities& cities, const Snapshot& save, const Version& tip,
                      const Signature& author);

}  // namespace cityvc
