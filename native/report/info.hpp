#pragma once

#include "city/summary.hpp"

namespace cityvc {

struct FileInfo {
  size_t size = 0;
  Package package;
  /// Absent in an asset package, and if `problem` says why the city data does not open.
  std::optional<City> city;
  std::string problem;
};

std::string info_text(const FileInfo& file);
std::string info_json(const FileInfo& file);

/// Versions, sizes and where decoding stopped, as JSON that holds nothing of the city, not even its name.
std::string support_report(const FileInfo& file, std::string_view program_version);
/// Says that the report was written.
std::string support_report_notice(const std::string& path, bool json);

}  // namespace cityvc
