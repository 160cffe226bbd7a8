#include "edit/residents.hpp"

#include "base/error.hpp"
#include "sections/buildings.hpp"
#include "sections/citizens.hpp"

namespace cityvc {

CitizenUnitId add_unit(Editor& editor, BuildingId building, u16 use) {
  const auto unit = editor.create<CitizenUnitId>();
  auto& units = static_cast<CitizenUnits&>(editor.table(Kind::citizen_unit));
  CitizenUnitId& first = static_cast<Buildings&>(editor.table(Kind::building)).citizen_units.at(building);
  const std::vector<CitizenUnitId> chain = follow_chain(units, units.next, first);
  (chain.empty() ? first : units.next.at(chain.back())) = unit;
  units.flags.at(unit) |= use;
  return unit;
}

CitizenId add_resident(Editor& editor, CitizenUnitId home, u16 age) {
  auto& places = static_cast<CitizenUnits&>(editor.table(Kind::citizen_unit)).citizens.at(home);
  auto* const place = std::ranges::find(places, CitizenId{});
  if (place == places.end()) fail(ErrorCode::invalid, "the household is full");
  *place = editor.create<CitizenId>();
  auto& citizens = static_cast<Citizens&>(editor.table(Kind::citizen));
  citizens.age.at(*place) = age;
  citizens.health.at(*place) = citizens.wellbeing.at(*place) = 60;
  return *place;
}

}  // namespace cityvc
