#pragma once

#include "edit/editor.hpp"

namespace cityvc {

/// Empty if the object has none. To look up many, use `Names`.
std::string_view find_name(const City& city, InstanceId object);

struct Naming {
  InstanceId object;
  std::string name;  ///< Empty takes the name away.
};
/// Of two namings of one object, the later holds.
void rename(Editor& editor, const std::vector<Naming>& namings);
inline void rename(Editor& editor, InstanceId object, std::string_view name) {
  rename(editor, {{object, std::string(name)}});
}

}  // namespace cityvc
