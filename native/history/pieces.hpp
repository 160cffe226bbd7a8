#pragma once

#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

/// Cuts where the content says, so that bytes put in or taken out disturb only the pieces around them.
/// `usual_size` is a power of two; pieces are from half of it to eight times it, but for the last.
std::vector<ByteView> cut_into_pieces(ByteView bytes, size_t usual_size);

/// We write no larger piece.
inline constexpr size_t largest_piece = size_t{1} << 20;

/// For bytes that change all over: cuts by content would not fall twice in one place, so a piece would
/// resemble two others by halves. These are long, and each matches the one at its place in another version.
std::vector<ByteView> cut_evenly(ByteView bytes);

}  // namespace cityvc
