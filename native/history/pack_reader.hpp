#pragma once

// Reads pieces straight from mapped packs. Through libgit2 a restore spends most of its time in zlib, which
// inflates at a third of libdeflate's speed.

#include <optional>

#include "history/object.hpp"

struct libdeflate_decompressor;

namespace cityvc {

/// Facts of gitformat-pack that the reader and the writer share.
struct PackFormat {
  static constexpr std::string_view pack_start{"PACK\0\0\0\2", 8};
  static constexpr std::string_view index_start{"\377tOc\0\0\0\2", 8};
  static constexpr size_t header_size = 12;
  /// The type of an entry that is a delta against one some distance before it.
  static constexpr u8 offset_delta = 6;
  /// Set in each byte of a number but the last.
  static constexpr u8 more = 0x80;
};

/// A pack of up to 1 GiB with its index.
class PackFile {
 public:
  /// `stem` is the path without an extension. Nothing if the two files are gone or do not belong together.
  static std::optional<PackFile> open(const std::string& stem);

  bool checksums_hold() const;
  /// The pack without its closing checksum. Offsets count from its start.
  ByteView bytes() const { return pack_.view().first(pack_.size() - sizeof(ObjectId)); }

  /// These are in the same order, by id.
  std::span<const ObjectId> ids() const { return ids_; }
  u32 crc(size_t row) const;
  u32 offset(size_t row) const;

 private:
  SharedBytes pack_;
  SharedBytes index_;
  std::span<const ObjectId> ids_;
};

std::vector<PackFile> open_packs(const std::string& folder);

/// For one thread at a time.
class PieceReader {
 public:
  explicit PieceReader(std::span<const PackFile> packs);

  /// Nothing if the object is not packed as we pack pieces, or is damaged. Then `ObjectStore` reads it or
  /// says why not. Git's own chains of deltas end at 50.
  std::optional<Buffer> read(const ObjectId& id, size_t most_deltas = 64) const;

 private:
  Buffer unpack(ByteView pack, size_t offset, size_t most_deltas) const;

  std::span<const PackFile> packs_;
  std::shared_ptr<libdeflate_decompressor> inflater_;
};

}  // namespace cityvc
