#pragma once

#include "changelog/values.hpp"
#include "diff/changes.hpp"

namespace cityvc::changelog {

/// The operation "ground": what the game worked out around these building sites, and trusts on load.
/// `earlier` searches the earlier save.
Json ground_json(const Changes& changes, const SpatialIndex<bool>& sites, Finder& earlier);

}  // namespace cityvc::changelog
