#pragma once

// A file as a git tree, and back. docs/history.md gives the layout.

#include "history/manifest.hpp"
#include "history/repository.hpp"

namespace cityvc {

enum class Damage { refuse, keep };

/// All that stores one file. Making it needs no repository.
struct Snapshot {
  Manifest manifest;
  ObjectId tree;
  std::vector<Object> objects;
  /// If the file is one, with the sections that the manifest needed already decoded.
  std::optional<City> city;
  PrefabUses prefabs;

  /// The bytes must not change meanwhile: use `read_file`. `label` names the file in errors.
  static Snapshot of(const SharedBytes& file, const std::string& label, Damage damage);
};

Manifest read_manifest(const Repository& repository, const Commit& version);
RequiredContent read_needs(const Repository& repository, const Commit& version);
/// The file as it was committed. Throws `damaged` unless it has the manifest's checksum.
SharedBytes read_version(const Repository& repository, const Commit& version);

}  // namespace cityvc
