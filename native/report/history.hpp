#pragma once

#include "history/manifest.hpp"
#include "history/upkeep.hpp"

namespace cityvc {

struct Version {
  Commit commit;
  Manifest manifest;
};

struct InitReport {
  std::string folder;
  bool created = false;

  std::string text() const;
  std::string json() const;
};

struct CommitReport {
  std::string file;
  std::string branch;
  /// The new version, or else the tip that the file equals.
  Version version;
  bool added = false;

  std::string text() const;
  std::string json() const;
};

struct LogReport {
  std::string branch;
  std::vector<Version> versions;

  std::string text() const;
  std::string json() const;
};

struct RestoreReport {
  std::string file;
  Version version;

  std::string text() const;
  std::string json() const;
};

struct GcReport {
  Repacked repacked;

  std::string text() const;
  std::string json() const;
};

}  // namespace cityvc
