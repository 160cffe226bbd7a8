#pragma once

#include "base/error.hpp"

namespace cityvc {

std::string error_json(const Error& error);

}  // namespace cityvc
