#pragma once

// The edits that a document asks of a city, made through edit/ so that everything else is mended.

#include <map>

#include "edit/editor.hpp"
#include "edit/names.hpp"
#include "scene/contents.hpp"

namespace cityvc {

/// A path that differs from the city.
struct PathEdit {
  std::string path;
  const Sheet* sheet = nullptr;
  /// Nothing for a new object.
  std::optional<size_t> number;
  /// Null if it was removed.
  SceneValue component;
};

/// The number that a step of a path spells, if any.
std::optional<size_t> number_in_path(std::string_view step);

class CityEdits {
 public:
  /// `label` names the document.
  CityEdits(const City& city, const Contents& contents, std::string_view label);

  /// Throws `invalid` for a bad field. References are left for `apply` to check.
  bool differs(const PathEdit& edit) const;
  void add(PathEdit edit);
  /// Makes every edit, and gives the city unsaved.
  City apply() &&;

 private:
  /// The fields that differ, with their new values.
  using Values = std::vector<std::pair<const Field*, Cells>>;

  Values changed_values(const PathEdit& edit, const Resolve& resolve) const;
  void store(const PathEdit& edit, size_t number, const Values& values);
  void run(const PathEdit& edit);
  void change(const PathEdit& edit);
  void change_segment(const PathEdit& edit, const Values& values);
  void build(const PathEdit& edit);
  u32 build_bare(const PathEdit& edit);
  void remove(const PathEdit& edit);
  void remove_lone_nodes();
  u32 resolve(Kind kind, const SceneValue& reference) const;

  const City* original_;
  const Contents* contents_;
  std::string_view label_;
  City city_;
  Editor editor_{city_};
  Resolve resolve_ = [this](Kind kind, const SceneValue& reference) { return resolve(kind, reference); };
  std::vector<PathEdit> waiting_;
  std::map<std::string, u32> built_;
  std::vector<Naming> namings_;
  std::vector<NodeId> left_nodes_;
};

}  // namespace cityvc
