#pragma once

// A city's stream cut into its parts, without decoding any manager.

#include "sections/root.hpp"

namespace cityvc {

struct ModData {
  std::string key;
  std::optional<SharedBytes> bytes;  ///< The game allows a null blob.
};

/// Where one manager is. Bodies carry no length, so each reaches to the next opening tag that was found.
struct SectionSpan {
  std::string type;  ///< Assembly-qualified.
  std::string tag;
  ByteView opening;  ///< Empty if the tag was not found, as for a manager that a mod added.
  /// From after the opening tag. Past the closing tag it may hold untagged managers or the queued objects.
  ByteView body;
  bool ends_at_closing_tag = false;
  /// The closing tag before its own, which must be higher; -1 if unknown.
  int previous_closing = -1;
};

struct Outline {
  /// Older streams have no mod data and predate the released game.
  static constexpr Format oldest_format = 186;

  SaveContext context;
  GameSection game;
  ClockSection clock;
  std::vector<ModData> mod_data;
  std::vector<SectionSpan> sections;

  /// Throws `unsupported` if the stream does not start as the formats that we know do.
  static Outline parse(const SharedBytes& stream);
  /// For a new city: every manager that we have a layout for, with no bytes yet.
  static Outline blank(const SaveContext& context);

  /// Everything before the first manager's opening tag.
  void write_start(StreamWriter& out) const;

 private:
  // Kept as they were read: format words, root types, the list of managers, and untagged managers that come
  // first.
  std::string game_header_, root_header_, manager_list_, after_root_;
};

/// The bytes that open a manager in the stream.
std::string opening_tag(std::string_view tag);

}  // namespace cityvc
