#include "history/autosaves.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/system.hpp"
#include "history/merging.hpp"

namespace cityvc {
namespace {

constexpr size_t always_kept = 10;
constexpr i64 day = i64{24} * 3600;

void add_tree(const Repository& repository, const ObjectId& tree, std::set<ObjectId>& objects) {
  if (!objects.insert(tree).second) return;
  for (const TreeEntry& entry : repository.tree(tree)) {
    if (entry.is_tree) add_tree(repository, entry.id, objects);
    objects.insert(entry.id);
  }
}

std::set<ObjectId> used_only_by(const Repository& repository, const std::set<ObjectId>& commits) {
  std::set<ObjectId> theirs = commits;
  std::set<ObjectId> kept;
  // Every other commit counts, even one whose branch was deleted.
  const ObjectStore store = repository.objects();
  for (const ObjectId& id : store.all()) {
    if (store.read(id).type != ObjectType::commit) continue;
    const Commit commit = repository.commit(id);
    add_tree(repository, commit.tree, commits.contains(id) ? theirs : kept);
    kept.insert(commit.parents.begin(), commit.parents.end());
  }
  std::erase_if(theirs, [&](const ObjectId& id) { return kept.contains(id); });
  return theirs;
}

}  // namespace

std::pair<ObjectId, bool> add_autosave(Transaction& transaction, const Snapshot& snapshot,
                                       const Signature& author, const std::string& message) {
  const Repository& repository = transaction.repository();
  const std::vector<Ref> earlier = repository.refs(autosave_prefix);
  u64 number = 0;
  if (!earlier.empty()) {
    const auto& [name, commit] = earlier.back();
    if (repository.commit(commit).tree == snapshot.tree) return {commit, false};
    std::from_chars(name.data() + autosave_prefix.size(), name.data() + name.size(), number);
  }
  transaction.add(snapshot.objects);
  const ObjectId id = transaction.add_commit(snapshot.tree, {}, author, message);
  transaction.move_ref(fmt::format("{}{:08}", autosave_prefix, number + 1), std::nullopt, id);
  return {id, true};
}

Thinned thin_autosaves(Transaction& transaction, i64 now) {
  const Repository& repository = transaction.repository();
  std::vector<Ref> autosaves = repository.refs(autosave_prefix);
  if (autosaves.size() <= always_kept) return {};
  autosaves.resize(autosaves.size() - always_kept);
  std::ranges::reverse(autosaves);

  std::vector<Ref> others = repository.refs("refs/");
  std::erase_if(others,
                [&](const Ref& ref) { return std::ranges::count(autosaves, ref.name, &Ref::name) > 0; });
  std::vector<ObjectId> wanted = commits_of(others);
  if (const auto merge = MergeJob::load(repository))
    wanted.insert(wanted.end(), merge->theirs.begin(), merge->theirs.end());
  std::set<ObjectId> kept = ancestry(repository, wanted);
  std::set<std::pair<i64, i64>> periods;
  for (const Ref& ref : autosaves) {
    const i64 time = repository.commit(ref.commit).author.time;
    const i64 period = now - time < 30 * day ? day : 7 * day;
    if (now - time < day || periods.emplace(period, time / period).second) kept.insert(ref.commit);
  }
  std::erase_if(autosaves, [&](const Ref& ref) { return kept.contains(ref.commit); });
  if (autosaves.empty()) return {};

  const std::vector<ObjectId> dropped = commits_of(autosaves);
  Thinned thinned{autosaves.size(), used_only_by(repository, {dropped.begin(), dropped.end()})};
  for (const Ref& ref : autosaves) transaction.move_ref(ref.name, ref.commit, std::nullopt);
  // Git's own index of commits, if it made one, would list those that go.
  for (const char* cache : {"commit-graph", "commit-graphs"})
    remove_path(repository.path() + "objects/info/" + cache);
  return thinned;
}

}  // namespace cityvc
