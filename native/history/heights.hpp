#pragma once

// The terrain's heights are half of a map and barely compress as the game encodes them. As tiles of what the
// neighbouring points fail to predict, they take a fifth less, and terraforming changes only the tiles that
// it touches.

#include <optional>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

class Heights {
 public:
  static constexpr size_t tile_count = 100;

  /// From the start of the terrain's section. Nothing if no array of heights is there.
  static std::optional<Heights> decode(ByteView section);
  /// Throws `damaged` unless they are tiles.
  static Heights from_tiles(std::span<const SharedBytes> tiles);

  /// The bytes that `decode` read.
  ByteView source() const { return source_; }
  /// As the game would write them. Only if that equals `source` may the tiles stand for it.
  Buffer encode() const;
  std::vector<SharedBytes> tiles() const;

 private:
  Heights();
  std::span<u16> points();
  std::span<const u16> points() const;

  ByteView source_;
  Buffer padded_;
};

}  // namespace cityvc
