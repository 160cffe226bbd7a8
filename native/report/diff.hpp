#pragma once

#include "diff/story.hpp"

namespace cityvc {

struct DiffReport {
  std::string before_label;
  std::string after_label;
  std::vector<Place> places;
  Growth growth;
  std::vector<Changes::Unread> unread;

  /// There are edits, or a section that we cannot read differs and may hold some.
  bool has_differences() const;
};

std::string diff_text(const DiffReport& report);
/// The story, then the members of the change log.
std::string diff_json(const DiffReport& report, std::string_view change_log);

}  // namespace cityvc
