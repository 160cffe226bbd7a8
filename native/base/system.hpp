#pragma once

// Every call to the operating system is behind this header. Paths are UTF-8.

#include <span>
#include <string>

#include "base/bytes.hpp"

namespace cityvc {

/// Larger inputs are refused. Saves at the game's limits are under 100 MB.
inline constexpr size_t max_file_size = size_t{1} << 30;

/// Maps a file read-only. The bytes change if another program writes to the file.
SharedBytes map_file(const std::string& path);

enum class Existing { refuse, replace };

/// Writes the pieces aside, flushes them and renames, so that `path` is never seen half written.
void write_file(const std::string& path, std::span<const ByteView> pieces, Existing existing);
inline void write_file(const std::string& path, ByteView bytes, Existing existing) {
  write_file(path, std::span(&bytes, 1), existing);
}

}  // namespace cityvc
