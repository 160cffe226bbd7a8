#include <algorithm>

#include "sections/buildings.hpp"
#include "sections/names.hpp"
#include "sections/networks.hpp"
#include "sections/props.hpp"
#include "sections/terrain.hpp"
#include "sections/trees.hpp"
#include "sections/zones.hpp"

namespace cityvc {

std::span<const SectionType> section_types() {
  static constexpr std::array types{
      SectionType::of<TerrainSection>("terrain"), SectionType::of<NameSection>("custom names"),
      SectionType::of<NetSection>("networks"),    SectionType::of<BuildingSection>("buildings"),
      SectionType::of<ZoneSection>("zones"),      SectionType::of<PropSection>("props"),
      SectionType::of<TreeSection>("trees"),
  };
  return types;
}

const SectionType* find_section_type(std::string_view tag) {
  const auto types = section_types();
  const auto found = std::ranges::find(types, tag, &SectionType::tag);
  return found == types.end() ? nullptr : &*found;
}

}  // namespace cityvc
