#pragma once

#include "app/operation.hpp"
#include "base/bytes.hpp"

namespace cityvc {

struct InitRequest {
  /// Empty for the session's own folder; a relative one starts there. A name that ends in ".crp" is the first
  /// save.
  std::string folder;
  std::string author;
};
Outcome init_history(const Session& session, const InitRequest& request);

struct CommitRequest {
  std::string file;
  std::string message;
  /// "NAME" or "NAME <EMAIL>". Empty for the default.
  std::string author;
  /// Stores even a damaged file.
  bool force = false;
  /// A deliberate roll-back: the save becomes the tip as it is.
  bool replace = false;
  bool autosave = false;
  /// Makes a version even of a file with the name of the game's autosave.
  bool keep = false;
  /// Objects that vanished all at once were bulldozed, and no asset is missing.
  bool bulldozed = false;
  Ask ask;
};
Outcome commit_file(const Session& session, const CommitRequest& request);

struct LogRequest {
  /// Empty for the current branch.
  std::string revision;
  /// Zero for all.
  u64 limit = 0;
  bool graph = false;
  /// Of every branch and tag.
  bool all = false;
  bool autosaves = false;
  /// A district's name, or an area as `parse_area` takes it.
  std::string place;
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
