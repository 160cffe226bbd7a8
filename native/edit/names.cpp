#include "edit/names.hpp"

#include <map>

#include "sections/citizens.hpp"
#include "sections/districts.hpp"
#include "sections/names.hpp"
#include "sections/transit.hpp"
#include "sections/vehicles.hpp"

namespace cityvc {
namespace {

/// The bit by which the game knows to look a name up.
u64 custom_name_flag(Kind kind) {
  switch (kind) {
    case Kind::segment: return SegmentFlag::custom_name;
    case Kind::building: return BuildingFlag::custom_name;
    case Kind::line: return LineFlag::custom_name;
    case Kind::district:
    case Kind::park: return DistrictFlag::custom_name;
    case Kind::citizen: return CitizenFlag::custom_name;
    case Kind::vehicle: return VehicleFlag::custom_name;
    default: return 0;
  }
}

}  // namespace

std::string_view find_name(const City& city, InstanceId object) {
  const CustomNames& names = city.get<NameSection>().names;
  const auto objects = names.object.all();
  return names.text[static_cast<size_t>(std::ranges::find(objects, object) - objects.begin())];
}

void rename(Editor& editor, const std::vector<Naming>& namings) {
  if (namings.empty()) return;
  std::map<InstanceId, std::string_view> wanted;
  for (const Naming& naming : namings) wanted[naming.object] = naming.name;
  for (const auto& [object, name] : wanted) {
    const u64 flag = custom_name_flag(object.kind());
    if (flag == 0) continue;
    Table& table = editor.table(object.kind());
    if (const Row row = table.slot_row(object.slot())) {
      table.column(0).set_number(row, 0, (table.column(0).number(row) & ~flag) | (name.empty() ? 0 : flag));
    }
  }

  CustomNames& names = editor.edit<NameSection>().names;
  names.erase_if([&](size_t index) {
    const auto found = wanted.find(names.object[index]);
    if (found == wanted.end()) return false;
    if (found->second.empty()) return true;
    names.text.set(index, found->second);
    wanted.erase(found);
    return false;
  });
  for (const auto& [object, name] : wanted) {
    if (name.empty()) continue;
    const size_t index = names.append();
    names.object.at(index) = object;
    names.text.set(index, name);
  }
}

}  // namespace cityvc
