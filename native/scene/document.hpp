#pragma once

// A scene document: one JSON object whose keys are paths and whose values are lists of components, each an
// object with a `type`. docs/scenes.md describes it.

#include <charconv>
#include <functional>
#include <string>
#include <vector>

#include "base/streaming.hpp"
#include "scene/value.hpp"

namespace cityvc {

/// One step of a path. `/`, `%`, `#`, a leading `$`, control characters and bytes that are not UTF-8 become
/// `%XX`, which leaves `#` free for telling siblings apart and `$` for reserved paths.
std::string escape_name(std::string_view name);
/// `parent` is a path already, and may be empty.
std::string join_path(std::string_view parent, std::string_view name);
/// The names, unescaped.
std::vector<std::string> split_path(std::string_view path);

/// Holds one component: {"type": "Scene", "schema": ..., "source": ...} and the export's options.
inline constexpr std::string_view header_path = "$scene";
inline constexpr std::string_view scene_schema = "cityvc.scene/1";

/// Writes compact JSON as it goes, and puts in the commas.
class JsonWriter {
 public:
  explicit JsonWriter(ByteSink sink);

  /// `bracket` is one of `{[` or `}]`.
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& key(std::string_view name);
  /// Invalid UTF-8 becomes U+FFFD.
  JsonWriter& text(std::string_view value);
  /// Beyond 2^53, where tools that hold numbers as doubles would round them, these write a string of digits.
  JsonWriter& integer(i64 value);
  JsonWriter& natural(u64 value);
  /// The shortest form that reads back the same; or "Infinity", "-Infinity", or "NaN:" and the bits in hex.
  JsonWriter& real(float value);
  JsonWriter& real(double value);
  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& null() { return raw("null"); }
  JsonWriter& value(const SceneValue& value);
  /// A value that is JSON already.
  JsonWriter& raw(std::string_view json) {
    return ended(std::copy(json.begin(), json.end(), begin_item(json.size())));
  }
  /// A key that is JSON already, with its colon.
  JsonWriter& raw_key(std::string_view json) {
    raw(json).after_item_ = false;
    return *this;
  }
  /// Starts the next item on a line of its own.
  JsonWriter& new_line();
  /// Hands over what is still held. Call it after the last item.
  void flush();

 protected:
  /// Adds characters with no comma before them.
  void put(std::string_view characters);

 private:
  char* room(size_t size) {
    if (buffer_.size() - used_ < size) make_room(size);
    return buffer_.data() + used_;
  }
  char* begin_item(size_t size) {
    char* at = room(size + 1);
    *at = ',';
    return at + (after_item_ ? 1 : 0);
  }
  JsonWriter& ended(const char* end, bool after_item = true) {
    used_ = end - buffer_.data();
    after_item_ = after_item;
    return *this;
  }
  void make_room(size_t size);
  template <class Number>
  JsonWriter& digits(Number value);
  template <class Real>
  JsonWriter& any_real(Real value);

  ByteSink sink_;
  std::vector<char> buffer_;
  size_t used_ = 0;
  bool after_item_ = false;
};

/// One path to a line: `path(...)`, then for each component `component(type)` and its `key(...).value(...)`.
/// Each call closes what the last left open.
class SceneWriter : public JsonWriter {
 public:
  explicit SceneWriter(ByteSink sink);

  /// Begins the header; the options follow as its fields. `source` is "city", "asset" or "live".
  SceneWriter& header(std::string_view source);
  SceneWriter& path(std::string_view path);
  SceneWriter& component(std::string_view type);
  /// A whole path, as `read_scene` gave it.
  void object(std::string_view path, const SceneValue& components);
  void finish();

 private:
  void end_path();
  bool in_path_ = false;
  bool in_component_ = false;
};

/// What `write` writes, as a string.
std::string json_string(const std::function<void(JsonWriter&)>& write);

/// `components` is a list of objects that each have a `type` of text. It may be moved from.
using VisitPath = std::function<void(const std::string& path, SceneValue& components)>;

/// Visits the paths in the document's order, the header among them: editors may have moved it. Throws
/// `invalid` with `label`, the path and the cause for what is no scene document, and puts `label` and the
/// path before the message of any `invalid` that `visit` throws. Returns the header component.
SceneValue read_scene(ByteView document, std::string_view label, const VisitPath& visit);
/// Reads only as far as the header, and returns that component.
SceneValue read_scene_header(ByteView document, std::string_view label);
/// Whether a file starts as JSON text does, and so is no package.
bool looks_like_scene(ByteView file);

/// A package with a document applied, and how many paths differed.
struct Imported {
  SharedBytes file;
  size_t changed = 0;
  size_t added = 0;
  size_t removed = 0;
};

}  // namespace cityvc
