#pragma once

#include "app/operation.hpp"

namespace cityvc {

struct ExtractRequest {
  /// A file or revision.
  std::string input;
  /// Empty for a folder named after the input, in the current one.
  std::string folder;
  bool force = false;
};

/// Writes a package's entries out as files.
Outcome extract(const Session& session, const ExtractRequest& request);

}  // namespace cityvc
