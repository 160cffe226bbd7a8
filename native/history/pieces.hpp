#pragma once

#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

/// Cuts where the content says, so that bytes put in or taken out disturb only the pieces around them.
/// `usual_size` is a power of two; pieces are from half of it to eight times it, but for the last.
std::vector<ByteView> cut_into_pieces(ByteView bytes, size_t usual_size);

}  // namespace cityvc
