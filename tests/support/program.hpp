#pragma once

#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc::test {

/// For scripts that start it themselves.
std::string program_path();

struct Ran {
  int exit_code = 0;
  std::string out;
  std::string err;
};

/// A scratch folder, with spaces and Cyrillic in its path, in which real programs run. It is also their home,
/// so they see none of the user's settings or saves. It is removed at the end.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  std::string path(std::string_view name) const { return folder_ + "/" + std::string(name); }
  void write(std::string_view name, ByteView bytes) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const;

  Ran run(const std::vector<std::string>& command) const;
  Ran cityvc(std::vector<std::string> arguments) const;

 private:
  std::string root_;
  std::string folder_;
};

}  // namespace cityvc::test
