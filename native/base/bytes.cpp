#include "base/bytes.hpp"

#include <cstdlib>
#include <new>

namespace cityvc {

Buffer::Buffer(const Buffer& other) {
  // A column is copied to be edited. Without room to grow, its first new row would copy it again.
  reserve(other.size_ + other.size_ / 32);
  append(other.view());
}

Buffer::~Buffer() { std::free(data_); }

void Buffer::reserve(size_t capacity) {
  if (capacity <= capacity_) return;
  auto* larger = static_cast<u8*>(std::calloc(capacity, 1));
  if (larger == nullptr) throw std::bad_alloc();
  if (size_ != 0) std::memcpy(larger, data_, size_);
  std::free(data_);
  data_ = larger;
  capacity_ = capacity;
}

void Buffer::resize(size_t size) {
  if (size >= size_) {
    extend(size - size_);
    return;
  }
  std::memset(data_ + size, 0, size_ - size);
  size_ = size;
}

SharedBytes::SharedBytes(Buffer buffer) : view_(buffer.view()) {
  owner_ = std::make_shared<Buffer>(std::move(buffer));
}

SharedBytes SharedBytes::copy_of(ByteView bytes) {
  Buffer buffer;
  buffer.append(bytes);
  return SharedBytes(std::move(buffer));
}

}  // namespace cityvc
