#include <catch2/catch.hpp>

#include "base/error.hpp"
#include "base/random.hpp"
#include "city/city.hpp"
#include "sections/citizens.hpp"
#include "sections/districts.hpp"
#include "sections/economy.hpp"
#include "sections/events.hpp"
#include "sections/offers.hpp"
#include "sections/policies.hpp"
#include "sections/vehicles.hpp"
#include "support/real_files.hpp"

using namespace cityvc;

namespace {

ByteView body_of(const City& city, std::string_view tag) {
  return std::ranges::find(city.spans(), tag, &SectionSpan::tag)->body;
}

void add_offer(Offers& offers, u8 reason, u8 outgoing, u8 amount) {
  const size_t index = offers.append();
  offers.reason.at(index) = reason;
  offers.outgoing.at(index) = outgoing;
  offers.amount.at(index) = amount;
  offers.object.at(index) = InstanceId::of(BuildingId{amount});
}

}  // namespace

TEST_CASE("All 29 managers of the real maps decode, and we list them in the game's order") {
  for (const std::string& path : test::real_maps()) {
    const City city = load_city(path);
    REQUIRE(city.spans().size() == 29);
    REQUIRE(section_types().size() == 29);
    for (size_t i = 0; i < city.spans().size(); ++i) {
      CHECK(city.spans()[i].tag == section_types()[i].tag);
      CHECK(city.status(city.spans()[i].tag).problem.empty());
    }
  }
}

TEST_CASE("A blank city's districts, taxes and budgets are those of the real maps") {
  for (const std::string& path : test::real_maps()) {
    const City map = load_city(path);
    const City blank = City::blank("Town", map.context()).saved();
    const auto& real = map.get<DistrictSection>();
    const auto& ours = blank.get<DistrictSection>();
    CHECK(real.district_paint().first_difference(ours.district_paint()).empty());
    CHECK(real.park_paint().first_difference(ours.park_paint()).empty());
    CHECK(real.districts.flags[DistrictId{0}] == ours.districts.flags[DistrictId{0}]);
    CHECK(real.parks.flags[ParkId{0}] == ours.parks.flags[ParkId{0}]);
    CHECK(map.get<EconomySection>().taxes.first_difference(blank.get<EconomySection>().taxes).empty());
    CHECK(map.get<EconomySection>().budgets.first_difference(blank.get<EconomySection>().budgets).empty());
  }
}

TEST_CASE("The stored totals and queue lengths follow the offers that are added and removed") {
  City city = City::blank("Town", {});
  Offers& offers = city.edit<OfferSection>().offers;
  add_offer(offers, 1, 1, 5);
  add_offer(offers, 0, 0, 3);
  add_offer(offers, 1, 1, 7);
  city = city.saved();
  const auto total = [&](size_t reason, size_t outgoing) {
    return load_big_endian<u32>(&body_of(city, OfferSection::tag)[8 * reason + 4 * outgoing]);
  };
  CHECK(std::vector{total(0, 0), total(0, 1), total(1, 0), total(1, 1)} == std::vector<u32>{3, 0, 0, 12});

  Offers& read = city.edit<OfferSection>().offers;
  read.erase_if([&](size_t index) { return read.object[index] == InstanceId::of(BuildingId{5}); });
  city = city.saved();
  CHECK(total(1, 1) == 7);
  CHECK(city.get<OfferSection>().offers.size() == 2);
}

TEST_CASE("A citizen unit stores only the seats that are taken") {
  City city = City::blank("Town", {});
  CitizenUnits& units = city.edit<CitizenSection>().units;
  const Row row = units.insert(CitizenUnitId{9});
  units.flags.at(row) = 1;
  units.citizens.at(row) = {{{}, {0x010203}, {}, {}, {0x040506}}};
  units.next.at(row) = CitizenUnitId{0x070809};
  const City saved = city.saved();
  CHECK(as_text(body_of(saved, CitizenSection::tag)).find("\x32\1\2\3\4\5\6\7\x08\x09") != std::string::npos);
}

TEST_CASE("A target is a building or a node, as the flag or the line says") {
  City city = City::blank("Town", {});
  CitizenInstances& instances = city.edit<CitizenSection>().instances;
  instances.insert(CitizenInstanceId{1});
  for (const InstanceId target : {InstanceId::of(NodeId{4}), InstanceId::of(BuildingId{4}), InstanceId{}}) {
    instances.set_target(CitizenInstanceId{1}, target);
    CHECK(instances.target(CitizenInstanceId{1}) == target);
  }
  Vehicles& vehicles = city.edit<VehicleSection>().vehicles;
  vehicles.target_slot.at(vehicles.insert(VehicleId{1})) = 4;
  CHECK(vehicles.target(VehicleId{1}) == InstanceId::of(BuildingId{4}));
  vehicles.line.at(VehicleId{1}) = LineId{2};
  CHECK(vehicles.target(VehicleId{1}) == InstanceId::of(NodeId{4}));
}

