#pragma once

#include "app/operation.hpp"

namespace cityvc {

struct InfoRequest {
  std::string file;
  /// Where to write a support report instead. Without `file`, it names the save, and the report goes beside
  /// it.
  std::string report;
  bool force = false;
};

Outcome info(const Session& session, const InfoRequest& request);

}  // namespace cityvc
