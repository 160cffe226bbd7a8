#pragma once

#include <vector>

#include "app/operation.hpp"
#include "base/bytes.hpp"

namespace cityvc {

struct Source {
  SharedBytes bytes;
  /// Names it in messages; safe for a terminal.
  std::string label;
};

/// False for an asset or a scene document. Throws for anything else that is no package.
bool holds_city(const Source& source);

/// Opens a file or, if there is none of that name, a version in the session's history, or else a save in the
/// game's folders.
Source open_source(const Session& session, const std::string& file_or_revision);
/// The same for several, at once.
std::vector<Source> open_sources(const Session& session, const std::vector<std::string>& names);

}  // namespace cityvc
