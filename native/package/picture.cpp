#include "package/picture.hpp"

#include "package/binary.hpp"

namespace cityvc {

std::optional<Picture> recognise_picture(ByteView bytes) {
  if (bytes.size() < 24) return std::nullopt;
  const auto word = [&](size_t at) { return BinaryReader(bytes.subspan(at)).read<u32>(); };
  if (as_text(bytes).starts_with("\x89PNG"))
    return Picture{"png", __builtin_bswap32(word(16)), __builtin_bswap32(word(20))};
  if (as_text(bytes).starts_with("DDS ")) return Picture{"dds", word(16), word(12)};
  return std::nullopt;
}

}  // namespace cityvc
