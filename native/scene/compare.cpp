#include "scene/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cityvc {
namespace {

using Type = SceneValue::Type;
using Items = std::span<const SceneValue>;
using Alike = bool (*)(const SceneValue&, const SceneValue&);

const SceneValue* name_of(const SceneValue& item) {
  const SceneValue* name = item.find("name");
  return name != nullptr && name->type == Type::text && item.find("type") == nullptr ? name : nullptr;
}

/// The longest common subsequence. Lists whose differing middles are too long for its table match only at
/// their ends.
std::vector<size_t> common_items(Items a, Items b, Alike alike) {
  constexpr size_t max_cells = 4'000'000;
  std::vector<size_t> matches(a.size(), no_match);
  size_t first = 0;
  size_t end_a = a.size();
  size_t end_b = b.size();
  for (; first < end_a && first < end_b && alike(a[first], b[first]); ++first) matches[first] = first;
  while (first < end_a && first < end_b && alike(a[end_a - 1], b[end_b - 1])) matches[--end_a] = --end_b;
  const size_t width = end_b - first + 1;
  if ((end_a - first + 1) * width > max_cells) return matches;
  std::vector<u16> table((end_a - first + 1) * width);
  const auto length = [&](size_t i, size_t j) -> u16& { return table[(i - first) * width + j - first]; };
  for (size_t i = end_a; i-- > first;) {
    for (size_t j = end_b; j-- > first;)
      length(i, j) = alike(a[i], b[j]) ? static_cast<u16>(length(i + 1, j + 1) + 1)
                                       : std::max(length(i + 1, j), length(i, j + 1));
  }
  for (size_t i = first, j = first; i < end_a && j < end_b;) {
    if (alike(a[i], b[j])) {
      matches[i++] = j++;
    } else {
      ++(length(i + 1, j) >= length(i, j + 1) ? i : j);
    }
  }
  return matches;
}

bool equal_or_namesakes(const SceneValue& a, const SceneValue& b) {
  return name_of(a) != nullptr && name_of(b) != nullptr ? *name_of(a) == *name_of(b) : a == b;
}

class Differ {
 public:
  std::vector<SceneEdit> edits;

  void path(const std::string& path, const SceneValue* before, const SceneValue* after) {
    if (before == nullptr || after == nullptr) {
      edits.push_back({{path}, maybe(before), maybe(after)});
      return;
    }
    if (same_content(before, after)) return;
    const SceneValue none = list_value();
    each_key(
        group_by_type(*before), group_by_type(*after),
        [&](const std::string& type, const SceneValue* a, const SceneValue* b) {
          const bool several = (a != nullptr && a->items.size() > 1) || (b != nullptr && b->items.size() > 1);
          items(a == nullptr ? none : *a, b == nullptr ? none : *b, [&](const SceneValue&, size_t index) {
            return ScenePlace{path, several ? fmt::format("{}[{}]", type, index) : type};
          });
        });
  }

 private:
  template <class Visit>
  static void each_key(const SceneValue& before, const SceneValue& after, Visit visit) {
    for (const SceneValue& field : before.items) visit(field.key, &field, after.find(field.key));
    for (const SceneValue& field : after.items) {
      if (before.find(field.key) == nullptr) visit(field.key, nullptr, &field);
    }
  }

  void items(const SceneValue& before, const SceneValue& after,
             const std::function<ScenePlace(const SceneValue&, size_t)>& place) {
    const std::vector<size_t> matches = match_items(before, after);
    size_t next = 0;
    const auto add_up_to = [&](size_t end) {
      for (; next < end; ++next) value(place(after.items[next], next), nullptr, &after.items[next]);
    };
    for (size_t i = 0; i < matches.size(); ++i) {
      if (matches[i] != no_match) add_up_to(matches[i]);
      value(place(before.items[i], i), &before.items[i],
            matches[i] == no_match ? nullptr : &after.items[next++]);
    }
    add_up_to(after.items.size());
  }

