#pragma once

#include "package/package.hpp"

namespace cityvc {

/// Builds a package's file with one entry replaced. That entry is copied once, to its place in the file, and
/// can be read on other threads while `finish` hashes it.
class PackageRewrite {
 public:
  /// `entry` is one of the package's. Its new bytes are the pieces, joined.
  PackageRewrite(const Package& package, const Entry& entry, std::span<const ByteView> pieces);

  const SharedBytes& entry_bytes() const { return entry_bytes_; }
  /// The file, with the checksums mended as by `Package::replace`.
  SharedBytes finish();

 private:
  Package package_;
  size_t entry_index_;
  std::shared_ptr<Buffer> file_ = std::make_shared<Buffer>();
  SharedBytes entry_bytes_;
};

}  // namespace cityvc
