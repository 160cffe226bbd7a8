#pragma once

// City's private view of a section as it was read.

#include <map>
#include <mutex>

#include "city/city.hpp"

namespace cityvc {

struct City::Decoded {
  SharedBytes keep_alive;
  std::once_flag once;

  std::shared_ptr<const Section> section;
  std::string problem;
  Provenance provenance;
  std::map<std::string_view, Provenance> side_provenance;
  /// The closing tag, and any untagged bytes after it.
  ByteView ending;

  void decode(const SectionSpan& span, const Outline& outline);
};

}  // namespace cityvc
