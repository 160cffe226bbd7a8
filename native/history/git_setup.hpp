#pragma once

#include <string>

namespace cityvc {

struct GitSetup {
  /// The top of the work tree.
  std::string folder;
  bool changed = false;
};

/// Makes the plain git repository around `folder` compare and merge .crp files with `program`.
GitSetup set_up_git(const std::string& folder, const std::string& program);

/// One word for the shell that git starts.
std::string shell_word(std::string_view text);

}  // namespace cityvc
