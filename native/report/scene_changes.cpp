#include "report/scene_changes.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cityvc {
namespace {

using Type = SceneValue::Type;

constexpr Three<std::string_view> side_names{"base", "ours", "theirs"};
constexpr size_t max_shown = 120;

std::string blob_text(const SceneValue& blob) {
  const auto number = [&](std::string_view key) {
    const SceneValue* found = blob.find(key);
    return found == nullptr ? "?" : fmt::format("{}", found->number);
  };
  std::string size = number("bytes") + " bytes";
  if (blob.find("width") != nullptr) size = number("width") + " x " + number("height");
  if (blob.find("vertices") != nullptr)
    size = number("vertices") + " vertices, " + number("triangles") + " triangles";
  return fmt::format("{} ({})", size, blob.at("md5").text.substr(0, 8));
}

/// A value for one line: long lists are counted, and a link shows the last step of its path.
std::string brief(const SceneValue& value) {
  if (is_link(value)) return "<" + value.text.substr(value.text.rfind('/') + 1) + ">";
  if (value.type != Type::list && value.type != Type::object)
    return json_string([&](JsonWriter& out) { out.value(value); });
  const bool is_list = value.type == Type::list;
  if (!is_list && !has_own_fields(value)) return blob_text(value);
  std::string text;
  for (const SceneValue& item : value.items) {
    if (text.size() > max_shown)
      return is_list ? "[" + counted(value.items.size(), "item") + "]" : "{" + text + ", ...}";
    text += (text.empty() ? "" : ", ") + (is_list ? "" : item.key + ": ") + brief(item);
  }
  return is_list ? "[" + text + "]" : "{" + text + "}";
}

std::string shown(const ScenePlace& place, const MaybeValue& value) {
  if (!value) return "absent";
  if (!place.component.empty()) return printable(brief(*value));
  std::string types;
  for (const SceneValue& component : value->items) {
    if (component.at("type").text != "Entry")
      types += (types.empty() ? "" : ", ") + component.at("type").text;
  }
  return printable(types);
}

std::string change_text(const ScenePlace& place, const SceneValue& before, const SceneValue& after) {
  const std::string old = shown(place, before);
  const std::string now = shown(place, after);
  if (old != now) return old + " -> " + now;
  if (before.type != Type::list || before.items.size() != after.items.size()) return "changed";
  size_t differing = 0;
  for (size_t i = 0; i < before.items.size(); ++i) differing += before.items[i] == after.items[i] ? 0 : 1;
  return fmt::format("{} of {} changed", grouped(static_cast<i64>(differing)),
                     counted(before.items.size(), "item"));
}

std::string member_text(const ScenePlace& place) {
  return printable(place.component + (place.field.empty() ? "" : ".") + place.field);
}

std::string document(std::string_view name, const std::function<void(JsonWriter&)>& fields) {
  return json_string([&](JsonWriter& out) {
           fields(out.open('{').key("schema").text(fmt::format("cityvc.{}/1", name)));
           out.close('}');
         }) +
         '\n';
}

JsonWriter& open_place(JsonWriter& out, const ScenePlace& place) {
  out.new_line().open('{').key("path").text(place.path);
  if (!place.component.empty()) out.key("component").text(place.component);
  return place.field.empty() ? out : out.key("field").text(place.field);
}

void write_if_present(JsonWriter& out, std::string_view key, const MaybeValue& value) {
  if (value) out.key(key).value(*value);
}

std::string_view cause(const SceneConflict& conflict) {
  if (conflict.slots_collide)
    return "the two sides disagree about what a slot holds, and documents cannot be renumbered: merge the "
           ".crp files instead";
  if (!conflict.values[0]) return "both sides added it, differently";
  if (!conflict.values[1]) return "we removed it, and they changed it or something below it";
  return conflict.values[2] ? "both sides changed it"
                            : "they removed it, and we changed it or something below it";
}

}  // namespace

