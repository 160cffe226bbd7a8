#include "scene/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace cityvc {

using Type = SceneValue::Type;

SceneValue text_value(std::string text) { return {.type = Type::text, .text = std::move(text)}; }
SceneValue truth_value(bool truth) { return {.type = Type::boolean, .truth = truth}; }
SceneValue link_value(std::string path) {
  return {.type = Type::text, .truth = true, .text = std::move(path)};
}
SceneValue list_value() { return {.type = Type::list}; }
SceneValue object_value() { return {.type = Type::object}; }

SceneValue number_value(double number) {
  if (std::isfinite(number))
    return {.type = Type::number, .single = static_cast<float>(number), .number = number};
  const std::string quoted = json_string([&](JsonWriter& out) { out.real(number); });
  return text_value(quoted.substr(1, quoted.size() - 2));
}

SceneValue float_value(float number) {
  if (std::isnan(number)) return text_value(fmt::format("NaN:{:x}", std::bit_cast<u32>(number)));
  if (std::isinf(number)) return number_value(number);
  SceneValue value{.type = Type::number, .single = number};
  std::array<char, 32> digits{};
  std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr,
                  value.number);
  return value;
}

SceneValue component_value(std::string_view type) {
  SceneValue component = object_value();
  add_field(component, "type", text_value(std::string(type)));
  return component;
}

void add_field(SceneValue& object, std::string_view key, SceneValue value) {
  value.key = key;
  object.items.push_back(std::move(value));
}

SceneTree::SceneTree(std::string_view source) : header(component_value("Scene")) {
  add_field(header, "schema", text_value(std::string(scene_schema)));
  add_field(header, "source", text_value(std::string(source)));
}

SceneTree SceneTree::read(ByteView document, std::string_view label) {
  SceneTree scene;
  scene.header = read_scene(document, label, [&](const std::string& path, SceneValue& components) {
    if (path != header_path) scene.add(path, std::move(components));
  });
  return scene;
}

void SceneTree::write(const ByteSink& sink) const {
  SceneWriter out(sink);
  out.object(header_path, {.type = Type::list, .items = {header}});
  for (const Object& object : objects) out.object(object.path, object.components);
  out.finish();
}

const SceneValue* SceneTree::find(const std::string& path) const {
  const auto found = positions_.find(path);
  return found == positions_.end() ? nullptr : &objects[found->second].components;
}

void SceneTree::add(std::string path, SceneValue components) {
  positions_.emplace(path, objects.size());
  objects.push_back({std::move(path), std::move(components)});
}

std::vector<std::string> sibling_steps(const std::vector<Sibling>& siblings) {
  std::vector<std::string> steps;
  steps.reserve(siblings.size());
  // No escaped name holds a lone %, so it stands for the empty one.
  for (const Sibling& sibling : siblings)
    steps.push_back(sibling.name.empty() ? "%" : escape_name(sibling.name));
  const auto extend_ties = [&](const auto& extend) {
    std::map<std::string, std::vector<size_t>> groups;
    for (size_t i = 0; i < steps.size(); ++i) groups[steps[i]].push_back(i);
    for (const auto& [step, group] : groups) {
      if (group.size() > 1) extend(group);
    }
  };
  extend_ties([&](const std::vector<size_t>& group) {
    const size_t oldest =
        *std::ranges::min_element(group, {}, [&](size_t i) { return siblings[i].birth.value_or(~u64{0}); });
    for (const size_t i : group) {
      if (i != oldest || !siblings[i].birth) steps[i] += "#" + escape_name(siblings[i].mark);
    }
  });
  extend_ties([&](const std::vector<size_t>& group) {
    for (const size_t i : group) steps[i] += "#" + escape_name(siblings[i].second_mark);
  });
  extend_ties([&](const std::vector<size_t>& group) {
    for (size_t n = 1; n < group.size(); ++n) steps[group[n]] += fmt::format("#{}", n + 1);
  });
  return steps;
}

}  // namespace cityvc
