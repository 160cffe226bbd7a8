#pragma once

// `diff` and `merge-file` for scene documents, dumps and asset packages.

#include "app/diff.hpp"
#include "app/merge_file.hpp"
#include "app/source.hpp"

namespace cityvc {

struct MergeOptions;

/// Whether all are saves or maps. It reads only their indexes.
bool are_cities(const std::vector<Source>& sources);

Outcome diff_documents(const Session& session, const DiffRequest& request,
                       const std::vector<Source>& sources);
/// Writes a package if ours is one, and otherwise a document.
Outcome merge_documents(const Session& session, const MergeFileRequest& request, const MergeOptions& options,
                        const std::vector<Source>& sources);

}  // namespace cityvc
