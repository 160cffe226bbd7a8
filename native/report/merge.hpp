#pragma once

#include <nlohmann/json_fwd.hpp>

#include "merge/merge.hpp"

namespace cityvc {

/// While a conflict is unresolved, only the conflicts; otherwise all that the merge did.
std::string merge_text(const MergeResult& result);
std::string conflict_text(const Conflict& conflict);

/// Adds the report's keys to a document.
void add_merge_json(nlohmann::ordered_json& document, const MergeResult& result);
/// `output` is the file written, or empty.
std::string merge_file_json(const MergeResult& result, std::string_view output);

}  // namespace cityvc