TEST_CASE("A district copies from an older format into a newer one") {
  City old_city = City::blank("Town", {.format = 112031});
  Districts& from = old_city.edit<DistrictSection>().districts;
  const Row source = from.insert(DistrictId{5});
  from.flags.at(source) = 1;
  from.population.at(source) = 1234;
  from.planning_policies.at(source) = 1 << 5;
  from.style.set(DistrictId{5}, "European");

  City city = City::blank("Town", {});
  Districts& to = city.edit<DistrictSection>().districts;
  to.copy_row(to.insert(DistrictId{6}), from, source);
  const City saved = city.saved();
  const Districts& read = saved.get<DistrictSection>().districts;
  CHECK(read.population[DistrictId{6}] == 1234);
  CHECK(read.style[DistrictId{6}] == "European");
  CHECK(policy_name(read.planning_policies, std::countr_zero(read.planning_policies[DistrictId{6}])) ==
        "heavy traffic ban");
}

TEST_CASE(
    "Every policy that a player sets has its mask listed, and budgets keep their names between formats") {
  const DistrictSection section;
  for (const Table* table : std::array<const Table*, 2>{&section.districts, &section.parks}) {
    for (const ColumnBase* column : table->columns()) {
      CHECK(is_policy_mask(*column) ==
            (column->name().ends_with("policies") || column->name() == "specializations"));
    }
  }
  CHECK(budget_name(112031, 16) == "buses");
  CHECK(budget_name(121034, 20) == "buses");
  CHECK(tax_name(TaxRates::office + 4) == "offices");
}

TEST_CASE("Mods' overrides resize their buffers") {
  const auto capacities = [](std::vector<std::string> overrides) {
    const City city = City::blank("Town", {.overrides = std::move(overrides)}).saved();
    std::vector<size_t> all;
    for (const Kind kind : {Kind::vehicle, Kind::parked_vehicle, Kind::citizen_unit, Kind::path})
      all.push_back(city.table_of(kind)->capacity());
    return all;
  };
  CHECK(capacities({}) == std::vector<size_t>{16384, 32768, 524288, 262144});
  CHECK(capacities({"User/More Vehicles", "User/More CitizenUnits x2", "User/More PathUnits x2"}) ==
        std::vector<size_t>{65536, 65536, 1048576, 524288});
}

TEST_CASE("Bytes that are carried unread are found again, however long") {
  using namespace std::string_literals;
  City city = City::blank("Town", {});
  // Two literal floats, which the encoder might round.
  const std::string history = "\0\2\1\x3F\x8C\xCC\xCD\x40\x0C\xCC\xCD"s;
  Investments& investments = city.edit<EconomySection>().investments;
  investments.flags.at(investments.insert(InvestmentId{3})) = 1;
  investments.history.set(InvestmentId{3}, history);
  // A race with no racers, track or teams: a flag, counts and state that are all zero, and a last flag.
  const std::string race = "\1"s + std::string(4 + 4 + 26 + 4 + 1 + 4 + 16 + 6 + 4 + 4 + 1, '\0') + "\1";
  Events& events = city.edit<EventSection>().events;
  events.flags.at(events.insert(EventId{2})) = 1;
  events.race.set(EventId{2}, race);

  const City saved = city.saved();
  CHECK(saved.get<EconomySection>().investments.history[InvestmentId{3}] == history);
  CHECK(saved.get<EventSection>().events.race[EventId{2}] == race);
}

TEST_CASE("A damaged section decodes or is refused as damaged, and nothing else happens") {
  Random random(5);
  for (const std::string& path : test::real_maps()) {
    const City city = load_city(path);
    size_t refused = 0;
    for (size_t i = 0; i < 10 * section_types().size(); ++i) {
      const SectionType& type = random.pick(section_types());
      const ByteView body = body_of(city, type.tag);
      std::vector<u8> bytes(body.begin(), body.end());
      bytes[random.below(bytes.size())] = static_cast<u8>(random.next());
      if (random.one_in(3)) bytes.resize(random.below(bytes.size()));
      try {
        Codec::reader(bytes, city.context()).run(*type.make());
      } catch (const Error& error) {
        CHECK(error.code() == ErrorCode::damaged);
        ++refused;
      }
    }
    CHECK(refused > 0);
  }
}
