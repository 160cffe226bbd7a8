#pragma once

// Reports of the commands that serve scripts and git.

#include "changelog/changelog.hpp"

namespace cityvc {

struct ApplyReport {
  Replay replay;
  std::string output;

  std::string text() const;
  std::string json() const;
};

struct GitSetupReport {
  std::string folder;
  bool changed = false;

  std::string text() const;
  std::string json() const;
};

}  // namespace cityvc
