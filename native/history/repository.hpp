#pragma once

#include <optional>

#include "history/object_store.hpp"

struct git_repository;

namespace cityvc {

inline constexpr std::string_view branch_prefix = "refs/heads/";
inline constexpr std::string_view tag_prefix = "refs/tags/";

struct Signature {
  std::string name;
  std::string email;  ///< May be empty.
  i64 time = 0;       ///< Seconds since 1970, UTC.
  int utc_offset_minutes = 0;
};

struct Commit {
  ObjectId id;
  ObjectId tree;
  std::vector<ObjectId> parents;
  Signature author;
  std::string message;
};

struct Ref {
  std::string name;  ///< In full: "refs/heads/main".
  ObjectId commit;
};

/// A bare git repository that holds cities. It only reads: see `Transaction`. For one thread at a time.
class Repository {
 public:
  /// Makes `folder`, if need be, and an empty repository in its ".git". Returns false if ours is there
  /// already, and throws `refused` if another is.
  static bool create(const std::string& folder);
  /// Opens the nearest repository at or above `folder`. Throws `not_found` if there is none or it is not
  /// ours.
  explicit Repository(const std::string& folder);

  /// The git folder, ending in a slash.
  const std::string& path() const { return path_; }
  ObjectStore objects() const { return ObjectStore(path_ + "objects"); }

  /// The full name of the current branch, which may have no commit yet.
  std::string current_ref() const;
  std::optional<ObjectId> find_ref(const std::string& name) const;
  /// The refs to commits whose full names start so, by name.
  std::vector<Ref> refs(std::string_view prefix) const;
  /// The commit that "HEAD~3", a branch, a tag or the start of an id names. Throws `not_found` or `invalid`.
  ObjectId resolve(const std::string& revision) const;

  Commit commit(const ObjectId& id) const;
  std::vector<TreeEntry> tree(const ObjectId& id) const;
  std::string text(const ObjectId& blob) const;
  /// The tips and their ancestors, newest first. Only as many are read as are returned.
  std::vector<Commit> history(std::span<const ObjectId> tips, size_t limit = SIZE_MAX) const;
  /// The best common ancestors: none for unrelated commits, several after criss-cross merges.
  std::vector<ObjectId> merge_bases(const ObjectId& one, const ObjectId& other) const;

  /// Signs as "NAME" or "NAME <EMAIL>", now. If that is empty: as git's configuration says, else with the
  /// login name.
  Signature sign(std::string_view author) const;

 private:
  friend class Transaction;
  void check(int result) const;
  bool is_ours() const;
  std::string setting(const char* name) const;

  std::string path_;
  std::shared_ptr<git_repository> handle_;
};

}  // namespace cityvc
