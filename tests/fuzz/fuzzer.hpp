#pragma once

#include <array>

#include "base/error.hpp"
#include "sections/field.hpp"

namespace cityvc::fuzz {

/// The second byte of a section's input picks one.
inline constexpr std::array<Format, 4> formats{121034, 118011, 115023, 112029};

/// False if the input is turned down with an Error, the only way in which reading may fail.
template <class Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Nothing catches this, so the fuzzer keeps the input.
inline void expect(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

}  // namespace cityvc::fuzz
