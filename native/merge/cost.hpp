#pragma once

#include "diff/changes.hpp"

namespace cityvc {

/// An estimate of what the chosen edits cost, in hundredths.
i64 cost_of(const Changes& changes, const std::vector<bool>& chosen);

}  // namespace cityvc
