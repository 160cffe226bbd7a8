#include "history/transaction.hpp"

#include <algorithm>
#include <set>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "base/system.hpp"
#include "history/append.hpp"
#include "history/libgit2.hpp"
#include "history/upkeep.hpp"

namespace cityvc {
namespace {

void require_ref_name(const std::string& name) {
  int valid = 0;
  if (git_reference_name_is_valid(&valid, name.c_str()) != 0 || valid == 0 ||
      name.find('\0') != std::string::npos) {
    fail(ErrorCode::invalid,
         "\"{}\" cannot name a branch or a tag. Avoid spaces, \"..\" and the signs ~^:?*[\\", name);
  }
}

}  // namespace

Transaction::Transaction(const Repository& repository)
    : repository_(repository), lock_(lock_file(repository.path() + "cityvc.lock")) {}

void Transaction::add(std::span<const Object> objects) {
  pending_.insert(pending_.end(), objects.begin(), objects.end());
}

ObjectId Transaction::add_commit(const ObjectId& tree, std::span<const ObjectId> parents,
                                 const Signature& author, std::string_view message) {
  std::string text = fmt::format("tree {}\n", tree.hex());
  for (const ObjectId& parent : parents) text += fmt::format("parent {}\n", parent.hex());
  parents_.insert(parents_.end(), parents.begin(), parents.end());
  const int minutes = std::abs(author.utc_offset_minutes);
  text += fmt::format("author {0} <{1}> {2} {3}{4:04}\ncommitter {0} <{1}> {2} {3}{4:04}\n\n{5}\n",
                      author.name, author.email, author.time, author.utc_offset_minutes < 0 ? '-' : '+',
                      minutes / 60 * 100 + minutes % 60, message);
  std::ranges::replace(text, '\0', ' ');
  return pending_.emplace_back(Object::make(ObjectType::commit, text)).id;
}

void Transaction::write_objects() {
  if (pending_.empty()) return;
  tidy_packs(*this);
  const ObjectStore stored = repository_.objects();
  std::set<ObjectId> seen;
  std::erase_if(pending_, [&](const Object& object) {
    return !seen.insert(object.id).second || stored.has(object.id);
  });
  append_objects(*this, pending_, replaced_pieces(repository_, std::exchange(parents_, {}), seen));
  pending_.clear();
}

void Transaction::clear_stale_lock(const std::string& name) const {
  // No other cityvc is writing, and git holds such a lock for a moment. One that stays was left by a killed
  // command.
  const std::string path = repository_.path() + name + ".lock";
  for (int tries = 0; tries < 100; ++tries) {
    if (path_kind(path) == PathKind::absent) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  remove_path(path);
}

void Transaction::move_ref(const std::string& name, const std::optional<ObjectId>& from,
                           const std::optional<ObjectId>& to) {
  require_ref_name(name);
  write_objects();
  clear_stale_lock(name);
  git_repository* handle = repository_.handle_.get();
  GitReference ref;
  int result = GIT_EMODIFIED;
  if (to) {
    const git_oid expected = to_git(from.value_or(ObjectId{}));
    const git_oid target = to_git(*to);
    result = git_reference_create_matching(ref.out(), handle, name.c_str(), &target, 1, &expected, nullptr);
  } else if (git_reference_lookup(ref.out(), handle, name.c_str()) == 0 &&
             repository_.find_ref(name) == from) {
    clear_stale_lock("packed-refs");
    result = git_reference_delete(ref);
  }
  if (result == GIT_EMODIFIED || (result == GIT_ENOTFOUND && from)) {
    fail(ErrorCode::refused, "{}: was changed by another program meanwhile. Try again", name);
  }
  repository_.check(result);
}

void Transaction::set_current_ref(const std::string& name) {
  require_ref_name(name);
  clear_stale_lock("HEAD");
  repository_.check(git_repository_set_head(repository_.handle_.get(), name.c_str()));
}

}  // namespace cityvc
