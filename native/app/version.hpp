#pragma once

#include <string_view>

namespace cityvc {

std::string_view cityvc_version();

}  // namespace cityvc
