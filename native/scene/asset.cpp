#include "scene/asset.hpp"

#include <utf8.h>

#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace cityvc {
namespace {

/// The game ends the names of the entries that it finds only by checksum with " - " and that checksum.
bool has_checksum_in_name(const Entry& entry) { return entry.name.ends_with(" - " + entry.checksum); }

std::string plain_name(const Entry& entry) {
  return entry.name.substr(0,
                           entry.name.size() - (has_checksum_in_name(entry) ? entry.checksum.size() + 3 : 0));
}

SceneValue valid_text(const std::string& text) {
  return text_value(utf8::is_valid(text) ? text : printable(text));
}

SceneValue package_components(const Package& package) {
  SceneValue component = component_value("Package");
  add_field(component, "format", number_value(package.format));
  add_field(component, "name", valid_text(package.name));
  add_field(component, "author", valid_text(package.author));
  add_field(component, "version", number_value(package.version));
  add_field(component, "main_entry", valid_text(package.main_entry));
  return {.type = SceneValue::Type::list, .items = {component}};
}

SceneValue entry_component(const Entry& entry) {
  SceneValue component = component_value("Entry");
  add_field(component, "name", valid_text(plain_name(entry)));
  add_field(component, "kind", number_value(static_cast<i32>(entry.type)));
  add_field(component, "checksum", valid_text(entry.checksum));
  if (has_checksum_in_name(entry)) add_field(component, "checksum_in_name", truth_value(true));
  return component;
}

/// Gives each entry its path.
class Placer {
 public:
  explicit Placer(Asset& asset) : asset_(asset), placed_(asset.entries.size()) {
    for (size_t i = 0; i < placed_.size(); ++i) by_checksum_.emplace(entry(i).checksum, i);
  }

  void place_all() {
    std::vector<bool> referred(placed_.size());
    for (size_t i = 0; i < placed_.size(); ++i) {
      for (const Child& child : references(i)) referred[child.index] = true;
    }
    std::vector<Child> roots;
    for (size_t i = 0; i < placed_.size(); ++i) {
      if (!referred[i] || !has_checksum_in_name(entry(i)))
        roots.push_back({i, asset_.entries[i].components.items[0].at("type").text});
    }
    place("", roots, 0);
    // Only wrong checksums can make a ring of entries that nothing else refers to.
    for (size_t i = 0; i < placed_.size(); ++i) {
      if (!placed_[i]) place(fmt::format("$unreached{}/", i), {{i, ""}}, 0);
    }
  }

 private:
  struct Child {
    size_t index;
    std::string role;
  };

  const Entry& entry(size_t index) const { return asset_.package.entries[index]; }

  std::vector<Child> references(size_t index) const {
    std::vector<Child> found;
    visit_references(std::as_const(asset_.entries[index].components),
                     [&](const SceneValue& text, const std::string& key) {
                       const auto target = by_checksum_.find(text.text);
                       if (!text.text.empty() && target != by_checksum_.end())
                         found.push_back({target->second, key});
                     });
    return found;
  }

  void place(const std::string& prefix, const std::vector<Child>& candidates, size_t depth) {
    std::vector<size_t> children;
    std::vector<Sibling> siblings;
    for (const auto& [index, role] : candidates) {
      if (placed_[index] || depth == max_reference_depth) continue;
      placed_[index] = true;
      children.push_back(index);
      const std::string name = plain_name(entry(index));
      siblings.push_back({name.empty() ? role : name, role, entry(index).checksum.substr(0, 8)});
    }
    const std::vector<std::string> steps = sibling_steps(siblings);
    for (size_t i = 0; i < children.size(); ++i) {
      const size_t index = children[i];
      SceneValue components = asset_.entries[index].components;
      components.items.insert(components.items.begin(), entry_component(entry(index)));
      asset_.paths[index] = prefix + steps[i];
      asset_.scene.add(asset_.paths[index], std::move(components));
      place(asset_.paths[index] + "/", references(index), depth + 1);
    }
  }

  Asset& asset_;
  std::vector<bool> placed_;
  std::map<std::string, size_t> by_checksum_;
};

/// Empty for a path that is no entry.
std::string checksum_of(const SceneValue* components) {
  if (components == nullptr || components->items.empty()) return {};
  const SceneValue* checksum = components->items[0].find("checksum");
  return checksum == nullptr ? "" : checksum->text;
}

}  // namespace

Asset::Asset(const SharedBytes& bytes, std::string_view label)
    : file(bytes), package(Package::parse(bytes, label)) {
  if (package.entries.size() > max_asset_entries)
    fail(ErrorCode::unsupported, "{}: has more than the limit of {} entries", label,
         grouped(max_asset_entries));
  for (const Entry& entry : package.entries) entries.push_back(decode_entry(entry, package.format));
  paths.resize(entries.size());
  scene.add(std::string(package_path), package_components(package));
  Placer(*this).place_all();
}

SceneTree with_links(SceneTree scene) {
  // Where entries share a checksum, the lowest path stands for them, whatever the order of the document's
  // keys.
  std::map<std::string, std::string> paths;
  for (const auto& [path, components] : scene.objects) {
    std::string& lowest = paths[checksum_of(&components)];
    if (lowest.empty() || path < lowest) lowest = path;
  }
  paths.erase("");
  for (auto& [path, components] : scene.objects) {
    if (path == package_path) continue;
    visit_references(components, [&](SceneValue& text, const std::string& /*key*/) {
      const auto found = paths.find(text.text);
      if (found == paths.end()) return;
      std::string key = std::move(text.key);
      text = link_value(found->second);
      text.key = std::move(key);
    });
  }
  return scene;
}

SceneTree with_checksums(SceneTree scene) {
  for (SceneTree::Object& object : scene.objects) {
    visit_references(object.components, [&](SceneValue& text, const std::string& /*key*/) {
      if (!is_link(text)) return;
      text.text = checksum_of(scene.find(text.text));
      text.truth = false;
    });
  }
  return scene;
}

}  // namespace cityvc
