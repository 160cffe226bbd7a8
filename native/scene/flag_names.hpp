#pragma once

#include "sections/table.hpp"

namespace cityvc {

/// A name for each bit of a flags word or a mask of policies, "bit 7" where we know none. Empty for any other
/// column.
std::vector<std::string> bit_names(const Table& table, const ColumnBase& column);

}  // namespace cityvc
