#pragma once

// What the writer and the reader of a version's tree must agree on.

#include <nettle/sha2.h>

#include "history/object.hpp"

namespace cityvc {

inline constexpr std::string_view parts_folder = "parts";
/// Ends the name of the part that holds tiles of heights. Any other part is its pieces, joined.
inline constexpr std::string_view heights_suffix = ".heights";

class FileChecksum {
 public:
  FileChecksum() { sha256_init(&state_); }
  FileChecksum& add(ByteView bytes) {
    if (!bytes.empty()) sha256_update(&state_, bytes.size(), bytes.data());
    return *this;
  }
  std::string hex() {
    std::array<u8, SHA256_DIGEST_SIZE> digest{};
    sha256_digest(&state_, digest.size(), digest.data());
    return to_hex(digest);
  }

 private:
  sha256_ctx state_{};
};

}  // namespace cityvc
