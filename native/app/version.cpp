#include "app/version.hpp"

namespace cityvc {

std::string_view cityvc_version() { return CITYVC_VERSION; }

}  // namespace cityvc
