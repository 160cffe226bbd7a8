#pragma once

// What the commands on branches and merges say.

#include "history/committing.hpp"

namespace cityvc {

struct RefListReport {
  struct Item {
    std::string name;
    bool is_current = false;
    Version version;
  };
  /// "branch" or "tag".
  std::string_view command;
  std::vector<Item> refs;

  std::string text() const;
  std::string json() const;
};

struct RefReport {
  enum class Action : u8 { created, deleted, switched };
  std::string_view command;
  Action action{};
  std::string name;
  ObjectId commit;

  std::string text() const;
  std::string json() const;
};

struct MergeReport {
  std::string_view command;
  MergeJob job;
  MergeProgress progress;

  std::string text() const;
  std::string json() const;
};

struct AbortReport {
  /// Where the save that was being merged stays, or empty.
  std::string side_branch;

  std::string text() const;
  std::string json() const;
};

/// What `commit` would do with a file.
struct SaveStatus {
  std::string file;
  Placing placing = Placing::tip;
  std::optional<ObjectId> played_from;
  std::vector<Place> edits;
  std::vector<LostAsset> lost_assets;
};

struct StatusReport {
  struct Waiting {
    MergeJob job;
    MergeResult result;
  };
  std::string branch;
  std::optional<Version> tip;
  size_t autosaves = 0;
  std::optional<Waiting> merge;
  std::optional<SaveStatus> save;

  std::string text() const;
  std::string json() const;
};

struct CheckoutReport {
  std::string file;
  std::string name;
  Version version;

  std::string text() const;
  std::string json() const;
};

struct SizeReport {
  /// With the autosaves.
  size_t versions = 0;
  size_t autosaves = 0;
  u64 bytes_as_files = 0;
  u64 bytes_on_disk = 0;

  std::string text() const;
  std::string json() const;
};

}  // namespace cityvc
