#pragma once

// Branches and tags, and where a history stands.

#include "app/operation.hpp"

namespace cityvc {

struct RefRequest {
  /// Empty to list them.
  std::string name;
  std::string revision = "HEAD";
  bool remove = false;
  /// Removes it even if nothing else holds its versions.
  bool force = false;
};
Outcome manage_branches(const Session& session, const RefRequest& request);
Outcome manage_tags(const Session& session, const RefRequest& request);

struct SwitchRequest {
  std::string name;
  /// Makes the branch first, at the current version.
  bool create = false;
};
Outcome switch_branch(const Session& session, const SwitchRequest& request);

struct StatusRequest {
  /// A save to compare with the history, or empty.
  std::string file;
  std::string author;
};
Outcome show_status(const Session& session, const StatusRequest& request);

Outcome show_size(const Session& session);

}  // namespace cityvc
