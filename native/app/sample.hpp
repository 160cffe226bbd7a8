#pragma once

#include "app/operation.hpp"
#include "base/bytes.hpp"

namespace cityvc {

struct SampleRequest {
  std::string folder;
  /// "small" or "large"; empty is small.
  std::string size;
  /// A save or map to use as the base, instead of a generated city.
  std::string from;
  u64 seed = 1;
  bool force = false;
};

/// Writes base.crp, ours.crp and theirs.crp.
Outcome sample(const Session& session, const SampleRequest& request);

}  // namespace cityvc
