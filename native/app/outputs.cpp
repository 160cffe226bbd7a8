#include "app/outputs.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace cityvc {

Existing text_output(const std::string& path, bool force) {
  const bool is_package =
      path_kind(path) == PathKind::file && as_text(map_file(path).view()).starts_with("CRAP");
  if (is_package || lower_case(path).ends_with(".crp")) {
    fail(ErrorCode::refused,
         "{}: is a game file or named like one, and this output is text. Choose another name",
         printable(path));
  }
  return replace_if(force);
}

}  // namespace cityvc
