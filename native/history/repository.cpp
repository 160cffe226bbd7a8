#include "history/repository.hpp"

#include <algorithm>
#include <random>

#include "base/error.hpp"
#include "base/system.hpp"
#include "history/graph.hpp"
#include "history/libgit2.hpp"
#include "history/manifest.hpp"

namespace cityvc {
namespace {

using GitObject = GitHandle<git_object, git_object_free>;
using GitConfig = GitHandle<git_config, git_config_free>;

/// In the repository's own configuration. It tells an empty history from any other empty repository.
constexpr const char* marker = "cityvc.history";

/// Git's header lines cannot hold angle brackets or line ends.
std::string header_safe(std::string_view text) {
  std::string safe(text);
  std::erase_if(safe, [](char letter) { return letter == '<' || letter == '>'; });
  std::ranges::replace_if(
      safe, [](char letter) { return static_cast<u8>(letter) < ' '; }, ' ');
  safe.erase(safe.find_last_not_of(' ') + 1);
  return safe.erase(0, safe.find_first_not_of(' '));
}

void make_empty_repository(const std::string& path) {
  git_repository_init_options options{};
  options.version = GIT_REPOSITORY_INIT_OPTIONS_VERSION;
  options.flags = GIT_REPOSITORY_INIT_BARE | GIT_REPOSITORY_INIT_NO_REINIT;
  options.initial_head = "main";
  GitHandle<git_repository, git_repository_free> made;
  check_git(git_repository_init_ext(made.out(), path.c_str(), &options), path);
  GitConfig config;
  check_git(git_config_open_ondisk(config.out(), (path + "/config").c_str()), path);
  check_git(git_config_set_bool(config, marker, 1), path);
  // Samples that only a working copy has a use for.
  for (const char* item : {"/hooks", "/info", "/description"}) remove_path(path + item);
  for (const char* item : {"/HEAD", "/config", "/objects", "/refs", "/"}) flush_path(path + item);
}

}  // namespace

bool Repository::create(const std::string& folder) {
  start_libgit2();
  const std::string path = folder + "/.git";
  const bool is_repository =
      git_repository_open_ext(nullptr, folder.c_str(), GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr) == 0;
  if (is_repository || path_kind(path) != PathKind::absent) {
    try {
      if (is_repository && Repository(folder).is_ours()) return false;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::not_found) throw;
    }
    fail(ErrorCode::refused,
         "{}: holds a git repository that is not a city's history. Choose another folder: cityvc init DIR",
         folder);
  }
  const std::string aside = fmt::format("{}/.cityvc-{:08x}.tmp", folder, std::random_device()());
  make_folder(aside);
  try {
    make_empty_repository(aside);
    rename_folder(aside, path);
  } catch (const Error&) {
    remove_path(aside);
    throw;
  }
  return true;
}

Repository::Repository(const std::string& folder) {
  start_libgit2();
  if (path_kind(folder) != PathKind::folder) fail(ErrorCode::not_found, "{}: no such folder", folder);
  const std::string place = folder == "." ? "this folder" : folder;
  git_repository* opened = nullptr;
  const int result = git_repository_open_ext(&opened, folder.c_str(), 0, nullptr);
  if (result == GIT_ENOTFOUND) {
    fail(ErrorCode::not_found,
         "there is no history in {} or above it. Start one with `cityvc init`, or name one with -C DIR",
         place);
  }
  check_git(result, folder);
  handle_.reset(opened, git_repository_free);
  path_ = git_repository_path(opened);
  if (!is_ours()) {
    fail(ErrorCode::not_found,
         "{}: this git repository is not a city's history, or has a working copy. Start a history with "
         "`cityvc init DIR`, or name one with -C DIR",
         path_);
  }
}

void Repository::check(int result) const { check_git(result, path_); }

bool Repository::is_ours() const {
  if (git_repository_is_bare(handle_.get()) == 0) return false;
  // A copy made by `git clone --bare` lacks the marker.
  GitObject manifest;
  return setting(marker) == "true" ||
         git_revparse_single(manifest.out(), handle_.get(),
                             fmt::format("HEAD:{}", Manifest::file_name).c_str()) == 0;
}

std::string Repository::setting(const char* name) const {
  GitConfig config;
  check(git_repository_config(config.out(), handle_.get()));
  GitText value;
  const int result = git_config_get_string_buf(value.out(), config, name);
  if (result != GIT_ENOTFOUND) check(result);
  return value.text();
}

std::string Repository::current_ref() const {
  GitReference head;
  check(git_reference_lookup(head.out(), handle_.get(), "HEAD"));
  const char* target = git_reference_symbolic_target(head);
  return target != nullptr ? target : "HEAD";
}

std::optional<ObjectId> Repository::find_ref(const std::string& name) const {
  git_oid id;
  const int result = git_reference_name_to_id(&id, handle_.get(), name.c_str());
  if (result == GIT_ENOTFOUND) return std::nullopt;
  check(result);
  return from_git(&id);
}

std::vector<Ref> Repository::refs(std::string_view prefix) const {
  GitHandle<git_reference_iterator, git_reference_iterator_free> all;
  check(git_reference_iterator_glob_new(all.out(), handle_.get(), fmt::format("{}*", prefix).c_str()));
  std::vector<Ref> found;
  while (true) {
    GitReference ref;
    const int result = git_reference_next(ref.out(), all);
    if (result == GIT_ITEROVER) break;
    check(result);
    GitObject target;
    if (git_reference_peel(target.out(), ref, GIT_OBJECT_COMMIT) == 0) {
      found.push_back({git_reference_name(ref), from_git(git_object_id(target))});
    }
  }
  std::ranges::sort(found, {}, &Ref::name);
  return found;
}

