#include "city/names.hpp"

#include "city/city.hpp"

namespace cityvc {

using Name = std::pair<InstanceId, std::string_view>;

Names::Names(const City& city) {
  const auto* section = city.find<NameSection>();
  if (section == nullptr) return;
  sorted_.reserve(section->names.size());
  for (const Row row : section->names.rows())
    sorted_.emplace_back(section->names.object[row], section->names.text[row]);
  std::ranges::stable_sort(sorted_, {}, &Name::first);
}

std::string_view Names::of(InstanceId object) const {
  const auto found = std::ranges::lower_bound(sorted_, object, {}, &Name::first);
  return found != sorted_.end() && found->first == object ? found->second : std::string_view();
}

}  // namespace cityvc
