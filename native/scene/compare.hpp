#pragma once

// Differences between scene documents, per path, component and field.

#include "scene/tree.hpp"

namespace cityvc {

struct ScenePlace {
  std::string path;
  /// Empty for the whole path. One of several of a type has its number, as in `BoxCollider[1]`.
  std::string component;
  /// Empty for the whole component. As in `m_lanes[2].m_width`, or `properties[_Color].color`.
  std::string field;

  ScenePlace with_field(std::string_view key) const;
  ScenePlace with_item(const SceneValue& item, size_t index) const;
};

/// Nothing where a side lacks it.
using MaybeValue = std::optional<SceneValue>;
inline MaybeValue maybe(const SceneValue* value) { return value == nullptr ? MaybeValue() : *value; }

struct SceneEdit {
  ScenePlace place;
  MaybeValue before;
  MaybeValue after;

  /// "added", "removed" or "changed".
  std::string_view action() const;
};

/// Assets must have their links. The headers are not compared.
std::vector<SceneEdit> diff_scenes(const SceneTree& before, const SceneTree& after);

// Shared with the merge.

/// As `==`, but for labels that change with no edit: an entry's checksum and a live object's id.
bool same_content(const SceneValue* a, const SceneValue* b);
bool is_label(const SceneValue& component, std::string_view key);
/// Whether it is compared field by field. The description of a blob is not.
bool has_own_fields(const SceneValue& value);
/// Whether it is compared item by item. Vectors and other lists of plain values are not.
bool has_own_items(const SceneValue& value);
/// Lists of a path's components, by type.
SceneValue group_by_type(const SceneValue& components);

inline constexpr size_t no_match = ~size_t{0};
/// For each item of `before`, the item of `after` that it became, in ascending order, or `no_match`.
std::vector<size_t> match_items(const SceneValue& before, const SceneValue& after);

}  // namespace cityvc
