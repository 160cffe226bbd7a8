#pragma once

#include "scene/three_way.hpp"

namespace cityvc {

struct SceneDiffReport {
  std::string before;
  std::string after;
  std::vector<SceneEdit> edits;

  std::string text() const;
  std::string json() const;
};

struct SceneMergeReport {
  const SceneMerge* merge = nullptr;
  /// Empty if nothing was written.
  std::string output;

  std::string text() const;
  std::string json() const;
};

struct ExtractReport {
  struct File {
    std::string name;
    std::string entry;
    size_t size = 0;
  };
  std::string folder;
  std::vector<File> files;

  std::string text() const;
  std::string json() const;
};

}  // namespace cityvc
