#include "base/system.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cwctype>
#include <filesystem>
#include <random>
#include <system_error>

#include "base/error.hpp"
#include "base/heap.hpp"
#include "base/program.hpp"
#include "base/streaming.hpp"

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

// Without O_NONBLOCK, opening a named pipe waits for a writer.
constexpr int for_reading = O_RDONLY | O_NONBLOCK;

struct stat input_status(const Descriptor& file, const std::string& path) {
  struct stat status {};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0) fail_system(path, "read it");
  if (!S_ISREG(status.st_mode)) {
    fail(ErrorCode::invalid, "{}: is {}, not a file", path,
         S_ISDIR(status.st_mode) ? "a folder" : "a stream");
  }
  if (static_cast<size_t>(status.st_size) > max_file_size)
    fail(ErrorCode::refused, "{}: is larger than the limit of 1 GiB", path);
  return status;
}

void check(const std::error_code& error, const std::string& path, std::string_view action) {
  if (!error) return;
  errno = error.value();
  fail_system(path, action);
}

}  // namespace

SharedBytes map_file(const std::string& path) {
  const Descriptor file(path, for_reading);
  const auto size = static_cast<size_t>(input_status(file, path).st_size);
  if (size == 0) return {};
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start == MAP_FAILED) fail_system(path, "read it");
  std::shared_ptr<void> mapping(start, [size](void* address) { ::munmap(address, size); });
  return {std::move(mapping), {static_cast<const u8*>(start), size}};
}

void write_file(const std::string& path, std::span<const ByteView> pieces, Existing existing) {
  stream_file(path, existing, [&](const ByteSink& sink) {
    for (const ByteView piece : pieces) sink(piece);
  });
}

void stream_file(const std::string& path, Existing existing,
                 const std::function<void(const ByteSink&)>& produce) {
  const std::string folder = folder_of(path);
  const std::string aside = fmt::format("{}.cityvc-{:08x}.tmp", folder, std::random_device()());
  const Descriptor file(aside, O_WRONLY | O_CREAT | O_EXCL);
  if (!file.is_open()) fail_system(path, "write it");
  try {
    produce([&](ByteView piece) { write_all(file, piece, path); });
    if (::fsync(file.number()) != 0) fail_system(path, "write it");
    move_into_place(aside, path, existing);
  } catch (...) {
    ::unlink(aside.c_str());
    throw;
  }
  flush_path(folder);
}

SharedBytes read_file(const std::string& path) {
  const Descriptor file(path, for_reading);
  const struct stat before = input_status(file, path);
  Buffer bytes(before.st_size);
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = ::read(file.number(), bytes.data() + done, bytes.size() - done);
    if (count < 0 && errno != EINTR) fail_system(path, "read it");
    if (count == 0) break;
    if (count > 0) done += count;
  }
  const struct stat after = input_status(file, path);
  if (done != static_cast<size_t>(after.st_size) || after.st_mtim.tv_sec != before.st_mtim.tv_sec ||
      after.st_mtim.tv_nsec != before.st_mtim.tv_nsec) {
    fail(ErrorCode::io, "{}: changed while it was being read. Wait until the game has saved, and try again",
         path);
  }
  return SharedBytes(std::move(bytes));
}

PathKind path_kind(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return PathKind::absent;
  return S_ISDIR(status.st_mode) ? PathKind::folder : PathKind::file;
}

bool is_absolute(const std::string& path) { return path.starts_with('/'); }

std::vector<FolderItem> list_folder(const std::string& path) {
  std::vector<FolderItem> items;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    std::error_code sizeless;
    const u64 size = entry.file_size(sizeless);
    items.push_back({entry.path().filename().string(), sizeless ? 0 : size});
  }
  if (error != std::errc::no_such_file_or_directory) check(error, path, "list it");
  return items;
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  check(error, path, "make the folder");
}

void remove_path(const std::string& path) {
  std::error_code error;
  std::filesystem::remove_all(path, error);
  check(error, path, "remove it");
}

void flush_path(const std::string& path) {
  const Descriptor item(path, O_RDONLY);
  // Some file systems cannot flush a folder.
  if (item.is_open() && ::fsync(item.number()) != 0 && (errno == EIO || errno == ENOSPC))
    fail_system(path, "write it");
}

void rename_folder(const std::string& from, const std::string& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) fail_system(to, "make the folder");
  flush_path(folder_of(to));
}

bool is_unfinished_file(std::string_view name) {
  return name.starts_with(".cityvc-") && name.ends_with(".tmp");
}

std::shared_ptr<void> lock_file(const std::string& path) {
  auto file = std::make_shared<Descriptor>(path, O_RDWR | O_CREAT);
  if (!file->is_open()) fail_system(path, "lock it");
  while (::flock(file->number(), LOCK_EX) != 0) {
    if (errno != EINTR) fail_system(path, "lock it");
  }
  return file;
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string program_file() { return real_path("/proc/self/exe"); }

std::string real_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  return error ? path : real.string();
}

std::string lower_case(const std::string& text) {
  const std::unique_ptr<std::remove_pointer_t<locale_t>, void (*)(locale_t)> unicode(
      ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr), ::freelocale);
  try {
    std::u32string letters = std::filesystem::path(text).u32string();
    for (char32_t& letter : letters)
      letter = unicode ? ::towlower_l(letter, unicode.get()) : std::towlower(letter);
    return std::filesystem::path(letters).string();
  } catch (const std::filesystem::filesystem_error&) {
    return text;
  }
}

bool is_on_terminal() { return ::isatty(STDIN_FILENO) != 0 && ::isatty(STDERR_FILENO) != 0; }

std::string ask_on_terminal(const std::string& question) {
  std::fputs(question.c_str(), stderr);
  std::string line;
  for (int letter = std::getchar(); letter != EOF && letter != '\n'; letter = std::getchar()) {
    if (letter != '\r') line += static_cast<char>(letter);
  }
  return line;
}

void tune_heap() {
  // With glibc's defaults, page faults take a third of a merge. So keep one heap, reuse what is freed, and
  // ask for huge pages. The padding is address space only. Each call is advice, and may fail.
  constexpr int padding = 1 << 30;
  ::mallopt(M_ARENA_MAX, 1);
  ::mallopt(M_MMAP_MAX, 0);
  ::mallopt(M_TRIM_THRESHOLD, -1);
  ::mallopt(M_TOP_PAD, padding);
  auto* const start = static_cast<char*>(::sbrk(0));
  // The heap grows, by its padding, at the first request that it cannot meet.
  void* volatile grower = std::malloc(size_t{1} << 20);
  std::free(grower);
  ::mallopt(M_TOP_PAD, 2 << 20);
  // A small city is done sooner on ordinary pages: a virtual machine can take milliseconds over a fresh huge
  // one.
  constexpr std::ptrdiff_t small_city = 32 << 20;
  const std::ptrdiff_t size = static_cast<char*>(::sbrk(0)) - start;
  if (size > small_city) ::madvise(start + small_city, size - small_city, MADV_HUGEPAGE);
}

std::string login_name() {
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 4096> texts{};
  ::getpwuid_r(::geteuid(), &account, texts.data(), texts.size(), &found);
  return found != nullptr ? found->pw_name : "";
}

}  // namespace cityvc
