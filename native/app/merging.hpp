#pragma once

// Merging branches and undoing versions.

#include "app/operation.hpp"
#include "base/bytes.hpp"

namespace cityvc {

class Repository;

struct MergeRequest {
  std::string revision;
  /// "ours", "theirs", "base" or empty.
  std::string prefer;
  /// Objects that vanished all at once were bulldozed, and no asset is missing.
  bool bulldozed = false;
  bool abort = false;
  /// Empty for the defaults.
  std::string message;
  std::string author;
};
Outcome merge_revision(const Session& session, const MergeRequest& request);
Outcome revert_revision(const Session& session, const MergeRequest& request);

struct ResolveRequest {
  /// A conflict's number and a side, as typed. With `all`, only the side.
  std::string conflict;
  std::string side;
  bool all = false;
  /// Makes the same choice for that mod's data in later merges.
  bool remember = false;
  Ask ask;
};
Outcome resolve_merge(const Session& session, const ResolveRequest& request);

void refuse_while_merging(const Repository& repository);

}  // namespace cityvc
