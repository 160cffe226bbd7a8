#pragma once

// The encoding of .NET's BinaryReader and BinaryWriter: little-endian, with length-prefixed UTF-8 strings.

#include <string>

#include "base/bytes.hpp"

namespace cityvc {

class BinaryReader {
 public:
  explicit BinaryReader(ByteView bytes) : bytes_(bytes) {}

  size_t position() const { return position_; }
  size_t left() const { return bytes_.size() - position_; }

  ByteView take(size_t count);
  std::string text();
  /// An i32 count of items that take at least `item_size` bytes each, checked against the bytes left.
  size_t count(size_t item_size);
  template <class T>
  T read() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

 private:
  ByteView bytes_;
  size_t position_ = 0;
};

class BinaryWriter {
 public:
  Buffer bytes;

  void text(std::string_view text);
  template <class T>
  void write(T value) {
    std::memcpy(bytes.extend(sizeof value), &value, sizeof value);
  }
};

}  // namespace cityvc
