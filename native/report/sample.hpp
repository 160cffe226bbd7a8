#pragma once

#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/vec.hpp"

namespace cityvc {

struct SampleReport {
  struct File {
    std::string role;
    std::string path;
    size_t size = 0;
    /// What its player built, and where. Empty for the base.
    std::string neighbourhood;
    Vec2 place;
  };
  /// Empty if the base was generated.
  std::string from;
  u64 seed = 0;
  std::vector<File> files;
};

std::string sample_text(const SampleReport& report);
std::string sample_json(const SampleReport& report);

}  // namespace cityvc
