#include "support/real_files.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>

namespace cityvc::test {
namespace {

std::vector<std::string> packages_in(const std::filesystem::path& folder) {
  std::vector<std::string> paths;
  if (!std::filesystem::is_directory(folder)) {
    std::printf("SKIPPED: no real files in %s\n", folder.c_str());
    return paths;
  }
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".crp") paths.push_back(entry.path().lexically_normal().string());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

std::vector<std::string> real_maps() { return packages_in(REAL_FILES_FOLDER "/maps"); }
std::vector<std::string> real_packages() { return packages_in(REAL_FILES_FOLDER); }

}  // namespace cityvc::test
