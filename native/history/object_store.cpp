#include "history/object_store.hpp"

#include <git2/odb_backend.h>

#include <set>

#include "base/error.hpp"
#include "history/libgit2.hpp"

namespace cityvc {

ObjectStore::ObjectStore(std::string folder) : folder_(std::move(folder)) {
  start_libgit2();
  git_odb* database = nullptr;
  check_git(git_odb_open(&database, folder_.c_str()), folder_);
  database_.reset(database, git_odb_free);
}

ObjectStore ObjectStore::of_pack(const std::string& index_path) {
  start_libgit2();
  ObjectStore store;
  store.folder_ = index_path;
  git_odb* database = nullptr;
  check_git(git_odb_new(&database), index_path);
  store.database_.reset(database, git_odb_free);
  git_odb_backend* pack = nullptr;
  check_git(git_odb_backend_one_pack(&pack, index_path.c_str()), index_path);
  check_git(git_odb_add_backend(database, pack, 1), index_path);
  return store;
}

bool ObjectStore::has(const ObjectId& id) const {
  const git_oid oid = to_git(id);
  return git_odb_exists_ext(database_.get(), &oid, GIT_ODB_LOOKUP_NO_REFRESH) == 1;
}

Object ObjectStore::read(const ObjectId& id) const {
  const git_oid oid = to_git(id);
  git_odb_object* found = nullptr;
  check_git(git_odb_read(&found, database_.get(), &oid), folder_);
  const ByteView bytes(static_cast<const u8*>(git_odb_object_data(found)), git_odb_object_size(found));
  const auto type = static_cast<ObjectType>(git_odb_object_type(found));
  return {id, type, {std::shared_ptr<git_odb_object>(found, git_odb_object_free), bytes}};
}

Object ObjectStore::read_verified(const ObjectId& id) const {
  Object object = read(id);
  if (Object::make(object.type, object.bytes).id != id) {
    fail(ErrorCode::damaged,
         "{}: the history is damaged: object {} fails its checksum. Use another copy of it", folder_,
         id.hex());
  }
  return object;
}

std::vector<ObjectId> ObjectStore::all() const {
  std::vector<ObjectId> ids;
  const auto collect = [](const git_oid* id, void* list) noexcept {
    try {
      static_cast<std::vector<ObjectId>*>(list)->push_back(from_git(id));
      return 0;
    } catch (const std::bad_alloc&) {
      return -1;
    }
  };
  check_git(git_odb_foreach(database_.get(), collect, &ids), folder_);
  std::set<ObjectId> seen;
  std::erase_if(ids, [&](const ObjectId& id) { return !seen.insert(id).second; });
  return ids;
}

}  // namespace cityvc
