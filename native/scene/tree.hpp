#pragma once

// A whole scene document in memory, and ways to make its values.

#include <optional>
#include <unordered_map>

#include "scene/document.hpp"

namespace cityvc {

SceneValue text_value(std::string text);
SceneValue truth_value(bool truth);
/// These give what `read_scene` would read back from JsonWriter's text.
SceneValue number_value(double number);
SceneValue float_value(float number);
SceneValue list_value();
SceneValue object_value();
SceneValue component_value(std::string_view type);
/// Appends a field to an object.
void add_field(SceneValue& object, std::string_view key, SceneValue value);

/// A reference to another path, which stands in for a checksum while scenes are compared or merged.
SceneValue link_value(std::string path);
inline bool is_link(const SceneValue& value) { return value.type == SceneValue::Type::text && value.truth; }

class SceneTree {
 public:
  struct Object {
    std::string path;
    SceneValue components;
  };

  SceneTree() = default;
  explicit SceneTree(std::string_view source);
  static SceneTree read(ByteView document, std::string_view label);
  void write(const ByteSink& sink) const;

  /// "city", "asset" or "live".
  const std::string& source() const { return header.at("source").text; }
  /// Null if there is no such path.
  const SceneValue* find(const std::string& path) const;
  void add(std::string path, SceneValue components);

  SceneValue header;
  /// In the document's order, without the header. Only `add` may add to them.
  std::vector<Object> objects;

 private:
  std::unordered_map<std::string, size_t> positions_;
};

struct Sibling {
  std::string name;
  /// What tells it from others of its name and seldom changes; then what tells it from those with that mark
  /// too.
  std::string mark;
  std::string second_mark;
  /// Lower for the older, where that is known.
  std::optional<u64> birth;
};

/// Each sibling's step in a path, all different whatever their order. Namesakes get `#` and their marks, but
/// for the oldest, whose step thus outlasts the arrival of the first namesake.
std::vector<std::string> sibling_steps(const std::vector<Sibling>& siblings);

}  // namespace cityvc
