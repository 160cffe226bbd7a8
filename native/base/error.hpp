#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace cityvc {

/// What went wrong, as far as it changes the advice that a front end gives.
enum class ErrorCode {
  io,           ///< The operating system refused.
  damaged,      ///< The input is cut short, corrupt or not what it claims to be.
  unsupported,  ///< The input may be sound, but its format is not one that we decode.
  invalid,      ///< The request makes no sense.
  not_found,    ///< No such file, revision or object.
  refused,      ///< Doing it would lose work or pass one of the game's limits.
  internal,     ///< Our own checks caught a fault of ours.
};

class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// Throws an Error. A message for users names the file, the cause and what to do.
template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> message, Args&&... args) {
  throw Error(code, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace cityvc
