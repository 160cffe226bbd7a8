#pragma once

#include "app/operation.hpp"

namespace cityvc {

struct ApplyRequest {
  /// A file that `diff --json` wrote.
  std::string log;
  /// A file or revision.
  std::string onto;
  std::string output;
  bool force = false;
  bool take_mod_data = false;
};

Outcome apply_log(const Session& session, const ApplyRequest& request);

}  // namespace cityvc
