#pragma once

// Cities as scene documents and as GeoJSON. docs/scenes.md describes both.

#include "city/city.hpp"
#include "scene/document.hpp"

namespace cityvc {

/// What players edit; with `all`, simulation and derived state too.
void write_city_scene(const City& city, bool all, const ByteSink& sink);
void write_geojson(const City& city, bool all, const ByteSink& sink);

/// The city made to agree with the document, read back and checked. Throws `invalid` for a bad document,
/// with `label`, the path and the field, and `refused` if the result would have a new fault.
/// Unless `any_save`, the document must have been exported from this very save.
Imported import_city_scene(ByteView document, std::string_view label, const City& onto,
                           bool any_save = false);

}  // namespace cityvc
