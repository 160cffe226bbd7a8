#include <algorithm>
#include <limits>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/asset.hpp"

namespace cityvc {
namespace {

void require_fields(const SceneValue& component, std::string_view type,
                    std::initializer_list<std::string_view> keys) {
  if (component.at("type").text != type)
    fail(ErrorCode::invalid, "its first component must be of type {}", type);
  for (const SceneValue& field : component.items) {
    if (field.key != "type" && std::ranges::find(keys, field.key) == keys.end())
      field.refuse(fmt::format("is no field of {}", type));
  }
}

/// A document holds valid UTF-8 only, so text that it shows unchanged keeps the bytes that it had.
std::string text_or_original(const SceneValue& given, const std::string& original) {
  return given.as_text() == printable(original) ? original : given.text;
}

class Builder {
 public:
  Builder(const SceneTree& scene, const std::vector<const Asset*>& sources)
      : scene_(scene), sources_(sources) {
    for (const Asset* source : sources) {
      for (size_t i = 0; i < source->entries.size(); ++i) {
        const Original original{&source->package.entries[i], &source->entries[i]};
        by_path_.emplace(source->paths[i], original);
        by_checksum_.emplace(original.entry->checksum, original);
        everything_.push_back(original.decoded);
      }
    }
  }

  SharedBytes build() {
    at_path(std::string(package_path), [&] { read_package(); });
    for (const std::string& path : order()) package_.entries.push_back(entry(path, 0));
    return package_.to_bytes();
  }

 private:
  struct Original {
    const Entry* entry;
    const DecodedEntry* decoded;
  };

  template <class Work>
  static void at_path(const std::string& path, Work work) {
    try {
      work();
    } catch (const Error& error) {
      fail(error.code(), "{}: {}", printable(path), error.what());
    }
  }

  void read_package() {
    const SceneValue* components = scene_.find(std::string(package_path));
    if (components == nullptr || components->items.size() != 1)
      fail(ErrorCode::invalid, "must hold one component, of type Package");
    const SceneValue& given = components->items[0];
    require_fields(given, "Package", {"format", "name", "author", "version", "main_entry"});
    const Package& first = sources_[0]->package;
    package_.format = static_cast<u16>(given.at("format").as_natural(0xFFFF));
    if (std::ranges::none_of(sources_,
                             [&](const Asset* source) { return source->package.format == package_.format; }))
      given.at("format").refuse(fmt::format("must stay {}", first.format));
    package_.name = text_or_original(given.at("name"), first.name);
    package_.author = text_or_original(given.at("author"), first.author);
    package_.version = static_cast<u32>(given.at("version").as_natural(0xFFFFFFFF));
    package_.main_entry = text_or_original(given.at("main_entry"), first.main_entry);
  }

  /// The first source's order. An entry of another source goes after the one that it follows there.
  std::vector<std::string> order() const {
    std::vector<std::string> paths;
    for (const Asset* source : sources_) {
      auto at = paths.begin();
      for (const std::string& path : source->paths) {
        if (scene_.find(path) == nullptr) continue;
        const auto found = std::ranges::find(paths, path);
        at = (found == paths.end() ? paths.insert(at, path) : found) + 1;
      }
    }
    std::set<std::string> added;
    for (const SceneTree::Object& object : scene_.objects) {
      if (object.path != package_path && !by_path_.contains(object.path)) added.insert(object.path);
    }
    paths.insert(paths.end(), added.begin(), added.end());
    return paths;
  }

  const Entry& entry(const std::string& path, size_t depth) {
    if (const auto done = built_.find(path); done != built_.end()) return done->second;
    if (depth > max_reference_depth)
      fail(ErrorCode::invalid, "{}: refers to itself, or lies more than {} references deep", printable(path),
           max_reference_depth);
    SceneValue components = *scene_.find(path);
    visit_references(components, [&](SceneValue& text, const std::string& key) {
      if (is_link(text) && scene_.find(text.text) != nullptr) {
        text.text = entry(text.text, depth + 1).checksum;
      } else if (is_link(text) || (!text.text.empty() && by_checksum_.contains(text.text))) {
        fail(ErrorCode::invalid, "{}: field \"{}\": refers to an entry that was removed", printable(path),
             printable(key));
      }
    });
    at_path(path, [&] { built_.emplace(path, encode(path, components.items)); });
    return built_.at(path);
  }

