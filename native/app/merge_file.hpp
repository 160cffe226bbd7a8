#pragma once

#include <vector>

#include "app/operation.hpp"

namespace cityvc {

struct MergeFileRequest {
  /// Files or revisions.
  std::string base;
  std::string ours;
  std::string theirs;
  std::string output;
  bool force = false;
  /// "ours", "theirs", "base" or empty.
  std::string prefer;
  /// As "2=theirs".
  std::vector<std::string> choices;
  /// Objects that vanished all at once were bulldozed, and no asset is missing.
  bool bulldozed = false;
};

Outcome merge_file(const Session& session, const MergeFileRequest& request);

}  // namespace cityvc
