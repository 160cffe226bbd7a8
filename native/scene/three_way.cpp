#include "scene/three_way.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "scene/asset.hpp"

namespace cityvc {
namespace {

using Values = Three<const SceneValue*>;
constexpr size_t base = 0;
constexpr size_t ours = 1;
constexpr size_t theirs = 2;

/// The side to take if at most one changed it, or both alike.
std::optional<size_t> agreed(const Values& values) {
  if (same_content(values[base], values[theirs]) || same_content(values[ours], values[theirs])) return ours;
  return same_content(values[base], values[ours]) ? std::optional(theirs) : std::nullopt;
}

bool all_are(const Values& values, bool (*test)(const SceneValue&)) {
  return std::ranges::all_of(values,
                             [&](const SceneValue* value) { return value != nullptr && test(*value); });
}

Values fields_at(const Values& objects, std::string_view key) {
  return {objects[base]->find(key), objects[ours]->find(key), objects[theirs]->find(key)};
}

std::vector<std::string> keys_of(const Values& objects) {
  std::vector<std::string> keys;
  for (const size_t side : {ours, theirs, base}) {
    for (const SceneValue& field : objects[side]->items) {
      if (std::ranges::find(keys, field.key) == keys.end()) keys.push_back(field.key);
    }
  }
  return keys;
}

const SceneValue* first_field(const SceneValue* components, std::string_view key) {
  if (components == nullptr) return nullptr;
  for (const SceneValue& component : components->items) {
    if (const SceneValue* field = component.find(key)) return field;
  }
  return nullptr;
}

/// The paths above one, from the top, and itself.
std::vector<std::string> lineage(const std::string& path) {
  std::vector<std::string> paths;
  for (size_t end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1))
    paths.push_back(path.substr(0, end));
  paths.push_back(path);
  return paths;
}

class Merger {
 public:
  Merger(const Three<const SceneTree*>& sides, const ChooseSide& choose)
      : sides_(sides), choose_(choose), source_(sides[ours]->source()) {}

  SceneMerge merge() {
    std::set<std::string> paths;  // Sorted, so that conflicts keep their numbers when keys are reordered.
    for (const SceneTree* side : sides_) {
      for (const SceneTree::Object& object : side->objects) paths.insert(object.path);
    }
    if (source_ == "live") note_base_ids();
    for (const std::string& path : paths) settle_lost_parent(path);
    std::map<std::string, MaybeValue> merged;
    for (const std::string& path : paths) merged[path] = object(path);

    result_.scene.header = sides_[ours]->header;
    for (const size_t side : {ours, theirs, base}) {
      for (const SceneTree::Object& object : sides_[side]->objects) {
        if (MaybeValue kept = std::exchange(merged[object.path], {}))
          result_.scene.add(object.path, std::move(*kept));
      }
    }
    if (source_ == "asset") keep_what_is_linked();
    return std::move(result_);
  }

 private:
  Values at(const std::string& path) const {
    return {sides_[base]->find(path), sides_[ours]->find(path), sides_[theirs]->find(path)};
  }

  size_t conflict(const ScenePlace& place, const Values& values, bool slots_collide = false) {
    const size_t number = result_.conflicts.size() + 1;
    const std::optional<size_t> chosen = slots_collide ? std::nullopt : choose_(number);
    result_.conflicts.push_back({number,
                                 place,
                                 {maybe(values[base]), maybe(values[ours]), maybe(values[theirs])},
                                 slots_collide,
                                 chosen});
    return chosen.value_or(ours);
  }

  /// Where one side removed an object and the other changed anything in or below it, the subtree is one
  /// conflict.
  void settle_lost_parent(const std::string& path) {
    const Values values = at(path);
    for (const size_t side : {ours, theirs}) {
      if (values[side] == nullptr || same_content(values[base], values[side])) continue;
      for (const std::string& parent : lineage(path)) {
        const Values above = at(parent);
        if (subtrees_.contains(parent)) return;
        if (above[base] == nullptr || above[side] == nullptr || above[ours + theirs - side] != nullptr)
          continue;
        subtrees_[parent] = conflict({parent}, above, source_ == "city" && holds_another_object(above, side));
        return;
      }
    }
  }

