#pragma once

#include "app/operation.hpp"
#include "base/bytes.hpp"

namespace cityvc {

struct InitRequest {
  /// Empty for the session's own folder; a relative one starts there.
  std::string folder;
};
Outcome init_history(const Session& session, const InitRequest& request);

struct CommitRequest {
  std::string file;
  std::string message;
  /// "NAME" or "NAME <EMAIL>". Empty for the default.
  std::string author;
  /// Stores even a damaged file.
  bool force = false;
};
Outcome commit_file(const Session& session, const CommitRequest& request);

struct LogRequest {
  /// Empty for the current branch.
  std::string revision;
  /// Zero for all.
  u64 limit = 0;
};
Outcome list_versions(const Session& session, const LogRequest& request);

struct RestoreRequest {
  std::string revision;
  std::string output;
  /// Replaces an existing file.
  bool force = false;
};
Outcome restore_version(const Session& session, const RestoreRequest& request);

Outcome compact_history(const Session& session);

}  // namespace cityvc
