#pragma once

#include "history/object.hpp"

struct git_odb;

namespace cityvc {

/// Reads a repository's objects. libgit2 lets one thread at a time read through a handle, so open one for
/// each.
class ObjectStore {
 public:
  /// `folder` is the repository's "objects".
  explicit ObjectStore(std::string folder);
  /// Sees only the pack with this index file.
  static ObjectStore of_pack(const std::string& index_path);

  const std::string& folder() const { return folder_; }
  /// May miss what arrived after the store was opened.
  bool has(const ObjectId& id) const;
  /// Throws `damaged` if it is missing or cannot be unpacked. Its id is not checked against its bytes.
  Object read(const ObjectId& id) const;
  /// The same, with that check.
  Object read_verified(const ObjectId& id) const;
  /// Each once, those of the newest pack first.
  std::vector<ObjectId> all() const;

 private:
  ObjectStore() = default;

  std::string folder_;
  std::shared_ptr<git_odb> database_;
};

}  // namespace cityvc
