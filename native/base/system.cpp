#include "base/system.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "base/error.hpp"

namespace cityvc {
namespace {

[[noreturn]] void fail_system(const std::string& path, std::string_view action) {
  const int cause = errno;
  fail(cause == ENOENT ? ErrorCode::not_found : ErrorCode::io, "{}: cannot {}: {}", path, action,
       std::generic_category().message(cause));
}

class Descriptor {
 public:
  Descriptor(const std::string& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }
  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

std::string folder_of(const std::string& path) {
  const size_t slash = path.rfind('/');
  return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

void write_all(const Descriptor& file, ByteView bytes, const std::string& path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_system(path, "write it");
    if (written > 0) bytes = bytes.subspan(written);
  }
}

void move_into_place(const std::string& aside, const std::string& path, Existing existing) {
  const unsigned flags = existing == Existing::refuse ? RENAME_NOREPLACE : 0;
  int result = ::renameat2(AT_FDCWD, aside.c_str(), AT_FDCWD, path.c_str(), flags);
  // Network and FUSE file systems lack RENAME_NOREPLACE; a hard link is as exclusive.
  if (result != 0 && errno == EINVAL) {
    result = ::link(aside.c_str(), path.c_str());
    if (result == 0) ::unlink(aside.c_str());
  }
  if (result == 0) return;
  if (errno == EEXIST) {
    fail(ErrorCode::refused, "{}: already exists. Choose another name, or add --force to replace it", path);
  }
  fail_system(path, "write it");
}

}  // namespace

SharedBytes map_file(const std::string& path) {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const Descriptor file(path, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0) fail_system(path, "read it");
  if (!S_ISREG(status.st_mode)) {
    fail(ErrorCode::invalid, "{}: is {}, not a file", path,
         S_ISDIR(status.st_mode) ? "a folder" : "a stream");
  }
  const auto size = static_cast<size_t>(status.st_size);
  if (size > max_file_size) fail(ErrorCode::refused, "{}: is larger than the limit of 1 GiB", path);
  if (size == 0) return {};
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start == MAP_FAILED) fail_system(path, "read it");
  std::shared_ptr<void> mapping(start, [size](void* address) { ::munmap(address, size); });
  return {std::move(mapping), {static_cast<const u8*>(start), size}};
}

void write_file(const std::string& path, std::span<const ByteView> pieces, Existing existing) {
  const std::string folder = folder_of(path);
  const std::string aside = fmt::format("{}.cityvc-{:08x}.tmp", folder, std::random_device()());
  const Descriptor file(aside, O_WRONLY | O_CREAT | O_EXCL);
  if (!file.is_open()) fail_system(path, "write it");
  try {
    for (const ByteView piece : pieces) write_all(file, piece, path);
    if (::fsync(file.number()) != 0) fail_system(path, "write it");
    move_into_place(aside, path, existing);
  } catch (...) {
    ::unlink(aside.c_str());
    throw;
  }
  // Some file systems cannot flush a folder. The file is whole either way.
  const Descriptor parent(folder, O_RDONLY | O_DIRECTORY);
  if (parent.is_open()) ::fsync(parent.number());
}

}  // namespace cityvc
