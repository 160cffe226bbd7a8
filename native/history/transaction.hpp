#pragma once

#include "history/repository.hpp"

namespace cityvc {

/// The right to change a repository: other writers wait until it ends, and readers never do. Objects are
/// written, as one pack, just before a ref moves. Those added after the last move are dropped.
class Transaction {
 public:
  explicit Transaction(const Repository& repository);

  const Repository& repository() const { return repository_; }

  void add(std::span<const Object> objects);
  ObjectId add_commit(const ObjectId& tree, std::span<const ObjectId> parents, const Signature& author,
                      std::string_view message);

  /// Creates, moves or deletes a ref, given in full; nothing stands for "absent". Throws `refused` unless it
  /// is at `from`.
  void move_ref(const std::string& name, const std::optional<ObjectId>& from,
                const std::optional<ObjectId>& to);
  void set_current_ref(const std::string& name);

 private:
  void write_objects();
  void clear_stale_lock(const std::string& name) const;

  const Repository& repository_;
  std::shared_ptr<void> lock_;
  std::vector<Object> pending_;
  std::vector<ObjectId> parents_;  ///< Of the pending commits.
};

}  // namespace cityvc
