#pragma once

// What every user operation takes and gives. Front ends call nothing below this layer.

#include <functional>
#include <string>

namespace cityvc {

/// What holds for a whole call, whatever the operation.
struct Session {
  /// Where to look for a repository, as git's -C.
  std::string folder = ".";
  bool json = false;
  /// A file of prefabs exported from a player's game, which extends the built-in catalogue.
  std::string catalogue;
  /// The game's Saves folder. Empty to look in the usual places.
  std::string saves;
};

struct Outcome {
  /// Text for a person, or one JSON document, as the session asked.
  std::string output;
  /// There were differences, conflicts or faults: exit code 1.
  bool found_something = false;
};

/// From a report that can render itself both ways.
template <class Report>
Outcome outcome(const Session& session, const Report& report, bool found_something = false) {
  return {session.json ? report.json() : report.text(), found_something};
}

/// Puts a question to a person and returns the answer. Empty where there is nobody to ask.
using Ask = std::function<std::string(const std::string& question)>;

}  // namespace cityvc
