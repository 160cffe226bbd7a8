#pragma once

// Puts a save where it belongs in a history. It is stored before anything that could fail or wait.

#include "history/lineage.hpp"

namespace cityvc {

enum class Placing : u8 {
  unchanged,  ///< The file is a version already.
  tip,
  reloaded,     ///< The tip, and the line that it left is on `Committed::abandoned`.
  merged,       ///< With the work that came since.
  conflicts,    ///< That merge waits.
  side_branch,  ///< For `Committed::reason`.
  other_city,   ///< On that city's own branch.
  autosave,
};
std::string_view placing_name(Placing placing);

struct CommitOptions {
  std::string message;
  /// As `Repository::sign` takes it.
  std::string author;
  /// The save becomes the tip as it is, whatever it undoes.
  bool replace = false;
  /// Says which of these vanished prefabs were bulldozed. The others' objects are kept.
  std::function<std::vector<std::string>(const std::vector<LostAsset>&)> which_bulldozed;
};

struct Committed {
  Placing placing = Placing::tip;
  /// The save, exactly.
  ObjectId version;
  /// The branch that it went on, in full, and where that branch is now.
  std::string branch;
  ObjectId tip;
  std::optional<ObjectId> played_from;
  std::string abandoned;
  std::string reason;
  std::vector<LostAsset> kept_assets;
  std::optional<MergeResult> merge;
};

Committed commit_save(Transaction& transaction, const Cities& cities, const Snapshot& save,
                      const CommitOptions& options);

/// Whether both are cities, and not the same one.
bool is_other_city(const Manifest& one, const Manifest& other);

}  // namespace cityvc
