#include "scene/live.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/md5.hpp"
#include "base/text.hpp"

namespace cityvc {
namespace {

using Json = nlohmann::json;

constexpr std::string_view dump_schema = "cityvc.dump/1";
constexpr size_t max_object_depth = 256;
constexpr size_t max_field_depth = 32;

/// Fields come out sorted, so the order in which reflection listed them does not matter.
SceneValue converted(const Json& json, size_t depth) {
  if (depth > max_field_depth)
    fail(ErrorCode::invalid, "a field is nested more than {} deep", max_field_depth);
  if (json.is_null()) return {};
  if (json.is_boolean()) return truth_value(json.get<bool>());
  if (json.is_string()) return text_value(json.get<std::string>());
  if (json.is_number()) {
    const auto number = json.get<double>();
    if (json.is_number_float()) return number_value(number);
    // Only "-0" is read as a signed zero.
    if (number == 0 && !json.is_number_unsigned()) return number_value(-0.0);
    return std::abs(number) < exact_integer_end ? number_value(number) : text_value(json.dump());
  }
  SceneValue value = json.is_array() ? list_value() : object_value();
  for (auto item = json.begin(); item != json.end(); ++item)
    add_field(value, json.is_object() ? item.key() : "", converted(*item, depth + 1));
  return value;
}

const Json::array_t& list_at(const Json& object, const char* key) {
  static const Json::array_t none;
  const auto found = object.find(key);
  if (found == object.end()) return none;
  if (!found->is_array()) fail(ErrorCode::invalid, "field \"{}\": must be a list", key);
  return found->get_ref<const Json::array_t&>();
}

/// A GameObject component with the object's own fields, then those of the dump.
SceneValue components_of(const Json& object) {
  if (!object.is_object()) fail(ErrorCode::invalid, "must be an object");
  SceneValue components = list_value();
  SceneValue& own = components.items.emplace_back(component_value("GameObject"));
  for (auto field = object.begin(); field != object.end(); ++field) {
    if (field.key() != "components" && field.key() != "children" && field.key() != "type")
      add_field(own, field.key(), converted(*field, 0));
  }
  own.at("name").as_text();
  for (const Json& given : list_at(object, "components")) {
    if (!given.is_object()) fail(ErrorCode::invalid, "each component must be an object");
    SceneValue component = converted(given, 0);
    component.at("type").as_text();
    std::stable_partition(component.items.begin(), component.items.end(),
                          [](const SceneValue& field) { return field.key == "type"; });
    components.items.push_back(std::move(component));
  }
  return components;
}

std::string_view bare_type(const SceneValue& component) {
  const std::string_view type = component.at("type").text;
  return type.substr(type.rfind('.') + 1);
}

bool is_camera_or_interface(const SceneValue& component) {
  const std::string& full = component.at("type").text;
  const std::string_view type = bare_type(component);
  return type == "Camera" || type == "Canvas" || type == "RectTransform" ||
         full.starts_with("ColossalFramework.UI.") || full.starts_with("UnityEngine.UI.") ||
         (type.size() > 2 && type.starts_with("UI") && type[2] >= 'A' && type[2] <= 'Z');
}

std::string short_hash(std::string_view text) { return md5_hex(as_bytes(text)).substr(0, 8); }

Sibling sibling_of(const SceneValue& components) {
  const SceneValue& own = components.items[0];
  Sibling sibling{.name = own.at("name").text};
  sibling.second_mark = short_hash(json_string([&](JsonWriter& out) { out.value(components); }));
  if (const SceneValue* given = own.find("id")) {
    // Unity counts up for what it loads and down for what is made later, so the loaded are the older.
    const i64 id = given->as_integer(-exact_integer_end, exact_integer_end);
    sibling.mark = std::to_string(id);
    sibling.birth = id >= 0 ? id : exact_integer_end - id;
    return sibling;
  }
  // Without an id, namesakes are known by where they stand.
  sibling.mark = short_hash(json_string([&](JsonWriter& out) {
    for (const SceneValue& component : components.items) {
      if (bare_type(component) != "Transform") continue;
      const SceneValue* place = component.find("localPosition");
      if (place == nullptr) place = component.find("position");
      if (place != nullptr) out.value(*place);
    }
  }));
  return sibling;
}

void add_children(const Json& parent, const std::string& parent_path, size_t depth, bool all,
                  SceneTree& scene) {
  const char* key = depth == 0 ? "objects" : "children";
  std::vector<SceneValue> components;
  std::vector<Sibling> siblings;
  try {
    if (depth > max_object_depth)
      fail(ErrorCode::invalid, "objects are nested more than {} deep", max_object_depth);
    for (const Json& object : list_at(parent, key))
      siblings.push_back(sibling_of(components.emplace_back(components_of(object))));
  } catch (const Error& error) {
    fail(ErrorCode::invalid, "{}{}[{}]: {}", depth == 0 ? "" : printable(parent_path) + ": ", key,
         siblings.size(), error.what());
  }
  // Objects that are left out count as siblings, so that the others' keys are the same with and without them.
  const std::vector<std::string> steps = sibling_steps(siblings);
  for (size_t i = 0; i < steps.size(); ++i) {
    if (!all && std::ranges::any_of(components[i].items, is_camera_or_interface)) continue;
    const std::string path = depth == 0 ? steps[i] : parent_path + "/" + steps[i];
    scene.add(path, std::move(components[i]));
    add_children(list_at(parent, key)[i], path, depth + 1, all, scene);
  }
}

Json parse_dump(std::string_view text) {
  if (text.substr(0, 4).find('\0') != std::string_view::npos)
    fail(ErrorCode::invalid, "is UTF-16 or UTF-32. Save it as UTF-8");
  Json dump;
  try {
    dump = Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    fail(ErrorCode::invalid, "is not valid JSON: {}", printable(what.substr(what.find(' ') + 1, 200)));
  }
  if (!dump.is_object() || !dump.contains("objects"))
    fail(ErrorCode::invalid,
         R"(is neither a dump, which has "objects", nor a scene document, which has "{}")", header_path);
  if (dump.contains("schema") && dump["schema"] != dump_schema)
    fail(ErrorCode::invalid, "field \"schema\": this version of cityvc reads only {}", dump_schema);
  return dump;
}

}  // namespace

bool is_dump(ByteView json) {
  // A name may be "$scene" too, but only a key is followed by a colon.
  const std::string_view text = as_text(json);
  const std::string key = fmt::format("\"{}\"", header_path);
  for (size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    const size_t next = text.find_first_not_of(" \t\r\n", at + key.size());
    if (next != std::string_view::npos && text[next] == ':') return false;
  }
  return true;
}

SceneTree scene_of_dump(ByteView json, std::string_view label, bool all) {
  SceneTree scene("live");
  add_field(scene.header, "all", truth_value(all));
  try {
    add_children(parse_dump(as_text(json)), "", 0, all, scene);
  } catch (const Error& error) {
    fail(ErrorCode::invalid, "{}: {}", label, error.what());
  }
  return scene;
}

}  // namespace cityvc
