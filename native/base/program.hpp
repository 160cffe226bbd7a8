#pragma once

#include <string>

namespace cityvc {

/// The absolute path of the running program.
std::string program_file();

}  // namespace cityvc
