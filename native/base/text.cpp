#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

namespace cityvc {

std::string printable(std::string_view text) {
  const std::string valid = utf8::replace_invalid(std::string(text) + ' ');  // The space ends a cut sequence.
  std::string safe;
  for (auto at = valid.begin(); at != valid.end();) {
    const u32 code = utf8::unchecked::next(at);
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const bool steering = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    utf8::unchecked::append(control || steering ? 0xFFFD : code, std::back_inserter(safe));
  }
  safe.pop_back();
  return safe;
}

std::string grouped(i64 number) {
  const u64 magnitude = number < 0 ? 0 - static_cast<u64>(number) : static_cast<u64>(number);
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(magnitude));
}

std::string counted(size_t count, std::string_view noun, std::string_view plural) {
  const std::string number = grouped(static_cast<i64>(count));
  if (count == 1) return fmt::format("{} {}", number, noun);
  return plural.empty() ? fmt::format("{} {}s", number, noun) : fmt::format("{} {}", number, plural);
}

}  // namespace cityvc
