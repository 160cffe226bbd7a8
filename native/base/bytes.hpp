#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

namespace cityvc {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using std::size_t;

static_assert(std::endian::native == std::endian::little, "The game runs on little-endian processors only");

using ByteView = std::span<const u8>;

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const u8*>(text.data()), text.size()};
}
inline bool same_bytes(ByteView a, ByteView b) { return as_text(a) == as_text(b); }

/// A growable block of zero-filled bytes. Unlike a vector, it leaves pages untouched until they are used.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size) { resize(size); }
  Buffer(const Buffer& other);
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer();

  u8* data() { return data_; }
  const u8* data() const { return data_; }
  size_t size() const { return size_; }
  ByteView view() const { return {data_, size_}; }

  void reserve(size_t capacity);
  void resize(size_t size);
  /// Adds `count` zero bytes and returns the first.
  u8* extend(size_t count) {
    if (capacity_ - size_ < count) reserve(size_ + (size_ / 2 > count ? size_ / 2 : count));
    size_ += count;
    return data_ + size_ - count;
  }
  void append(ByteView bytes) {
    if (!bytes.empty()) std::memcpy(extend(bytes.size()), bytes.data(), bytes.size());
  }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  u8* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

/// Read-only bytes that keep their storage (a mapping, a buffer) alive. Cheap to copy.
class SharedBytes {
 public:
  SharedBytes() = default;
  SharedBytes(std::shared_ptr<const void> owner, ByteView view) : owner_(std::move(owner)), view_(view) {}
  explicit SharedBytes(Buffer buffer);
  static SharedBytes copy_of(ByteView bytes);

  ByteView view() const { return view_; }
  size_t size() const { return view_.size(); }
  /// `part` must lie within these bytes.
  SharedBytes share(ByteView part) const { return {owner_, part}; }

 private:
  std::shared_ptr<const void> owner_;
  ByteView view_;
};

}  // namespace cityvc
