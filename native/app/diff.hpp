#pragma once

#include <vector>

#include "app/operation.hpp"

namespace cityvc {

struct DiffRequest {
  /// Files or revisions.
  std::string before;
  std::string after;
  /// Only edits of these kinds, in this district, or in this area ("X,Z,RADIUS" or "X1,Z1,X2,Z2").
  std::vector<std::string> kinds;
  std::string district;
  std::string area;
};

Outcome diff(const Session& session, const DiffRequest& request);

}  // namespace cityvc
