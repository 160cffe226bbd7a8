#include "history/pieces.hpp"

#include <algorithm>
#include <array>

#include "base/random.hpp"

namespace cityvc {

std::vector<ByteView> cut_into_pieces(ByteView bytes, size_t usual_size) {
  // A gear hash: each byte is shifted out 64 steps later. Other numbers would still restore, but would share
  // no piece with the versions already stored.
  std::array<u64, 256> gear{};
  std::ranges::generate(gear, [random = Random(1)]() mutable { return random.next(); });
  const size_t least = usual_size / 2;
  const u64 threshold = ~u64{0} / least;

  std::vector<ByteView> pieces;
  while (!bytes.empty()) {
    const size_t most = std::min(bytes.size(), usual_size * 8);
    size_t size = std::min(least, most);
    for (u64 hash = 0; size < most;) {
      hash = (hash << 1) + gear[bytes[size++]];
      if (hash < threshold) break;
    }
    pieces.push_back(bytes.first(size));
    bytes = bytes.subspan(size);
  }
  return pieces;
}

std::vector<ByteView> cut_evenly(ByteView bytes) {
  std::vector<ByteView> pieces;
  for (size_t at = 0; at < bytes.size(); at += largest_piece)
    pieces.push_back(bytes.subspan(at, std::min(largest_piece, bytes.size() - at)));
  return pieces;
}

}  // namespace cityvc
