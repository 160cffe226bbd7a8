#pragma once

#include "app/operation.hpp"
#include "app/source.hpp"
#include "city/city.hpp"
#include "city/geometry.hpp"

namespace cityvc {

/// Null for the built-in one.
std::shared_ptr<const Catalogue> open_catalogue(const Session& session);

/// Opens files or revisions as cities with the session's catalogue. Their checksums are not yet checked:
/// pass them to `load_cities`.
std::vector<City> open_cities(const Session& session, const std::vector<std::string>& names);
std::vector<City> cities_of(const Session& session, const std::vector<Source>& sources);

/// "X,Z", "X,Z,RADIUS" or "X1,Z1,X2,Z2", in metres from the map's centre. Nothing if it is not numbers at
/// all.
std::optional<Box> parse_area(std::string_view text);

/// Of every section in the file, known or not.
std::vector<std::string_view> all_tags(const City& city);

}  // namespace cityvc
