#pragma once

#include <string>

#include "sections/table.hpp"

namespace cityvc {

/// Whether this column of `Districts` or `Parks` is a mask of the player's policies.
bool is_policy_mask(const ColumnBase& column);
/// The policy that a bit of such a mask stands for, such as "heavy traffic ban".
std::string policy_name(const ColumnBase& mask, size_t bit);

}  // namespace cityvc
