#pragma once

#include <optional>

#include "base/bytes.hpp"

namespace cityvc {

struct Picture {
  std::string_view extension;  ///< "png" or "dds".
  u32 width = 0;
  u32 height = 0;
};

/// Nothing unless the bytes start as a PNG or DDS file does.
std::optional<Picture> recognise_picture(ByteView bytes);

}  // namespace cityvc
