#pragma once

// libgit2 never repacks. No object goes unless asked, and old files go only after the new ones are flushed.

#include <set>

#include <set>

#include "base/system.hpp"
#include "history/transaction.hpp"

namespace cityvc {

/// Files of the store. For packs, `name` is the path without an extension, and `size` includes the index.
using Files = std::vector<FolderItem>;

/// The packs that we may replace, largest first.
Files replaceable_packs(const std::string& folder);
/// Those that have been `written` again under the same name stay.
void remove_packs(const std::string& folder, const Files& packs, const std::set<std::string>& written);

/// Cheap enough for every commit. Removes what killed commands left half written, and joins small packs once
/// there are many, since every search for an object visits each pack.
void tidy_packs(const Transaction& transaction);

struct Repacked {
  size_t objects = 0;
  u64 bytes_before = 0;
  u64 bytes_after = 0;
};

/// Stores every object again, as a delta against a similar one where that is smaller, and compresses harder.
Repacked repack(const Transaction& transaction, const std::set<ObjectId>& dropped = {});

}  // namespace cityvc
