#include "base/md5.hpp"
#include "base/text.hpp"
#include "check/check.hpp"
#include "scene/cities.hpp"
#include "scene/city_edits.hpp"

namespace cityvc {
namespace {

/// Returns whether it was exported with --all.
bool check_header(const SceneValue& header, std::string_view label, const City& city, bool any_save) {
  try {
    if (header.at("source").text != "city")
      header.at("source").refuse(fmt::format("{} holds a city, and this document does not", city.label()));
    if (read_text(header.at("city")) != *city.game().city_id)
      header.at("city").refuse(
          fmt::format("is another city than {}. Import onto the save that it came from", city.label()));
    if (!any_save && header.at("checksum").as_text() != city.package().city_data()->checksum) {
      header.at("checksum")
          .refuse(
              fmt::format("is that of another save of this city, so importing would undo whatever {} has "
                          "that the other lacked. Import onto the save that it came from, or add --any-save",
                          city.label()));
    }
    return header.at("all").as_boolean();
  } catch (const Error& error) {
    fail(error.code(), "{}: {}: {}", label, header_path, error.what());
  }
}

SceneValue& only_component(SceneValue& components, std::string_view type) {
  if (components.items.size() != 1) fail(ErrorCode::invalid, "must hold one component, of type {}", type);
  const SceneValue& given = components.items[0].at("type");
  if (given.text != type)
    given.refuse(fmt::format("must be {} here, not \"{}\"", type, printable(given.text)));
  return components.items[0];
}

void require_known_fields(const Sheet& sheet, const SceneValue& component) {
  const Kind kind = sheet.table->kind();
  const bool takes_name = kind != Kind::none && kind <= Kind::park;
  for (const SceneValue& value : component.items) {
    if (value.key == "type" || (value.key == "name" && takes_name)) continue;
    if (std::ranges::find(sheet.fields, value.key, &Field::name) == sheet.fields.end())
      value.refuse(fmt::format("a {} has no such field in this document", sheet.type));
  }
}

/// Holds each path of a document against the city.
class Comparison {
 public:
  Comparison(const Contents& contents, CityEdits& edits) : contents_(&contents), edits_(&edits) {
    for (const Sheet& sheet : contents.sheets) sheets_[sheet.path] = {&sheet, std::vector<bool>(sheet.end())};
    for (const OpaquePart& part : contents.opaque) unseen_opaque_[part.path] = part.bytes;
  }

  Imported counts;

  void visit(const std::string& path, SceneValue& components) {
    if (path == header_path) return;
    if (const auto part = unseen_opaque_.extract(path))
      return check_opaque(only_component(components, "Opaque"), part.mapped());
    const size_t slash = path.rfind('/');
    const auto found = sheets_.find(std::string_view(path).substr(0, slash));
    if (found == sheets_.end() || (found->second.sheet->table_index == 0) != (slash == std::string::npos))
      fail(ErrorCode::invalid, "there is no such path in this city");
    auto& [sheet, seen] = found->second;
    PathEdit edit{path, sheet, slash == std::string::npos ? 0 : number_in_path(path.substr(slash + 1)),
                  std::move(only_component(components, sheet->type))};
    require_known_fields(*sheet, edit.component);
    if (edit.number && *edit.number < seen.size() && sheet->first_row(*edit.number)) {
      seen[*edit.number] = true;
      if (!edits_->differs(edit)) return;
      ++counts.changed;
    } else {
      if (sheet->table->kind() == Kind::none) fail(ErrorCode::invalid, "there is no such path in this city");
      edit.number.reset();
      ++counts.added;
    }
    edits_->add(std::move(edit));
  }

  /// After the last path.
  void find_missing(std::string_view label) {
    if (!unseen_opaque_.empty()) {
      fail(ErrorCode::invalid, "{}: {}: is missing, and an opaque part cannot be removed. Put it back", label,
           printable(unseen_opaque_.begin()->first));
    }
    for (const auto& [path, entry] : sheets_) {
      for (size_t number = 0; number < entry.seen.size(); ++number) {
        if (entry.seen[number] || !contents_->lists(*entry.sheet, number)) continue;
        edits_->add({entry.sheet->path_of(number), entry.sheet, number});
        ++counts.removed;
      }
    }
  }

 private:
  static void check_opaque(const SceneValue& component, ByteView bytes) {
    for (const SceneValue& value : component.items) {
      const bool same = value.key == "type" || (value.key == "size" && value.as_natural() == bytes.size()) ||
                        (value.key == "checksum" && value.as_text() == md5_hex(bytes));
      if (!same) value.refuse("differs from the city's, and an opaque part cannot be changed");
    }
    component.at("checksum");
  }

  struct Entry {
    const Sheet* sheet = nullptr;
    std::vector<bool> seen;
  };
  const Contents* contents_;
  CityEdits* edits_;
  std::map<std::string_view, Entry> sheets_;
  std::map<std::string, ByteView> unseen_opaque_;
};

City saved(City edited, std::string_view label) {
  try {
    return std::move(edited).saved();
  } catch (const Error& error) {
    fail(ErrorCode::refused, "{}: asks for something that a save cannot hold, so nothing was written. {}",
         label, error.what());
  }
}

void require_no_new_fault(const City& result, const City& onto, const Contents& contents,
                          std::string_view label) {
  const std::vector<Finding> faults = new_faults(find_faults(result), std::array{&onto});
  if (faults.empty()) return;
  const Finding& first = faults.front();
  const Sheet* sheet = first.object ? contents.sheet_of(first.object.kind()) : nullptr;
  fail(ErrorCode::refused, "{}: {}{}the city would have {}, so nothing was written. {}", label,
       sheet == nullptr ? "" : sheet->path_of(first.object.slot()) + ": ",
       first.field.empty() ? "" : fmt::format("field \"{}\": ", first.field),
       counted(faults.size(), "new fault"), printable(first.text));
}

}  // namespace

Imported import_city_scene(ByteView document, std::string_view label, const City& onto, bool any_save) {
  const Contents contents(onto, check_header(read_scene_header(document, label), label, onto, any_save));
  CityEdits edits(onto, contents, label);
  Comparison comparison(contents, edits);
  read_scene(document, label,
             [&](const std::string& path, SceneValue& components) { comparison.visit(path, components); });
  comparison.find_missing(label);
  Imported imported = comparison.counts;
  imported.file = onto.file();
  if (imported.changed + imported.added + imported.removed == 0) return imported;
  const City result = saved(std::move(edits).apply(), label);
  require_no_new_fault(result, onto, contents, label);
  imported.file = result.file();
  return imported;
}

}  // namespace cityvc