ObjectId Repository::resolve(const std::string& revision) const {
  GitObject named;
  GitObject target;
  int result = git_revparse_single(named.out(), handle_.get(), revision.c_str());
  if (result == 0) result = git_object_peel(target.out(), named, GIT_OBJECT_COMMIT);
  if (result == 0) return from_git(git_object_id(target));
  if (result == GIT_EAMBIGUOUS)
    fail(ErrorCode::invalid, "{}: too short to name one version. Give more of the id", revision);
  if (result != GIT_ENOTFOUND && result != GIT_EINVALIDSPEC && result != GIT_EPEEL && result != GIT_EBAREREPO)
    check(result);
  if (const std::optional<ObjectId> meant = resolve_phrase(*this, revision)) return *meant;
  fail(ErrorCode::not_found, "{}: no such version. {}", revision,
       refs("refs/").empty() ? "Nothing has been committed yet" : "`cityvc log` lists them");
}

Commit Repository::commit(const ObjectId& id) const {
  const git_oid oid = to_git(id);
  GitHandle<git_commit, git_commit_free> found;
  check(git_commit_lookup(found.out(), handle_.get(), &oid));
  // libgit2's parsed name has lost any full stops and quotes at its ends.
  GitText line;
  check(git_commit_header_field(line.out(), found, "author"));
  const std::string name = line.text();
  const git_signature* author = git_commit_author(found);
  Commit read{
      id,
      from_git(git_commit_tree_id(found)),
      {},
      {header_safe(name.substr(0, name.find('<'))), author->email, author->when.time, author->when.offset},
      git_commit_message_raw(found)};
  if (read.message.ends_with('\n')) read.message.pop_back();
  for (unsigned i = 0; i < git_commit_parentcount(found); ++i)
    read.parents.push_back(from_git(git_commit_parent_id(found, i)));
  return read;
}

std::vector<TreeEntry> Repository::tree(const ObjectId& id) const {
  const git_oid oid = to_git(id);
  GitHandle<git_tree, git_tree_free> found;
  check(git_tree_lookup(found.out(), handle_.get(), &oid));
  std::vector<TreeEntry> entries(git_tree_entrycount(found));
  for (size_t i = 0; i < entries.size(); ++i) {
    const git_tree_entry* entry = git_tree_entry_byindex(found, i);
    entries[i] = {git_tree_entry_name(entry), from_git(git_tree_entry_id(entry)),
                  git_tree_entry_type(entry) == GIT_OBJECT_TREE};
  }
  return entries;
}

std::string Repository::text(const ObjectId& blob) const {
  const git_oid oid = to_git(blob);
  GitHandle<git_blob, git_blob_free> found;
  check(git_blob_lookup(found.out(), handle_.get(), &oid));
  return {static_cast<const char*>(git_blob_rawcontent(found)), git_blob_rawsize(found)};
}

std::vector<Commit> Repository::history(std::span<const ObjectId> tips, size_t limit) const {
  GitHandle<git_revwalk, git_revwalk_free> walk;
  check(git_revwalk_new(walk.out(), handle_.get()));
  for (const ObjectId& tip : tips) {
    const git_oid oid = to_git(tip);
    check(git_revwalk_push(walk, &oid));
  }
  std::vector<Commit> commits;
  while (commits.size() < limit) {
    git_oid next;
    const int result = git_revwalk_next(&next, walk);
    if (result == GIT_ITEROVER) break;
    check(result);
    commits.push_back(commit(from_git(&next)));
  }
  return commits;
}

std::vector<ObjectId> Repository::merge_bases(const ObjectId& one, const ObjectId& other) const {
  const git_oid first = to_git(one);
  const git_oid second = to_git(other);
  git_oidarray found{};
  const int result = git_merge_bases(&found, handle_.get(), &first, &second);
  const std::unique_ptr<git_oidarray, void (*)(git_oidarray*)> owner(&found, git_oidarray_dispose);
  if (result != GIT_ENOTFOUND) check(result);
  std::vector<ObjectId> bases(found.count);
  for (size_t i = 0; i < bases.size(); ++i) bases[i] = from_git(&found.ids[i]);
  return bases;
}

Signature Repository::sign(std::string_view author) const {
  GitHandle<git_signature, git_signature_free> now;
  check(git_signature_now(now.out(), "clock", "clock"));
  const git_time when = static_cast<git_signature*>(now)->when;
  Signature signature{header_safe(author), "", when.time, when.offset};
  if (author.empty()) {
    signature.email = header_safe(setting("user.email"));
    signature.name = header_safe(setting("user.name"));
    if (signature.name.empty()) signature.name = header_safe(login_name());
  } else if (const size_t bracket = author.rfind('<'); bracket != std::string::npos &&
                                                       author.ends_with('>') &&
                                                       !header_safe(author.substr(0, bracket)).empty()) {
    signature.name = header_safe(author.substr(0, bracket));
    signature.email = header_safe(author.substr(bracket));
  }
  if (signature.name.empty()) signature.name = "Unknown";
  return signature;
}

}  // namespace cityvc