std::string SceneDiffReport::text() const {
  if (edits.empty()) return "No edits.\n";
  std::string text;
  const std::string* path = nullptr;
  for (const SceneEdit& edit : edits) {
    const std::string one_side = shown(edit.place, edit.after ? edit.after : edit.before);
    if (edit.place.component.empty()) {
      text += fmt::format("{} {} ({})\n", edit.after ? '+' : '-', printable(edit.place.path), one_side);
      continue;
    }
    if (path == nullptr || *path != edit.place.path)
      text += fmt::format("~ {}\n", printable(edit.place.path));
    path = &edit.place.path;
    text += fmt::format("    {}: {}\n", member_text(edit.place),
                        edit.before && edit.after ? change_text(edit.place, *edit.before, *edit.after)
                                                  : fmt::format("{} {}", edit.action(), one_side));
  }
  return text + counted(edits.size(), "edit") + ".\n";
}

std::string SceneDiffReport::json() const {
  return document("scene-diff", [&](JsonWriter& out) {
    out.key("before").text(before).key("after").text(after).key("edits").open('[');
    for (const SceneEdit& edit : edits) {
      open_place(out, edit.place).key("action").text(edit.action());
      write_if_present(out, "before", edit.before);
      write_if_present(out, "after", edit.after);
      out.close('}');
    }
    out.close(']');
  });
}

std::string SceneMergeReport::text() const {
  std::string text;
  bool can_choose = true;
  for (const SceneConflict& conflict : merge->conflicts) {
    const ScenePlace& place = conflict.place;
    text += fmt::format("Conflict {}: {}{}{}: {}.\n", conflict.number, printable(place.path),
                        place.component.empty() ? "" : ", ", member_text(place), cause(conflict));
    for (size_t side = 0; side < side_names.size(); ++side)
      text += fmt::format("    {}: {}{}\n", side_names[side], shown(place, conflict.values[side]),
                          conflict.chosen == side ? " (taken)" : "");
    can_choose = can_choose && !conflict.slots_collide;
  }
  for (const std::string& note : merge->notes) text += printable(note) + ".\n";
  if (!output.empty()) return text + fmt::format("Wrote {}.\n", printable(output));
  return text + fmt::format(
                    "{} unresolved, so nothing was written. {}.\n",
                    counted(merge->unresolved(), "conflict is", "conflicts are"),
                    can_choose
                        ? "Add --prefer ours or --prefer theirs, or choose for each, as in --resolve 1=theirs"
                        : "Import each document onto its save, and merge the .crp files");
}

std::string SceneMergeReport::json() const {
  return document("scene-merge", [&](JsonWriter& out) {
    output.empty() ? out.key("output").null() : out.key("output").text(output);
    out.key("conflicts").open('[');
    for (const SceneConflict& conflict : merge->conflicts) {
      open_place(out, conflict.place)
          .key("number")
          .natural(conflict.number)
          .key("cause")
          .text(cause(conflict));
      for (size_t side = 0; side < side_names.size(); ++side)
        write_if_present(out, side_names[side], conflict.values[side]);
      out.key("resolution");
      (conflict.chosen ? out.text(side_names[*conflict.chosen]) : out.null()).close('}');
    }
    out.close(']').key("notes").open('[');
    for (const std::string& note : merge->notes) out.text(note);
    out.close(']');
  });
}

std::string ExtractReport::text() const {
  std::string text;
  for (const File& file : files) text += printable(file.name) + '\n';
  return text + fmt::format("Wrote {} to {}.\n", counted(files.size(), "file"), printable(folder));
}

std::string ExtractReport::json() const {
  return document("extract", [&](JsonWriter& out) {
    out.key("folder").text(folder).key("files").open('[');
    for (const File& file : files)
      out.new_line()
          .open('{')
          .key("name")
          .text(file.name)
          .key("entry")
          .text(file.entry)
          .key("bytes")
          .natural(file.size)
          .close('}');
    out.close(']');
  });
}

}  // namespace cityvc
