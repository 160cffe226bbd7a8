#include "history/heights.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "stream/encoded_array.hpp"

namespace cityvc {
namespace {

// All of this is part of the store's format, as is the way `encode_array` groups its runs.
constexpr size_t side = 1081;
constexpr size_t tile_side = 109;
constexpr size_t tiles_across = 10;
static_assert(tiles_across * tiles_across == Heights::tile_count);
/// Zeros before the first point, for the predictor to read.
constexpr size_t padding = side + 2;
/// In place of a point's byte: its two bytes follow those of the tile's points.
constexpr u8 escape = 0xFF;

/// Carries on the row's slope, and bends it as the row before bends.
u16 predicted(const u16* point) {
  const u16* above = point - side;
  return static_cast<u16>(2 * point[-1] - point[-2] + above[0] - 2 * above[-1] + above[-2]);
}

/// 0, -1, 1, -2 become 0, 1, 2, 3.
u16 folded(u16 error) { return static_cast<u16>(error << 1 ^ -(error >> 15)); }
u16 unfolded(u16 code) { return static_cast<u16>(code >> 1 ^ -(code & 1)); }

struct Tile {
  explicit Tile(size_t number)
      : first(number / tiles_across * tile_side * side + number % tiles_across * tile_side),
        width(std::min(tile_side, side - first % side)),
        rows(std::min(tile_side, side - first / side)) {}
  size_t first, width, rows;
};

}  // namespace

Heights::Heights() : padded_((padding + side * side) * sizeof(u16)) {}

std::span<u16> Heights::points() { return {reinterpret_cast<u16*>(padded_.data()) + padding, side * side}; }
std::span<const u16> Heights::points() const {
  return {reinterpret_cast<const u16*>(padded_.data()) + padding, side * side};
}

std::optional<Heights> Heights::decode(ByteView section) {
  Heights heights;
  StreamReader in(section);
  try {
    decode_array(in, heights.points());
  } catch (const Error&) {
    return std::nullopt;
  }
  heights.source_ = in.since(0);
  return heights;
}

Buffer Heights::encode() const {
  StreamWriter out;
  out.bytes.reserve(source_.size());
  encode_array(out, points());
  return std::move(out.bytes);
}

std::vector<SharedBytes> Heights::tiles() const {
  std::vector<SharedBytes> tiles;
  for (size_t number = 0; number < tile_count; ++number) {
    const Tile tile(number);
    Buffer codes(tile.width * tile.rows);
    std::string escaped;
    for (size_t z = 0; z < tile.rows; ++z) {
      const u16* point = &points()[tile.first + z * side];
      u8* row = codes.data() + z * tile.width;
      for (size_t x = 0; x < tile.width; ++x, ++point) {
        const u16 code = folded(static_cast<u16>(*point - predicted(point)));
        row[x] = static_cast<u8>(std::min<u16>(code, escape));
        if (code < escape) continue;
        escaped += static_cast<char>(code >> 8);
        escaped += static_cast<char>(code);
      }
    }
    codes.reserve(codes.size() + escaped.size());
    codes.append(as_bytes(escaped));
    tiles.emplace_back(std::move(codes));
  }
  return tiles;
}

Heights Heights::from_tiles(std::span<const SharedBytes> tiles) {
  if (tiles.size() != tile_count) fail(ErrorCode::damaged, "the terrain has {} tiles", tiles.size());
  Heights heights;
  const std::span<u16> points = heights.points();
  for (size_t number = 0; number < tile_count; ++number) {
    const Tile tile(number);
    StreamReader in(tiles[number].view());
    const u8* code = in.take(tile.width * tile.rows);
    for (size_t z = 0; z < tile.rows; ++z) {
      for (u16& point : points.subspan(tile.first + z * side, tile.width)) {
        point = unfolded(*code == escape ? in.read<u16>() : *code);
        ++code;
      }
    }
  }
  for (u16& point : points) point = static_cast<u16>(point + predicted(&point));
  return heights;
}

}  // namespace cityvc
