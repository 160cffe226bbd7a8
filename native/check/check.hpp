#pragma once

// Whether a save still holds together as a city. docs/check.md lists the rules.

#include <optional>

#include "city/city.hpp"

namespace cityvc {

enum class Severity {
  note,
  warning,  ///< The game copes, or brings it about itself, but a player would want to know.
  fault,    ///< The save contradicts itself.
};

struct Finding {
  /// Such as "dangling-reference".
  std::string_view rule;
  Severity severity = Severity::fault;
  /// None for what concerns the whole city.
  InstanceId object;
  /// Of the object, or of its owner.
  std::optional<Vec2> position;
  /// One sentence, which may hold users' text.
  std::string text;
  /// The object's field that is wrong, where a rule covers several.
  std::string_view field;
};

/// Faults first, then by rule. What needs an opaque section is left out, with a note.
std::vector<Finding> check_city(const City& city);
/// The faults of `check_city`, without the work that only warnings need.
std::vector<Finding> find_faults(const City& city);

/// Those of `found` that no parent had. A fault is the same if its object was renumbered or moved, but one in
/// a parent excuses only one here. The parents are checked in order, and only while some fault is unexcused.
std::vector<Finding> new_faults(const std::vector<Finding>& found, std::span<const City* const> parents);

}  // namespace cityvc
