#pragma once

#include <functional>

#include "base/system.hpp"

namespace cityvc {

using ByteSink = std::function<void(ByteView)>;

/// As `write_file`, for contents that `produce` makes piece by piece. If it throws, no file is left.
void stream_file(const std::string& path, Existing existing,
                 const std::function<void(const ByteSink&)>& produce);

}  // namespace cityvc
