#pragma once

#include "history/committing.hpp"
#include "history/upkeep.hpp"

namespace cityvc {

struct CommitReport {
  std::string file;
  std::string current_branch;
  Committed done;
  /// The save: a new version, or else the one that the file equals.
  Version version;

  std::string text() const;
  std::string json() const;
};

/// "No" means that they were bulldozed.
std::string lost_asset_question(const LostAsset& lost);

struct InitReport {
  std::string folder;
  bool created = false;
  /// If it was started from a save.
  std::optional<CommitReport> commit;
  RequiredContent needs;

  std::string text() const;
  std::string json() const;
};

struct LogEntry {
  Version version;
  /// Its branches and tags.
  std::vector<std::string> names;
  /// What it did at the place asked about.
  std::vector<Sentence> edits;
};

struct LogReport {
  std::string branch;
  std::string place;
  bool graph = false;
  bool autosaves = false;
  std::vector<LogEntry> entries;

  std::string text() const;
  std::string json() const;
};

struct RestoreReport {
  std::string file;
  Version version;

  std::string text() const;
  std::string json() const;
};

struct GcReport {
  Repacked repacked;
  size_t autosaves_removed = 0;

  std::string text() const;
  std::string json() const;
};

}  // namespace cityvc
