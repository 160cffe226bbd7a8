#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/document.hpp"

namespace cityvc {
namespace {

using Type = SceneValue::Type;

constexpr size_t max_depth = 64;
constexpr size_t max_values_in_path = 2'000'000;

void require_unique_keys(const SceneValue& object) {
  std::vector<const SceneValue*> fields;
  fields.reserve(object.items.size());
  for (const SceneValue& item : object.items) fields.push_back(&item);
  std::ranges::sort(fields, {}, &SceneValue::key);
  const auto twice = std::ranges::adjacent_find(fields, {}, &SceneValue::key);
  if (twice != fields.end()) (*twice)->refuse("is given twice");
}

void require_components(const SceneValue& list) {
  if (list.type != Type::list) fail(ErrorCode::invalid, "must hold a list of components");
  for (const SceneValue& component : list.items) {
    if (component.type != Type::object) fail(ErrorCode::invalid, "each component must be an object");
    component.at("type").as_text();
  }
}

/// Builds one path's value at a time from nlohmann's events.
class Events {
 public:
  /// Without a visitor it stops at the header.
  explicit Events(const VisitPath* visit) : visit_(visit) {}

  /// Empty between paths.
  std::string path;
  SceneValue header;

  bool null() { return add(Type::null), finished(); }
  bool boolean(bool value) { return add(Type::boolean).truth = value, finished(); }
  // Only a number with a minus sign comes here, so zero was "-0".
  bool number_integer(i64 value) { return value == 0 ? number(-0.0, -0.0F) : whole(value); }
  bool number_unsigned(u64 value) { return whole(value); }
  bool number_float(double value, const std::string& digits) {
    float single = std::abs(value) > 1 ? std::numeric_limits<float>::infinity() : 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), single);
    return number(value, single);
  }
  bool string(std::string& value) { return add(Type::text).text = value, finished(); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(size_t /*size*/) { return !std::exchange(started_, true) || open(Type::object); }
  bool start_array(size_t /*size*/) { return open(Type::list); }
  bool end_object() {
    if (open_.empty()) return true;
    require_unique_keys(*open_.back());
    return end_array();
  }
  bool end_array() { return open_.pop_back(), finished(); }
  bool key(std::string& name) {
    (open_.empty() ? path : key_) = name;
    if (open_.empty() && !paths_.insert(name).second) fail(ErrorCode::invalid, "is given twice");
    return true;
  }
  static bool parse_error(size_t /*byte*/, const std::string& /*token*/, const std::exception& error) {
    const std::string_view what = error.what();
    fail(ErrorCode::invalid, "is not valid JSON: {}", printable(what.substr(what.find(' ') + 1, 200)));
  }

 private:
  SceneValue& add(Type type) {
    if (!started_) fail(ErrorCode::invalid, "is not a scene document, which is one JSON object");
    if (++values_ > max_values_in_path)
      fail(ErrorCode::invalid, "holds more than the limit of {} values", grouped(max_values_in_path));
    SceneValue& value = open_.empty() ? (components_ = {}) : open_.back()->items.emplace_back();
    value.type = type;
    if (!open_.empty()) value.key = open_.back()->type == Type::object ? key_ : open_.back()->key;
    return value;
  }
  bool open(Type type) {
    if (open_.size() == max_depth) fail(ErrorCode::invalid, "is nested more than {} deep", max_depth);
    open_.push_back(&add(type));
    return true;
  }
  template <class Whole>
  bool whole(Whole value) {
    return number(static_cast<double>(value), static_cast<float>(value));
  }
  bool number(double value, float single) {
    SceneValue& added = add(Type::number);
    added.number = value;
    added.single = single;
    return finished();
  }
  bool finished() {
    if (!open_.empty()) return true;
    require_components(components_);
    if (path == header_path) take_header();
    if (visit_ != nullptr) (*visit_)(path, components_);
    path.clear();
    values_ = 0;
    return visit_ != nullptr || header.type == Type::null;
  }
  void take_header() {
    if (components_.items.size() != 1 || components_.items[0].at("type").text != "Scene")
      fail(ErrorCode::invalid, "must hold one component, of type Scene");
    header = components_.items[0];
    if (header.at("schema").as_text() != scene_schema)
      header.at("schema").refuse(fmt::format("this version of cityvc reads only {}", scene_schema));
    header.at("source").as_text();
  }

  const VisitPath* visit_;
  bool started_ = false;
  std::unordered_set<std::string> paths_;
  SceneValue components_;
  std::vector<SceneValue*> open_;
  std::string key_;
  size_t values_ = 0;
};

bool is_utf16(std::string_view text) { return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"); }

SceneValue read(ByteView document, std::string_view label, const VisitPath* visit) {
  const std::string_view text = as_text(document);
  if (is_utf16(text) || text.substr(0, 2).find('\0') != std::string_view::npos)
    fail(ErrorCode::invalid, "{}: is UTF-16 or UTF-32. Save it as UTF-8", label);
  Events events(visit);
  try {
    nlohmann::json::sax_parse(text.begin(), text.end(), &events);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::invalid) throw;
    const std::string where = events.path.empty() ? "" : printable(events.path) + ": ";
    fail(ErrorCode::invalid, "{}: {}{}", label, where, error.what());
  }
  if (events.header.type == Type::null)
    fail(ErrorCode::invalid, "{}: has no \"{}\". Start from what cityvc export writes", label, header_path);
  return std::move(events.header);
}

}  // namespace

SceneValue read_scene(ByteView document, std::string_view label, const VisitPath& visit) {
  return read(document, label, &visit);
}

SceneValue read_scene_header(ByteView document, std::string_view label) {
  return read(document, label, nullptr);
}

bool looks_like_scene(ByteView file) {
  const std::string_view text = as_text(file);
  const size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  return is_utf16(text) || (first != std::string_view::npos && text[first] == '{');
}

}  // namespace cityvc
