#pragma once

// Words and JSON that the reports on a history share.

#include "history/merging.hpp"
#include "report/json.hpp"

namespace cityvc {

std::string size_text(u64 bytes);
/// "Riverton, 31.2 MB, game 1.21.1-f9, 4,100 segments, ...".
std::string manifest_text(const Manifest& manifest);
/// "1a2b3c4d  2026-03-01 20:15  Ann".
std::string version_heading(const Commit& commit);
/// The heading and the first line of the message.
std::string version_line(const Commit& commit);
/// The conflicts, and how to go on.
std::string waiting_text(const MergeResult& result);

Json version_json(const Version& version);
Json id_json(const std::optional<ObjectId>& id);
Json lost_assets_json(const std::vector<LostAsset>& lost);
std::string document(std::string_view name, const Json& fields);

}  // namespace cityvc
