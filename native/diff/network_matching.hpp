#pragma once

#include "diff/changes.hpp"

namespace cityvc {

/// Transit lines' stops and links take no part: they are compared with their lines.
void match_nodes(Changes& changes);
void match_segments(Changes& changes);

/// The new segments that lie along an earlier one that has no counterpart: what junctions cut it into, less
/// what was bulldozed.
std::vector<Road::Piece> find_pieces(const Changes& changes, SegmentId whole);

}  // namespace cityvc
