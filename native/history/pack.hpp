#pragma once

// Writes git's pack files and their indexes (gitformat-pack, version 2 of each). libgit2's writer takes
// objects that are already stored, and then inflates and hashes them all again to index them.

#include <map>
#include <optional>

#include "history/object.hpp"

struct libdeflate_compressor;

namespace cityvc {

/// Makes zlib streams. For one thread at a time.
class Deflater {
 public:
  static constexpr int fastest = 1;
  static constexpr int thorough = 7;
  static constexpr int smallest = 12;

  explicit Deflater(int level);
  std::string operator()(ByteView bytes) const;

 private:
  std::shared_ptr<libdeflate_compressor> state_;
};

struct PackEntry {
  ObjectId id;
  ObjectType type = ObjectType::blob;
  /// If set, the data is a delta against this object, which must be in the pack already.
  std::optional<ObjectId> base;
  size_t data_size = 0;
  std::string deflated;

  static PackEntry whole(const Object& object, const Deflater& deflate) {
    return {object.id, object.type, std::nullopt, object.bytes.size(), deflate(object.bytes.view())};
  }
};

/// Builds one pack of under 2 GiB in memory.
class PackWriter {
 public:
  bool empty() const { return places_.empty(); }
  size_t size() const { return body_.size(); }

  void add(std::span<const PackEntry> entries);
  /// Copies another pack's entries as they are. `stem` is its path without an extension. Returns whether this
  /// pack now holds all its objects: one that is damaged, or that shares only some objects with this one, is
  /// left out.
  bool absorb(const std::string& stem);
  /// Flushes the pack, then the index that makes it visible. Returns their path without an extension.
  std::string write(const std::string& folder) const;

 private:
  struct Place {
    u32 offset = 0;
    u32 crc = 0;
  };
  void add(const PackEntry& entry);
  Buffer index(const ObjectId& pack_checksum) const;

  Buffer body_;
  std::map<ObjectId, Place> places_;
};

}  // namespace cityvc
