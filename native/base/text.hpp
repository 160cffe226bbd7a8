#pragma once

#include <string>
#include <string_view>

#include "base/bytes.hpp"

namespace cityvc {

/// Users' text made safe for one line of a terminal: control characters, direction overrides and invalid
/// UTF-8 become U+FFFD.
std::string printable(std::string_view text);

/// 1234567 as "1,234,567".
std::string grouped(i64 number);

/// "1 tree", "1,200 trees". The plural defaults to the noun with an "s".
std::string counted(size_t count, std::string_view noun, std::string_view plural = {});

}  // namespace cityvc
