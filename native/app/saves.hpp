#pragma once

// The game's own folders.

#include <optional>

#include "app/operation.hpp"

namespace cityvc {

/// The save with this name, in any case and with or without ".crp", in the game's folders. Throws `invalid`
/// if there are several.
std::optional<std::string> find_save(const Session& session, const std::string& name);
/// The file of that path, or else the save of that name. Otherwise the path, for its reader to say what is
/// wrong.
std::string locate_save(const Session& session, const std::string& file_or_name);
std::string file_name_of(const std::string& path);
/// Whether the game gives its autosaves this file name.
bool is_autosave_name(const std::string& path);

struct CheckoutRequest {
  std::string revision = "HEAD";
  /// For the game's load list. Empty for the city's name and the version's id.
  std::string name;
};
Outcome checkout_version(const Session& session, const CheckoutRequest& request);

}  // namespace cityvc
