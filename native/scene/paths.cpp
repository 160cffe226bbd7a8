#include <fmt/core.h>
#include <utf8.h>

#include "scene/document.hpp"

namespace cityvc {

std::string escape_name(std::string_view name) {
  std::string step;
  const char* invalid = utf8::find_invalid(name.begin(), name.end());
  for (const char* at = name.begin(); at != name.end(); ++at) {
    const auto byte = static_cast<u8>(*at);
    const bool reserved = byte == '/' || byte == '%' || byte == '#' || (byte == '$' && step.empty());
    step += reserved || byte < 0x20 || at == invalid ? fmt::format("%{:02X}", byte) : std::string(1, *at);
    if (at == invalid) invalid = utf8::find_invalid(at + 1, name.end());
  }
  return step;
}

std::string join_path(std::string_view parent, std::string_view name) {
  return std::string(parent) + (parent.empty() ? "" : "/") + escape_name(name);
}

std::vector<std::string> split_path(std::string_view path) {
  std::vector<std::string> names(1);
  for (size_t at = 0; at < path.size(); ++at) {
    u8 byte = 0;
    if (path[at] == '/') {
      names.emplace_back();
    } else if (path[at] == '%' && at + 2 < path.size() &&
               std::from_chars(&path[at + 1], &path[at + 1] + 2, byte, 16).ptr == &path[at + 1] + 2) {
      names.back() += static_cast<char>(byte);
      at += 2;
    } else {
      names.back() += path[at];
    }
  }
  return names;
}

}  // namespace cityvc
