#pragma once

#include "edit/editor.hpp"

namespace cityvc {

TreeId plant(Editor& editor, std::string_view prefab, Vec2 position);
/// `angle` is in radians.
PropId place_prop(Editor& editor, std::string_view prefab, Vec2 position, float angle = 0);

/// Raises a round hill by `metres` at its centre, or digs a hollow if that is negative.
void terraform(Editor& editor, Vec2 centre, float radius, float metres);

}  // namespace cityvc
