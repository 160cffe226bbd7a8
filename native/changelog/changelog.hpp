#pragma once

// Change logs: a player's edits as JSON with no slot numbers, and their replay. See docs/json.md.

#include "merge/merge.hpp"

namespace cityvc {

inline constexpr size_t max_change_log_size = size_t{256} << 20;

/// The members "city", "cost", "left_out" and "changes" of a log, as text without the braces around them.
/// Edits that stand or fall with the selected ones come too.
std::string change_log_members(const Changes& changes, const std::vector<EditIndex>& selected);
/// A whole log of every edit, without the story.
std::string change_log(const Changes& changes);

/// An operation that does not fit the city.
struct Refusal {
  size_t index = 0;  ///< In "changes".
  std::string kind;
  std::string action;
  std::optional<Vec2> position;
  std::string cause;
};

struct ReplayOptions {
  /// Even where the objects that a mod's data may point at are numbered otherwise.
  bool take_mod_data = false;
};

struct Replay {
  /// Written, read back and checked. Absent if anything was refused.
  std::optional<City> city;
  std::vector<Refusal> refusals;
  std::vector<Place> edits;
  std::vector<std::string> notes;
};

/// Throws `damaged` for a malformed log, with the position or field, and `refused` for another city's.
Replay apply_change_log(std::string_view log, const std::string& label, const City& onto,
                        const ReplayOptions& options = {});

}  // namespace cityvc
