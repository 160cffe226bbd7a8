#pragma once

// What every user operation takes and gives. Front ends call nothing below this layer.

#include <string>

namespace cityvc {

/// What holds for a whole call, whatever the operation.
struct Session {
  /// Where to look for a repository, as git's -C.
  std::string folder = ".";
  bool json = false;
  /// A file of prefabs exported from a player's game, which extends the built-in catalogue.
  std::string catalogue;
};

struct Outcome {
  /// Text for a person, or one JSON document, as the session asked.
  std::string output;
  /// There were differences, conflicts or faults: exit code 1.
  bool found_something = false;
};

}  // namespace cityvc
