#pragma once

// Git's deltas, and the search for an object worth making one against.

#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "stream/stream.hpp"

namespace cityvc {

/// Reading an object applies every delta of its chain.
inline constexpr u32 longest_delta_chain = 40;

/// Instructions that build `target` from `base`, in the format of git's packs. Both must be under 4 GiB.
std::string make_delta(ByteView base, ByteView target);

/// Throws `damaged` if the delta does not fit the base, or would build more than `limit` bytes.
Buffer apply_delta(ByteView base, ByteView delta, size_t limit);
/// Seven bits a byte, lowest first. Up to five bytes.
size_t read_delta_size(StreamReader& in);

/// A MinHash of the 8-byte strings in some bytes: the more two inputs share, the more of these numbers agree.
using Sketch = std::array<u64, 64>;
Sketch sketch_of(ByteView bytes);

/// Finds look-alikes by content. Git goes by name and size, which say nothing about our pieces.
class SimilarityIndex {
 public:
  void add(const Sketch& sketch, u32 item);
  /// The likeliest first.
  std::vector<u32> most_like(const Sketch& sketch, size_t limit) const;

 private:
  std::unordered_map<u64, u32> latest_with_;
};

}  // namespace cityvc
