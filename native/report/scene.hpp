#pragma once

#include <string>

namespace cityvc {

struct ExportReport {
  std::string output;
  std::string format;
  size_t size = 0;

  std::string text() const;
  std::string json() const;
};

struct ImportReport {
  std::string output;
  /// Numbers of paths.
  size_t changed = 0;
  size_t added = 0;
  size_t removed = 0;

  std::string text() const;
  std::string json() const;
};

}  // namespace cityvc
