#pragma once

// The primitives of the game's DataSerializer. Everything is big-endian.

#include <optional>
#include <string>

#include "base/bytes.hpp"

namespace cityvc {

template <size_t Size>
using Unsigned =
    std::conditional_t<Size == 1, u8,
                       std::conditional_t<Size == 2, u16, std::conditional_t<Size == 4, u32, u64>>>;

template <class U>
U swap_bytes(U value) {
  if constexpr (sizeof(U) == 2) return __builtin_bswap16(value);
  if constexpr (sizeof(U) == 4) return __builtin_bswap32(value);
  if constexpr (sizeof(U) == 8) return static_cast<U>(__builtin_bswap64(value));
  return value;
}

template <class T>
T load_big_endian(const u8* from) {
  Unsigned<sizeof(T)> raw;
  std::memcpy(&raw, from, sizeof raw);
  return std::bit_cast<T>(swap_bytes(raw));
}

template <class T>
void store_big_endian(u8* to, T value) {
  const auto raw = swap_bytes(std::bit_cast<Unsigned<sizeof(T)>>(value));
  std::memcpy(to, &raw, sizeof raw);
}

/// Text in the stream may be null. It is held as UTF-8, with any lone surrogate encoded on its own so that
/// it is written back as it was.
using NullableText = std::optional<std::string>;

/// The first byte of a reference to a shared string, type or object. Any other starts an index.
inline constexpr u8 null_marker = 0xFF;
inline constexpr u8 new_marker = 0xFE;
/// A 24-bit length that starts with 0xFF would read as null.
inline constexpr size_t max_array_length = 0xFEFFFF;

class StreamReader {
 public:
  explicit StreamReader(ByteView bytes) : start_(bytes.data()), at_(start_), end_(start_ + bytes.size()) {}

  size_t position() const { return at_ - start_; }
  size_t left() const { return end_ - at_; }
  ByteView rest() const { return {at_, end_}; }
  ByteView since(size_t position) const { return {start_ + position, at_}; }

  /// Throws `damaged` unless `count` more bytes are there.
  void need(size_t count) const {
    if (left() < count) ends_early(count);
  }
  const u8* take(size_t count) {
    need(count);
    at_ += count;
    return at_ - count;
  }
  u8 peek() const {
    need(1);
    return *at_;
  }
  template <class T>
  T read() {
    return load_big_endian<T>(take(sizeof(T)));
  }
  u32 read_u24() {
    const u8* bytes = take(3);
    return u32{bytes[0]} << 16 | u32{bytes[1]} << 8 | bytes[2];
  }
  /// A "unique string".
  NullableText read_text();

 private:
  [[noreturn]] void ends_early(size_t wanted) const;

  const u8* start_;
  const u8* at_;
  const u8* end_;
};

class StreamWriter {
 public:
  Buffer bytes;

  template <class T>
  void write(T value) {
    store_big_endian(bytes.extend(sizeof(T)), value);
  }
  void write_u24(u32 value) {
    u8* to = bytes.extend(3);
    to[0] = static_cast<u8>(value >> 16);
    store_big_endian(to + 1, static_cast<u16>(value));
  }
  void write_text(const NullableText& text);
};

}  // namespace cityvc
