#pragma once

// The merge of scene documents, per path, component and field.

#include <array>

#include "scene/compare.hpp"

namespace cityvc {

/// Base, ours and theirs, in that order.
template <class T>
using Three = std::array<T, 3>;

struct SceneConflict {
  size_t number = 0;
  ScenePlace place;
  Three<MaybeValue> values;
  /// Two objects of a city in one slot. No choice resolves it, since only a merge of saves can renumber.
  bool slots_collide = false;
  /// The side that was taken, as an index of `values`.
  std::optional<size_t> chosen;
};

struct SceneMerge {
  /// With our side in each unresolved conflict.
  SceneTree scene;
  std::vector<SceneConflict> conflicts;
  /// What was settled without a conflict, and why.
  std::vector<std::string> notes;

  size_t unresolved() const;
};

/// Which side to take in the conflict of a number, if any.
using ChooseSide = std::function<std::optional<size_t>(size_t number)>;

/// Assets must have their links, and so does the result.
SceneMerge merge_scenes(const Three<const SceneTree*>& sides, const ChooseSide& choose);

}  // namespace cityvc
