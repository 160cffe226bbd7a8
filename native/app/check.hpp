#pragma once

#include "app/operation.hpp"

namespace cityvc {

struct CheckRequest {
  /// A file or a revision.
  std::string file;
};

/// Only a fault counts as finding something.
Outcome check(const Session& session, const CheckRequest& request);

}  // namespace cityvc
