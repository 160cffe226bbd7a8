#include "package/binary.hpp"

#include "base/error.hpp"

namespace cityvc {

ByteView BinaryReader::take(size_t count) {
  if (count > left()) {
    fail(ErrorCode::damaged, "it needs {} bytes at byte {}, and {} are left", count, position_, left());
  }
  position_ += count;
  return bytes_.subspan(position_ - count, count);
}

std::string BinaryReader::text() {
  size_t length = 0;
  for (int shift = 0; shift < 35; shift += 7) {
    const auto byte = read<u8>();
    length |= size_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return std::string(as_text(take(length)));
  }
  fail(ErrorCode::damaged, "the length of the text at byte {} never ends", position_);
}

size_t BinaryReader::count(size_t item_size) {
  const auto items = read<i32>();
  if (items < 0 || static_cast<size_t>(items) > left() / item_size) {
    fail(ErrorCode::damaged, "it claims {} items at byte {}, and only {} bytes are left", items, position_,
         left());
  }
  return items;
}

void BinaryWriter::text(std::string_view text) {
  size_t length = text.size();
  for (; length >= 0x80; length >>= 7) write(static_cast<u8>(length | 0x80));
  write(static_cast<u8>(length));
  bytes.append(as_bytes(text));
}

}  // namespace cityvc
