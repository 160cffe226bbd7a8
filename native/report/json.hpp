#pragma once

#include <nlohmann/json.hpp>

#include "base/vec.hpp"

namespace cityvc {

using Json = nlohmann::ordered_json;

/// The start of every document that we write: `{"schema": "cityvc.NAME/1"}`.
Json json_document(std::string_view name);
/// `{"x": ..., "z": ...}`, to the decimetre.
Json json_position(Vec2 position);
/// Indented, ending in a newline. Invalid UTF-8 in users' text becomes U+FFFD.
std::string json_text(const Json& document);

}  // namespace cityvc
