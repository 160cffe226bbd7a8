#pragma once

#include <set>

#include "history/transaction.hpp"

namespace cityvc {

/// The pieces of earlier versions that are not among `kept`: those that a new version's pieces are likely to
/// resemble. It is only a hint, so a damaged or huge tree gives what was found so far.
std::vector<ObjectId> replaced_pieces(const Repository& repository, std::span<const ObjectId> commits,
                                      const std::set<ObjectId>& kept);

/// Stores objects that the repository lacks, in one pack. Git wants a delta in the same pack as its base. So
/// where a small pack holds pieces among `replaced`, the new pack is that one with deltas added, and takes
/// its place.
void append_objects(const Transaction& transaction, std::span<const Object> objects,
                    std::span<const ObjectId> replaced);

}  // namespace cityvc