  void value(const ScenePlace& place, const SceneValue* before, const SceneValue* after) {
    if (same_content(before, after)) return;
    const bool both = before != nullptr && after != nullptr;
    if (both && has_own_fields(*before) && has_own_fields(*after)) {
      each_key(*before, *after, [&](const std::string& key, const SceneValue* a, const SceneValue* b) {
        if (!is_label(*before, key)) value(place.with_field(key), a, b);
      });
    } else if (both && has_own_items(*before) && has_own_items(*after)) {
      items(*before, *after,
            [&](const SceneValue& item, size_t index) { return place.with_item(item, index); });
    } else {
      edits.push_back({place, maybe(before), maybe(after)});
    }
  }
};

}  // namespace

ScenePlace ScenePlace::with_field(std::string_view key) const {
  return {path, component, fmt::format("{}{}{}", field, field.empty() ? "" : ".", key)};
}

ScenePlace ScenePlace::with_item(const SceneValue& item, size_t index) const {
  const SceneValue* name = name_of(item);
  return {path, component,
          fmt::format("{}[{}]", field, name == nullptr ? std::to_string(index) : name->text)};
}

std::string_view SceneEdit::action() const {
  if (!before) return "added";
  return after ? "changed" : "removed";
}

bool is_label(const SceneValue& component, std::string_view key) {
  if (key != "checksum" && key != "id") return false;
  const SceneValue* type = component.find("type");
  return type != nullptr && type->text == (key == "id" ? "GameObject" : "Entry");
}

bool same_content(const SceneValue* a, const SceneValue* b) {
  if (a == nullptr || b == nullptr) return a == b;
  if (a->type != b->type || a->items.empty() || a->items.size() != b->items.size()) return *a == *b;
  for (size_t i = 0; i < a->items.size(); ++i) {
    const SceneValue& item = a->items[i];
    const bool in_place = a->type == Type::list || item.key == b->items[i].key;
    if (!is_label(*a, item.key) && !same_content(&item, in_place ? &b->items[i] : b->find(item.key)))
      return false;
  }
  return true;
}

bool has_own_fields(const SceneValue& value) {
  return value.type == Type::object && (value.find("md5") == nullptr || value.find("type") != nullptr);
}

bool has_own_items(const SceneValue& value) {
  return value.type == Type::list &&
         std::ranges::all_of(value.items, [](const SceneValue& item) { return item.type == Type::object; });
}

SceneValue group_by_type(const SceneValue& components) {
  SceneValue groups = object_value();
  for (const SceneValue& component : components.items) {
    const std::string& type = component.at("type").text;
    if (groups.find(type) == nullptr) add_field(groups, type, list_value());
    std::ranges::find(groups.items, type, &SceneValue::key)->items.push_back(component);
  }
  return groups;
}

std::vector<size_t> match_items(const SceneValue& before, const SceneValue& after) {
  std::vector<size_t> matches = common_items(before.items, after.items, equal_or_namesakes);
  // Between two matches, runs of one length are the same items, edited, unless their names say otherwise.
  size_t first = 0;
  size_t first_after = 0;
  for (size_t i = 0; i <= matches.size(); ++i) {
    const size_t match = i < matches.size() ? matches[i] : after.items.size();
    if (match == no_match) continue;
    for (size_t k = first; k < i && i - first == match - first_after; ++k) {
      if (name_of(before.items[k]) == nullptr) matches[k] = first_after + k - first;
    }
    first = i + 1;
    first_after = match + 1;
  }
  return matches;
}

std::vector<SceneEdit> diff_scenes(const SceneTree& before, const SceneTree& after) {
  Differ differ;
  for (const auto& [path, components] : before.objects) differ.path(path, &components, after.find(path));
  for (const auto& [path, components] : after.objects) {
    if (before.find(path) == nullptr) differ.path(path, nullptr, &components);
  }
  std::ranges::stable_sort(differ.edits, {},
                           [](const SceneEdit& edit) -> const std::string& { return edit.place.path; });
  return std::move(differ.edits);
}

}  // namespace cityvc
