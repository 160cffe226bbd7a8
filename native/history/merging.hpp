#pragma once

// Merging versions, and a merge that waits for a player's choices.

#include "history/graph.hpp"
#include "merge/merge.hpp"

namespace cityvc {

/// A repository's versions as cities.
struct Cities {
  const Repository& repository;
  /// Null for the built-in one.
  std::shared_ptr<const Catalogue> catalogue;

  City at(const ObjectId& version) const;
};

/// Commits a city that cityvc made, with a stamp of its own. It has the clock of its first parent, so without
/// that a save played from one could pass for a save played from the other.
ObjectId add_made_version(Transaction& transaction, City city, std::span<const ObjectId> parents,
                          const Signature& author, const Message& message);

/// The prefabs that anyone has declared bulldozed, in these versions or before.
std::set<std::string, std::less<>> bulldozed_in(const Repository& repository, std::span<const ObjectId> tips);

struct VersionMerge {
  MergeResult result;
  /// What `MergeOptions::all_bulldozed` let go, for the commit to record.
  std::vector<std::string> bulldozed;
};

/// Merges two versions and changes nothing. Several best common ancestors are first merged into one base.
/// Throws `refused` if there is none, and whatever `merge_cities` throws.
VersionMerge merge_versions(const Cities& cities, const ObjectId& ours, const ObjectId& theirs,
                            MergeOptions options, const std::optional<ObjectId>& known_base = {});
/// Ours without the edits that `undone` made to its first parent. Cash, loans and zoned buildings stay ours.
VersionMerge revert_version(const Cities& cities, const ObjectId& ours, const ObjectId& undone,
                            MergeOptions options);

/// Work that ends by moving a branch. While it waits only this is stored, and its conflicts are found afresh.
struct MergeJob {
  std::string branch;
  /// Where the branch stays until the end.
  ObjectId tip;
  ObjectId ours;
  /// Merged one after another. For a revert, the version to undo.
  std::vector<ObjectId> theirs;
  Message message;
  /// As `Repository::sign` takes it.
  std::string author;
  /// The branch that holds `ours` meanwhile, if that is not the tip. It goes at the end.
  std::string side_branch;
  /// Stands in for the common ancestor.
  std::optional<ObjectId> base;
  /// Of these, `choices`, `prefer` and `all_bulldozed` are stored.
  MergeOptions options;

  /// Nothing if none waits, or if its branch was moved by other means.
  static std::optional<MergeJob> load(const Repository& repository);
  void store(const Transaction& transaction) const;
  static void forget(const Transaction& transaction);

  /// The next merge, with the choices so far. It changes nothing.
  VersionMerge attempt(const Cities& cities) const;
};

struct MergeProgress {
  enum class State : u8 { up_to_date, fast_forward, merged, conflicts };
  State state{};
  ObjectId tip;
  /// Of the last merge that was tried.
  std::optional<MergeResult> result;
};

/// Commits the job and moves its branch, or stores it at the first conflict without a choice.
MergeProgress run_merge(Transaction& transaction, const Cities& cities, MergeJob job);

/// Choices for conflicts over mod data, by key. "Ours" depends on who asks, so these stay on this computer.
std::map<std::string, Side> remembered_choices(const Repository& repository);
void remember_choices(const Transaction& transaction, const std::map<std::string, Side>& choices);

}  // namespace cityvc
