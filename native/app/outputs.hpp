#pragma once

#include "base/system.hpp"

namespace cityvc {

inline Existing replace_if(bool force) { return force ? Existing::replace : Existing::refuse; }

/// How to write text, such as a document or a report, to a path. Even `force` never puts it in the place of a
/// save, or under a name that the game would list: both throw `refused`.
Existing text_output(const std::string& path, bool force);

}  // namespace cityvc
