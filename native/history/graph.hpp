#pragma once

// The shape of a history: who descends from whom, what cityvc noted in a commit, and names for its lines.

#include <set>

#include "history/manifest.hpp"
#include "history/transaction.hpp"

namespace cityvc {

struct Version {
  Commit commit;
  Manifest manifest;
};
/// A commit made with git itself, or a damaged one, must not hide or block the versions around it: its
/// manifest holds only the cause.
Version version_of(const Repository& repository, const Commit& commit);
Version version_of(const Repository& repository, const ObjectId& id);

/// What made a version. Only `played` ones came from the game.
enum class Origin : u8 { played, merge, catch_up, revert, kept_assets };
std::string_view origin_name(Origin origin);
Origin parse_origin(std::string_view name);

/// A commit's message, with what cityvc records in trailers after it, where every clone can read it.
struct Message {
  std::string text;
  Origin origin = Origin::played;
  /// Prefabs that vanished because a player bulldozed them.
  std::vector<std::string> bulldozed;

  static Message of(const Commit& commit);
  std::string with_trailers() const;
};

/// The tips and all their ancestors.
std::set<ObjectId> ancestry(const Repository& repository, std::span<const ObjectId> tips);
/// A commit counts as its own ancestor.
bool is_ancestor(const Repository& repository, const ObjectId& older, const ObjectId& newer);
std::vector<ObjectId> commits_of(const std::vector<Ref>& refs);
/// Keeps the order as far as it can, but puts no commit before a child of it.
std::vector<Commit> children_first(const std::vector<Commit>& commits);

/// "main" for "refs/heads/main".
std::string short_name(std::string_view ref);
/// The full name for a new branch or tag. Throws `invalid` or `refused`, with the rule that it breaks.
std::string new_ref_name(const Repository& repository, std::string_view prefix, const std::string& name);
/// Makes a branch with a free name like `wish`, which may be any text. Returns its full name.
std::string add_branch_like(Transaction& transaction, std::string_view wish, const ObjectId& commit);

/// The version that "yesterday", "3 days ago" or "autosave" means, if it is such a phrase and there is one.
std::optional<ObjectId> resolve_phrase(const Repository& repository, const std::string& phrase);

}  // namespace cityvc
