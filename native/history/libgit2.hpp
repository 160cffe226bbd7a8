#pragma once

// Ownership and errors for libgit2. Only this layer's .cpp files include it.

#include <git2.h>

#include "history/object.hpp"

namespace cityvc {

/// Starts the library, once. Commands on plain files never call it.
void start_libgit2();

/// Throws if `result` is one of libgit2's errors. `folder` names the repository.
void check_git(int result, std::string_view folder);

/// Owns a handle that libgit2 returns through `out()`.
template <class T, void (*Free)(T*)>
class GitHandle {
 public:
  GitHandle() = default;
  GitHandle(const GitHandle&) = delete;
  GitHandle& operator=(const GitHandle&) = delete;
  ~GitHandle() { Free(handle_); }

  T** out() { return &handle_; }
  operator T*() const { return handle_; }

 private:
  T* handle_ = nullptr;
};

class GitText {
 public:
  GitText() = default;
  GitText(const GitText&) = delete;
  GitText& operator=(const GitText&) = delete;
  ~GitText() { git_buf_dispose(&buffer_); }

  git_buf* out() { return &buffer_; }
  std::string text() const { return buffer_.size == 0 ? "" : std::string(buffer_.ptr, buffer_.size); }

 private:
  git_buf buffer_{};
};

using GitReference = GitHandle<git_reference, git_reference_free>;

inline git_oid to_git(const ObjectId& id) { return std::bit_cast<git_oid>(id); }
inline ObjectId from_git(const git_oid* id) { return std::bit_cast<ObjectId>(*id); }

}  // namespace cityvc
