#pragma once

// cityvc as the diff and merge driver of a plain git repository.

#include <vector>

#include "app/operation.hpp"

namespace cityvc {

Outcome git_setup(const Session& session);

struct GitDriverRequest {
  /// "diff" or "merge", then what git passes.
  std::vector<std::string> arguments;
};

Outcome git_driver(const Session& session, const GitDriverRequest& request);

}  // namespace cityvc
