#pragma once

#include <catch2/catch.hpp>

#include "city/city.hpp"
#include "support/program.hpp"

namespace cityvc::test {

/// A sandbox with a history in it.
struct Repo : Sandbox {
  Repo() { ok({"init"}); }

  /// Standard output, of a command that must end with that code.
  std::string ends(int exit_code, const std::vector<std::string>& arguments) const;
  std::string ok(const std::vector<std::string>& arguments) const { return ends(0, arguments); }
  /// Standard error, of a command that must fail.
  std::string refusal(const std::vector<std::string>& arguments) const;
  /// All that shows on a terminal where the command runs and `typed` is typed.
  std::string on_terminal(const std::string& arguments, const std::string& typed) const;

  /// Commits the city as "save.crp", and returns the JSON.
  std::string save(const City& city, const std::string& author, const std::vector<std::string>& options = {},
                   int exit_code = 0) const;
  City at(const std::string& revision) const;
  City city_in(const std::string& file) const;
  /// What the game would load after `checkout`.
  City checked_out(const std::string& revision = "HEAD") const;
  std::string id(const std::string& revision) const;
};

/// Matches JSON that has this key with this text.
inline auto has(const std::string& key, const std::string& text) {
  return Catch::Contains('"' + key + "\": \"" + text + '"');
}

/// The city after an evening: the clock has run, and a road of one segment starts at that point.
City with_road(const City& city, Vec2 start, std::string_view prefab = "Basic Road");
size_t nodes_at(const City& city, Vec2 point);

}  // namespace cityvc::test