  void note_base_ids() {
    for (const SceneTree::Object& object : sides_[base]->objects) {
      if (const SceneValue* id = first_field(&object.components, "id")) base_ids_.insert(id->number);
    }
  }

  /// Whether a side's path names another object than the base's: a slot was reused, or a namesake took the
  /// key.
  bool holds_another_object(const Values& values, size_t side) const {
    const auto changed = [&](std::string_view key) {
      return !same_content(first_field(values[base], key), first_field(values[side], key));
    };
    // Only a document with all state has build indexes.
    if (source_ == "city")
      return changed("build_index") || changed("start_node") || changed("end_node") ||
             (changed("prefab") && (changed("position") || changed("x") || changed("z")));
    const SceneValue* id = first_field(values[side], "id");
    return id != nullptr && !same_content(first_field(values[base], "id"), id) &&
           base_ids_.contains(id->number);
  }

  /// Whether a side joined a segment to a node whose slot the other side emptied, or may have refilled.
  bool joins_lost_node(const Values& values, size_t side) const {
    return std::ranges::any_of(std::array{"start_node", "end_node"}, [&](std::string_view key) {
      const SceneValue* slot = first_field(values[side], key);
      if (slot == nullptr || same_content(slot, first_field(values[base], key))) return false;
      const Values node = at(fmt::format("NetManager/nodes/{}", slot->number));
      const SceneValue* others = first_field(node[ours + theirs - side], "position");
      return node[base] != nullptr && !same_content(others, first_field(node[base], "position")) &&
             !same_content(others, first_field(node[side], "position"));
    });
  }

  MaybeValue object(const std::string& path) {
    const Values values = at(path);
    for (const std::string& parent : lineage(path)) {
      if (const auto settled = subtrees_.find(parent); settled != subtrees_.end())
        return maybe(values[settled->second]);
    }
    if (source_ == "city" && (joins_lost_node(values, ours) || joins_lost_node(values, theirs)))
      return maybe(values[conflict({path}, values, true)]);
    if (const auto side = agreed(values)) return maybe(values[*side]);
    if (!all_are(values, has_own_items) || holds_another_object(values, ours) ||
        holds_another_object(values, theirs))
      return maybe(values[conflict({path}, values, source_ == "city")]);
    return components(path, values);
  }

  SceneValue components(const std::string& path, const Values& values) {
    const Three<SceneValue> groups{group_by_type(*values[base]), group_by_type(*values[ours]),
                                   group_by_type(*values[theirs])};
    const Values grouped{&groups[base], &groups[ours], &groups[theirs]};
    const SceneValue none = list_value();
    SceneValue merged = list_value();
    for (const std::string& type : keys_of(grouped)) {
      Values lists = fields_at(grouped, type);
      std::ranges::replace(lists, nullptr, &none);
      const bool several =
          std::ranges::any_of(lists, [](const SceneValue* list) { return list->items.size() > 1; });
      SceneValue list = items({path, type}, lists, false, [&](const SceneValue&, size_t index) {
        return ScenePlace{path, several ? fmt::format("{}[{}]", type, index) : type};
      });
      std::ranges::move(list.items, std::back_inserter(merged.items));
    }
    return merged;
  }

  MaybeValue value(const ScenePlace& place, const Values& values) {
    if (const auto side = agreed(values)) return maybe(values[*side]);
    if (all_are(values, has_own_items))
      return items(place, values, true,
                   [&](const SceneValue& item, size_t index) { return place.with_item(item, index); });
    if (source_ == "asset" && place.field == "timeStamp" && values[ours] != nullptr) {
      result_.notes.push_back(
          fmt::format("{}: both sides saved it, and it keeps our time stamp", place.path));
      return *values[ours];
    }
    if (!all_are(values, has_own_fields)) return maybe(values[conflict(place, values)]);
    SceneValue merged = object_value();
    for (const std::string& key : keys_of(values)) {
      const Values fields = fields_at(values, key);
      if (MaybeValue field =
              is_label(*values[ours], key) ? maybe(fields[ours]) : value(place.with_field(key), fields))
        add_field(merged, key, std::move(*field));
    }
    return merged;
  }