  Entry encode(const std::string& path, std::span<const SceneValue> components) const {
    if (components.empty()) fail(ErrorCode::invalid, "has no components");
    const SceneValue& index = components[0];
    require_fields(index, "Entry", {"name", "kind", "checksum", "checksum_in_name"});
    std::vector<Original> originals;
    for (auto [at, end] = by_path_.equal_range(path); at != end; ++at) originals.push_back(at->second);
    for (auto [at, end] = by_checksum_.equal_range(index.at("checksum").as_text()); at != end; ++at)
      originals.push_back(at->second);
    std::vector<const DecodedEntry*> known;
    known.reserve(originals.size() + everything_.size());
    for (const Original& original : originals) known.push_back(original.decoded);
    known.insert(known.end(), everything_.begin(), everything_.end());

    using Kind = std::numeric_limits<i32>;
    Entry made = Entry::make(index.at("name").as_text(),
                             static_cast<EntryType>(index.at("kind").as_integer(Kind::min(), Kind::max())),
                             SharedBytes(encode_entry(components.subspan(1), package_.format, known)));
    const auto same = std::ranges::find_if(originals, [&](const Original& original) {
      return same_bytes(original.decoded->encoded.view(), made.bytes.view());
    });
    if (same != originals.end()) made = {made.name, same->entry->checksum, made.type, same->entry->bytes};
    if (const SceneValue* flag = index.find("checksum_in_name"); flag != nullptr && flag->as_boolean())
      made.name += " - " + made.checksum;
    if (same != originals.end()) made.name = text_or_original(text_value(made.name), same->entry->name);
    if (components[1].at("type").text == "Opaque") {
      require_same_format(components[1]);
    } else if (same == originals.end()) {
      const std::string problem = decode_entry(made, package_.format).problem;
      if (!problem.empty()) fail(ErrorCode::invalid, "would not read back: {}", printable(problem));
    }
    return made;
  }

  void require_same_format(const SceneValue& opaque) const {
    for (const Asset* source : sources_) {
      for (const DecodedEntry& entry : source->entries) {
        if (source->package.format == package_.format &&
            entry.blobs.contains(opaque.at("data").at("md5").text))
          return;
      }
    }
    fail(ErrorCode::refused, "is opaque, so it cannot be carried into package format {}", package_.format);
  }

  const SceneTree& scene_;
  const std::vector<const Asset*>& sources_;
  std::multimap<std::string, Original> by_path_;
  std::multimap<std::string, Original> by_checksum_;
  std::vector<const DecodedEntry*> everything_;
  std::map<std::string, Entry> built_;
  Package package_;
};

/// A reference that an edit made up would leave the game with a missing mesh or material.
void require_known_references(const SceneTree& linked, const Asset& onto) {
  std::set<std::string> known;
  for (const SceneTree::Object& object : onto.scene.objects)
    visit_references(object.components,
                     [&](const SceneValue& text, const std::string&) { known.insert(text.text); });
  for (const SceneTree::Object& object : linked.objects) {
    visit_references(object.components, [&](const SceneValue& text, const std::string& key) {
      if (!is_link(text) && !known.contains(text.text) && text.text.size() == checksum_size &&
          !checksum_positions(as_bytes(" " + text.text)).empty()) {
        fail(ErrorCode::invalid, "{}: field \"{}\": no entry has this checksum", printable(object.path),
             printable(key));
      }
    });
  }
}

}  // namespace

SharedBytes build_package(const SceneTree& linked, const std::vector<const Asset*>& sources) {
  return Builder(linked, sources).build();
}

Imported import_asset(ByteView document, std::string_view label, const Asset& onto) {
  const SceneTree scene = with_links(SceneTree::read(document, label));
  if (scene.source() != "asset")
    fail(ErrorCode::invalid, "{}: was not exported from an asset package, so it cannot be imported onto one",
         label);
  Imported result;
  try {
    if (scene.objects.size() > max_asset_entries + 1)
      fail(ErrorCode::invalid, "has more than the limit of {} entries", grouped(max_asset_entries));
    require_known_references(scene, onto);
    result.file = build_package(scene, {&onto});
  } catch (const Error& error) {
    fail(ErrorCode::invalid, "{}: {}", label, error.what());
  }
  const SceneTree before = with_links(onto.scene);
  for (const auto& [path, components] : scene.objects) {
    const SceneValue* old = before.find(path);
    result.added += old == nullptr ? 1 : 0;
    result.changed += old != nullptr && *old != components ? 1 : 0;
  }
  result.removed = before.objects.size() + result.added - scene.objects.size();
  return result;
}

}  // namespace cityvc
