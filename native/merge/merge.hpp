#pragma once

// The three-way merge: ours, with their edits applied. docs/merge.md gives the rules.

#include <set>

#include "diff/story.hpp"

namespace cityvc {

enum class Side : u8 { base, ours, theirs };
std::string_view side_name(Side side);
std::optional<Side> parse_side(std::string_view name);

/// In the order in which they explain a conflict that is of several kinds.
enum class ConflictKind : u8 {
  line_on_removed_road,
  built_on_removed,
  overlap,
  crowded_junction,
  ground_moved,
  edited_and_removed,
  both_edited,
  mod_data,
};
std::string_view conflict_kind_name(ConflictKind kind);

/// Edits of the two sides that touch and cannot both stand.
struct Conflict {
  /// From 1. The same for the same three saves, whatever has been resolved.
  size_t number = 0;
  ConflictKind kind{};
  std::string text;
  std::string place;
  /// Empty if it is about the whole city.
  Box area;
  /// The key, for a conflict over a mod's data.
  std::string mod_key;
  std::vector<Sentence> ours;
  std::vector<Sentence> theirs;
  /// Whose edits stand there; `base` for neither's.
  std::optional<Side> resolution;
};

struct MergeOptions {
  /// By the conflict's number.
  std::map<size_t, Side> choices;
  /// By key. Like `prefer`, these never put a blob onto renumbered objects.
  std::map<std::string, Side> mod_choices;
  /// For every other conflict.
  std::optional<Side> prefer;
  /// Prefabs that vanished because a player bulldozed them, and not for lack of the asset.
  std::set<std::string, std::less<>> bulldozed;
  bool all_bulldozed = false;
};

/// A prefab whose objects vanished from one side's save all at once, and were kept.
struct LostAsset {
  Side side{};
  std::string prefab;
  size_t count = 0;
};

struct Renumbering {
  Kind kind{};
  u32 theirs = 0;
  u32 merged = 0;
};

/// In whole units, as the game shows them.
struct CashAccount {
  i64 ours = 0;
  i64 their_costs = 0;
  i64 their_loans = 0;
  i64 merged = 0;
};

struct MergeResult {
  /// Written, read back and checked. Absent while a conflict is unresolved.
  std::optional<City> city;
  std::vector<Conflict> conflicts;
  /// The edits of each side that are in the result.
  std::vector<Place> ours;
  std::vector<Place> theirs;
  /// Edits that both made, which count once and are listed as ours.
  size_t shared_edits = 0;
  /// Zoned buildings: theirs that came along or found no room, and ours that gave way.
  size_t houses_brought = 0;
  size_t houses_left = 0;
  size_t houses_displaced = 0;
  std::vector<Renumbering> renumbered;
  std::optional<CashAccount> cash;
  std::vector<LostAsset> lost_assets;
  /// Whatever else was dropped, reset or chosen.
  std::vector<std::string> notes;
  /// Faults that a parent already had.
  std::vector<std::string> old_faults;
  std::vector<SectionStatus> opaque;

  size_t unresolved() const;
};

/// Throws `refused` for different cities, a newer theirs or an overflowing limit, and `unsupported` if it
/// needs an opaque section. Checksums are the caller's to check: see `load_for_merge`.
/// The three must be as read or saved. Move them in, and their decoded sections are freed before writing.
MergeResult merge_cities(City base, City ours, City theirs, const MergeOptions& options = {});

/// Checks the three saves' checksums while decoding what their merge will need.
void load_for_merge(const City& base, const City& ours, const City& theirs);

/// The prefabs that `merge_cities` would take for lost assets between these two saves.
std::vector<LostAsset> find_lost_assets(const Changes& changes, const MergeOptions& options);

}  // namespace cityvc
