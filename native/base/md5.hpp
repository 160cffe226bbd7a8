#pragma once

#include <string>

#include "base/bytes.hpp"

namespace cityvc {

/// 32 lower-case hex digits, as a package's index holds them.
std::string md5_hex(ByteView bytes);

}  // namespace cityvc
