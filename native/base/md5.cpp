#include "base/md5.hpp"

#include <nettle/base16.h>
#include <nettle/md5.h>

#include <array>

namespace cityvc {

std::string md5_hex(ByteView bytes) {
  md5_ctx context;
  md5_init(&context);
  if (!bytes.empty()) md5_update(&context, bytes.size(), bytes.data());
  std::array<u8, MD5_DIGEST_SIZE> digest{};
  md5_digest(&context, digest.size(), digest.data());
  std::string hex(2 * digest.size(), '0');
  base16_encode_update(hex.data(), digest.size(), digest.data());
  return hex;
}

}  // namespace cityvc
