#pragma once

// Every call to the operating system is behind this header. Paths are UTF-8.

#include <span>
#include <string>
#include <vector>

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

/// A private copy, for a file that another program may rewrite. Throws `io` if it changes meanwhile.
SharedBytes read_file(const std::string& path);

enum class PathKind { absent, folder, file };
PathKind path_kind(const std::string& path);
bool is_absolute(const std::string& path);

struct FolderItem {
  std::string name;
  u64 size = 0;
};
/// In no order. Empty if there is no such folder.
std::vector<FolderItem> list_folder(const std::string& path);
/// With its parents. It may exist.
void make_folder(const std::string& path);
/// Removes a file, or a folder with all that it holds. It may be absent.
void remove_path(const std::string& path);
/// Flushes a file, or a folder's list of names.
void flush_path(const std::string& path);
/// Renames a folder in one step. Throws if `to` holds anything.
void rename_folder(const std::string& from, const std::string& to);
/// Whether `write_file` would leave a file of this name if it were killed.
bool is_unfinished_file(std::string_view name);

/// Waits for an exclusive lock. It ends with the last copy of the handle, or with the process, however that
/// dies.
std::shared_ptr<void> lock_file(const std::string& path);

/// Empty if the system does not know it.
std::string login_name();
/// Empty if it is not set.
std::string environment_variable(const char* name);
/// With links followed. The path itself if it does not exist.
std::string real_path(const std::string& path);
/// By Unicode's rules, for comparing names. Invalid UTF-8 is returned as it is.
std::string lower_case(const std::string& text);

/// Whether a person can see standard error and answer on standard input.
bool is_on_terminal();
/// Prints a question to standard error and reads one line. Empty at the end of the input.
std::string ask_on_terminal(const std::string& question);

}  // namespace cityvc
