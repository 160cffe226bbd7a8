#pragma once

#include <nlohmann/json_fwd.hpp>

#include "check/check.hpp"

namespace cityvc {

/// A line for each finding, starting with `indent`. A long run of one rule is cut short.
std::string findings_text(const std::vector<Finding>& findings, std::string_view indent = {});
nlohmann::ordered_json findings_json(const std::vector<Finding>& findings);

std::string check_text(const City& city, const std::vector<Finding>& findings);
std::string check_json(const City& city, const std::vector<Finding>& findings);

}  // namespace cityvc
