#include "sample/people.hpp"

#include "edit/residents.hpp"
#include "sections/citizens.hpp"
#include "sections/districts.hpp"
#include "sections/vehicles.hpp"

namespace cityvc {
namespace {

// In the game's steps of age. Old formats hold one byte.
constexpr u16 working_age = 45, pension_age = 180, oldest = 250;

void add_person(Editor& editor, CitizenUnitId home, u32 age, Random& random) {
  const CitizenId id = add_resident(editor, home, static_cast<u16>(age));
  auto& citizens = static_cast<Citizens&>(editor.table(Kind::citizen));
  citizens.health.at(id) = static_cast<u8>(45 + random.below(55));
  citizens.wellbeing.at(id) = static_cast<u8>(40 + random.below(60));
  citizens.family.at(id) = static_cast<u8>(home.value);
  for (const u32 schooling : {CitizenFlag::education1, CitizenFlag::education2, CitizenFlag::education3}) {
    if (age < working_age || random.one_in(4)) break;
    citizens.flags.at(id) |= schooling;
  }
}

/// For each citizen's slot, the uses of the units that seat it.
std::vector<u16> seats_of(const CitizenSection& section) {
  std::vector<u16> seats(section.citizens.capacity());
  for (const Row row : section.units.rows()) {
    for (const CitizenId id : section.units.citizens[row]) {
      if (id && id.value < seats.size()) seats[id.value] |= section.units.flags[row];
    }
  }
  return seats;
}

}  // namespace

void add_household(Editor& editor, BuildingId home, Random& random) {
  const CitizenUnitId unit = add_unit(editor, home, CitizenUnitFlag::home);
  const u32 size = 2 + random.below(4);
  for (u32 member = 0; member < size; ++member)
    add_person(editor, unit, member < 2 ? working_age + random.below(180) : random.below(working_age),
               random);
}

void move_in(Site& site, BuildingId building, Random& random) {
  const BuildingInfo info = site.info(building);
  const size_t cells = site.buildings.width[building] * site.buildings.length[building];
  const auto add_units = [&](u16 use, size_t count) {
    for (size_t i = 0; i < count; ++i) add_unit(site.editor, building, use);
  };
  if (info.service == "Residential") {
    const size_t households = info.sub_service == "ResidentialHigh" ? 1 + cells / 2 : 1 + cells / 12;
    for (size_t i = 0; i < households; ++i) add_household(site.editor, building, random);
    return;
  }
  if (info.service != "Beautification") add_units(CitizenUnitFlag::work, 1 + std::min<size_t>(cells / 4, 8));
  if (info.service == "Education") add_units(CitizenUnitFlag::student, 60);
  if (info.service == "Commercial" || info.service == "Beautification") add_units(CitizenUnitFlag::visit, 2);
}

void find_jobs(Editor& editor, Random& random) {
  auto& section = editor.edit<CitizenSection>();
  const std::vector<u16> seats = seats_of(section);
  std::vector<CitizenId> jobless, children;
  u32 population = 0;
  for (const CitizenId id : section.citizens.ids()) {
    population += (seats[id.value] & CitizenUnitFlag::home) != 0 ? 1 : 0;
    const u16 age = section.citizens.age[id];
    if (seats[id.value] == (created_flag | CitizenUnitFlag::home) && age < pension_age)
      (age < working_age ? children : jobless).push_back(id);
  }
  for (const Row row : section.units.rows()) {
    const bool is_school = (section.units.flags[row] & CitizenUnitFlag::student) != 0;
    if (!is_school && (section.units.flags[row] & CitizenUnitFlag::work) == 0) continue;
    std::vector<CitizenId>& seekers = is_school ? children : jobless;
    for (CitizenId& seat : section.units.citizens.at(row)) {
      if (seat || seekers.empty() || random.one_in(8)) continue;
      seat = std::exchange(seekers[random.below(seekers.size())], seekers.back());
      seekers.pop_back();
      if (is_school) section.citizens.flags.at(seat) |= CitizenFlag::student;
    }
  }
  Districts& districts = editor.edit<DistrictSection>().districts;
  if (districts.contains({})) districts.population.at(DistrictId{}) = population;
}

void let_citizens_age(Site& site, Random& random, double days) {
  Editor& editor = site.editor;
  auto& section = editor.edit<CitizenSection>();
  Citizens& citizens = section.citizens;
  const std::vector<u16> seats = seats_of(section);
  SlotSet needed;
  for (const Row row : section.instances.rows()) needed.insert(section.instances.citizen[row].value);
  const ParkedVehicles& parked = editor.city().get<VehicleSection>().parked;
  for (const Row row : parked.rows()) needed.insert(parked.owner[row].value);

  const auto share = static_cast<float>(std::min(days / 1500, 0.02));
  size_t births = 0;
  for (const CitizenId id : citizens.ids()) {
    const auto steps = static_cast<u32>(std::min(days / 7, 100.0) + random.between(0, 1));
    citizens.age.at(id) = static_cast<u16>(std::min<u32>(citizens.age[id] + steps, oldest));
    if (random.one_in(3)) citizens.wellbeing.at(id) = static_cast<u8>(40 + random.below(60));
    if (needed.contains(id.value) || (seats[id.value] & CitizenUnitFlag::vehicle) != 0 ||
        (citizens.flags[id] & CitizenFlag::custom_name) != 0)
      continue;
    const bool dies = citizens.age[id] >= pension_age && random.between(0, 1) < 5 * share;
    if (dies || (seats[id.value] & CitizenUnitFlag::home) == 0) editor.destroy(id);
  }
  for (const CitizenUnitId id : section.units.ids()) {
    const auto& household = section.units.citizens[id];
    const bool may_grow = (section.units.flags[id] & CitizenUnitFlag::home) != 0 && !household.back();
    if (!may_grow || random.between(0, 1) >= 4 * share) continue;
    if (++births > site.room_for(Kind::citizen) / 2) break;
    add_person(editor, id, 0, random);
  }
}

}  // namespace cityvc