  /// Items that all three have merge field by field, and the runs between them merge whole.
  SceneValue items(const ScenePlace& place, const Values& lists, bool keep_both,
                   const std::function<ScenePlace(const SceneValue&, size_t)>& place_of) {
    const std::vector<size_t> in_ours = match_items(*lists[base], *lists[ours]);
    const std::vector<size_t> in_theirs = match_items(*lists[base], *lists[theirs]);
    SceneValue merged = list_value();
    Three<size_t> next{};
    const auto take_runs = [&](const Three<size_t>& end) {
      Three<SceneValue> runs{list_value(), list_value(), list_value()};
      for (const size_t side : {base, ours, theirs}) {
        for (; next[side] < end[side]; ++next[side])
          runs[side].items.push_back(lists[side]->items[next[side]]);
      }
      std::ranges::move(run(place, runs, keep_both), std::back_inserter(merged.items));
    };
    for (size_t i = 0; i < in_ours.size(); ++i) {
      if (in_ours[i] == no_match || in_theirs[i] == no_match) continue;
      take_runs({i, in_ours[i], in_theirs[i]});
      Values item{};
      for (const size_t side : {base, ours, theirs}) item[side] = &lists[side]->items[next[side]++];
      if (MaybeValue kept = value(place_of(*item[base], i), item)) merged.items.push_back(std::move(*kept));
    }
    take_runs({lists[base]->items.size(), lists[ours]->items.size(), lists[theirs]->items.size()});
    return merged;
  }

  std::vector<SceneValue> run(const ScenePlace& place, const Three<SceneValue>& runs, bool keep_both) {
    const Values values{&runs[base], &runs[ours], &runs[theirs]};
    if (const auto side = agreed(values)) return runs[*side].items;
    // Both added items at one place, props for example. Items with names could clash, so they are left to a
    // person.
    const auto is_named = [](const SceneValue& item) {
      return item.find("name") != nullptr || item.find("key") != nullptr;
    };
    if (!keep_both || source_ == "city" || !runs[base].items.empty() ||
        std::ranges::any_of(runs[ours].items, is_named))
      return runs[conflict(place, values)].items;
    std::vector<SceneValue> both = runs[ours].items;
    for (const SceneValue& item : runs[theirs].items) {
      if (std::ranges::find(runs[ours].items, item) == runs[ours].items.end()) both.push_back(item);
    }
    return both;
  }

  void keep_what_is_linked() {
    SceneTree& scene = result_.scene;
    for (size_t i = 0; i < scene.objects.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows.
      std::set<std::string> lost;
      visit_references(scene.objects[i].components, [&](const SceneValue& text, const std::string&) {
        if (is_link(text) && scene.find(text.text) == nullptr) lost.insert(text.text);
      });
      for (const std::string& path : lost) {
        const Values values = at(path);
        const size_t side = values[ours] != nullptr ? ours : theirs;
        scene.add(path, *values[values[side] != nullptr ? side : base]);
        result_.notes.push_back(fmt::format("{}: one side removed it, and it is kept because {} refers to it",
                                            path, scene.objects[i].path));
      }
    }
  }

  const Three<const SceneTree*>& sides_;
  const ChooseSide& choose_;
  std::string source_;
  std::set<double> base_ids_;
  /// The side that each of these paths is taken from, with all below it.
  std::map<std::string, size_t> subtrees_;
  SceneMerge result_;
};

}  // namespace

size_t SceneMerge::unresolved() const {
  return std::ranges::count_if(conflicts, [](const SceneConflict& conflict) { return !conflict.chosen; });
}

SceneMerge merge_scenes(const Three<const SceneTree*>& sides, const ChooseSide& choose) {
  return Merger(sides, choose).merge();
}

}  // namespace cityvc
