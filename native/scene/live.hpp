#pragma once

// A live Unity scene, as the mod dumps it: nested objects. schemas/dump.schema.json defines it.

#include "scene/tree.hpp"

namespace cityvc {

/// Whether JSON text is a dump, and not a scene document.
bool is_dump(ByteView json);

/// Without `all`, cameras and the user interface are left out, with their children. Throws `invalid` with
/// `label`, the object and the field.
SceneTree scene_of_dump(ByteView json, std::string_view label, bool all);

}  // namespace cityvc
