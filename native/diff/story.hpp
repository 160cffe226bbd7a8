#pragma once

// Edits in a player's words, grouped by place.

#include "diff/changes.hpp"

namespace cityvc {

/// Like edits in one place: "Built 0.4 km of Basic Road (North Clark Street)".
struct Sentence {
  Subject subject{};
  Action action{};
  std::string text;
  /// The prefab or setting, where all of its edits share one.
  std::string what;
  /// The names that players gave to the things that it is about.
  std::vector<std::string> names;
  size_t count = 0;
  float amount = 0;
  Box area;
  std::vector<EditIndex> edits;
};

struct Place {
  /// A district, a street or coordinates; "Whole city" for edits that have no place.
  std::string name;
  Box area;
  std::vector<Sentence> sentences;
};

/// Which edits to tell. An empty part lets all through.
struct EditFilter {
  std::vector<Subject> subjects;
  /// A district's or park's name, in either save. Throws `not_found` if neither has it.
  std::string district;
  Box area;
};

std::vector<EditIndex> select_edits(const Changes& changes, const EditFilter& filter);
std::vector<Place> tell(const Changes& changes, const std::vector<EditIndex>& edits);
/// The same without dividing them by place.
std::vector<Sentence> sentences_of(const Changes& changes, const std::vector<EditIndex>& edits);
/// The name of the place where these edits are.
std::string place_name(const Changes& changes, const std::vector<EditIndex>& edits, Vec2 centre);

/// "12 days passed: 40 zoned buildings grew, ...". Empty if nothing happened.
std::string growth_text(const Growth& growth);

}  // namespace cityvc
