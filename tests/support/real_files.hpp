#pragma once

#include <string>
#include <vector>

namespace cityvc::test {

// Files that the game wrote are not part of the project. Where their folder is absent, these return nothing
// and the test is reported as skipped.

/// The paths of both real maps: Svit, then Wheatland.
std::vector<std::string> real_maps();
/// The paths of every real package, maps included.
std::vector<std::string> real_packages();

}  // namespace cityvc::test
