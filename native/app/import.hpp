#pragma once

#include "app/operation.hpp"

namespace cityvc {

struct ImportRequest {
  std::string document;
  /// A file or revision.
  std::string onto;
  std::string output;
  bool force = false;
  /// Allows another save of the city than the one that was exported.
  bool any_save = false;
};

Outcome import_file(const Session& session, const ImportRequest& request);

}  // namespace cityvc
