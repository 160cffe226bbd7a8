#pragma once

#include "app/operation.hpp"

namespace cityvc {

struct ExportRequest {
  /// A file or revision.
  std::string input;
  std::string output;
  /// "scene" or "geojson".
  std::string format = "scene";
  /// Simulation and derived state too.
  bool all = false;
  bool force = false;
};

Outcome export_file(const Session& session, const ExportRequest& request);

}  // namespace cityvc
