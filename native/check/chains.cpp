// The game's linked lists. Each slot is visited once, however the links are tangled.

#include <fmt/core.h>

#include "check/inspection.hpp"
#include "sections/buildings.hpp"
#include "sections/citizens.hpp"
#include "sections/networks.hpp"
#include "sections/paths.hpp"
#include "sections/vehicles.hpp"

namespace cityvc {
namespace {

constexpr Rule two_homes{"two-homes"};

enum class Tails { own, shared };

/// The chains through one table. A link to a dead slot just ends one: another rule reports it.
template <class Id>
class Chains {
 public:
  Chains(Remarks& remarks, Owners& owners, const SlotTable<Id>& table, const TypedColumn<Id, Id>& next,
         std::string_view links, Tails tails = Tails::own)
      : remarks_(&remarks), owners_(&owners), table_(&table), next_(&next), links_(links), tails_(tails) {
    owners.resize(table.size() == 0 ? 0 : table.capacity());
  }

  template <class OwnerId>
  void claim_for(const SlotTable<OwnerId>& holders, const TypedColumn<OwnerId, Id>& first) {
    for (const Row row : holders.rows())
      claim(InstanceId::of(OwnerId::kind, holders.slot_of(row)), first[row], first.name(), tails_);
  }

  /// Gives each chain that is left to its own first link, and returns those links.
  std::vector<Id> claim_rest(Tails tails) {
    std::vector<Id> heads;
    if (claimed_ == table_->size()) return heads;
    std::vector<bool> follows(owners_->size());
    for (const Row row : table_->rows()) {
      const Id next = (*next_)[row];
      if (next.value < follows.size()) follows[next.value] = true;
    }
    // What the first round leaves are rings.
    for (const bool rings : {false, true}) {
      for (const Id id : table_->ids()) {
        if ((*owners_)[id.value] || (follows[id.value] && !rings)) continue;
        heads.push_back(id);
        claim(InstanceId::of(id), id, next_->name(), tails);
      }
    }
    return heads;
  }

  void report_unowned(std::string_view owner_kinds) {
    for (const Id head : claim_rest(Tails::shared))
      remarks_->push_back({no_owner, InstanceId::of(head), {}, fmt::format("belongs to no {}", owner_kinds)});
  }

 private:
  void claim(InstanceId owner, Id id, std::string_view field, Tails tails) {
    for (Row row = table_->row(id); row; id = (*next_)[row], row = table_->row(id)) {
      InstanceId& holder = (*owners_)[id.value];
      if (holder == owner) {
        remarks_->push_back({chain_loop, owner, field, fmt::format("has {} that run in a circle", links_)});
      } else if (holder && tails == Tails::own) {
        remarks_->push_back({two_owners, owner, field, fmt::format("shares {} with", links_), holder});
      }
      if (holder) return;
      holder = owner;
      ++claimed_;
    }
  }

  Remarks* remarks_;
  Owners* owners_;
  const SlotTable<Id>* table_;
  const TypedColumn<Id, Id>* next_;
  std::string_view links_;
  Tails tails_;
  size_t claimed_ = 0;
};

void check_units(Remarks& remarks, Inspection& inspection, const CitizenUnits& units) {
  Chains chains(remarks, inspection.owners_of(Kind::citizen_unit), units, units.next, "citizen units");
  const auto* houses = inspection.city.find<BuildingSection>();
  const auto* traffic = inspection.city.find<VehicleSection>();
  if (houses != nullptr) chains.claim_for(houses->buildings, houses->buildings.citizen_units);
  if (traffic != nullptr) chains.claim_for(traffic->vehicles, traffic->vehicles.citizen_units);
  if (houses != nullptr && traffic != nullptr) chains.report_unowned("building or vehicle");
}

/// Routes may share their tails, and the game leaks some, so only a circle is wrong.
void check_paths(Remarks& remarks, Inspection& inspection, const Paths& paths) {
  const City& city = inspection.city;
  Chains chains(remarks, inspection.owners_of(Kind::path), paths, paths.next, "path units", Tails::shared);
  if (const auto* net = city.find<NetSection>()) chains.claim_for(net->segments, net->segments.path);
  if (const auto* traffic = city.find<VehicleSection>())
    chains.claim_for(traffic->vehicles, traffic->vehicles.path);
  if (const auto* people = city.find<CitizenSection>())
    chains.claim_for(people->instances, people->instances.path);
  chains.claim_rest(Tails::shared);
}

void check_homes(Remarks& remarks, const CitizenSection& section) {
  const CitizenUnits& units = section.units;
  std::vector<u8> housed(section.citizens.capacity() + 1);
  for (const Row row : units.rows()) {
    if ((units.flags[row] & CitizenUnitFlag::home) == 0) continue;
    for (const CitizenId citizen : units.citizens[row]) {
      // Empty seats all land on slot 0, which spares a branch that cannot be predicted.
      const u8 had_home = std::exchange(housed[citizen.value < housed.size() ? citizen.value : 0],
                                        citizen.value != 0 ? 1 : 0);
      if (had_home == 0 || !section.citizens.contains(citizen)) continue;
      remarks.push_back({two_homes,
                         InstanceId::of(citizen),
                         {},
                         "has a second home in",
                         InstanceId::of(Kind::citizen_unit, units.slot_of(row))});
    }
  }
}

}  // namespace

void plan_chain_rules(Inspection& inspection) {
  inspection.add<CitizenSection>([&](Remarks& remarks, const CitizenSection& people) {
    check_units(remarks, inspection, people.units);
  });
  inspection.add<CitizenSection>(check_homes);
  inspection.add<PathSection>(
      [&](Remarks& remarks, const PathSection& paths) { check_paths(remarks, inspection, paths.units); });
  // A segment with no lanes is fine: the game gives it some on loading.
  inspection.add<NetSection>([&](Remarks& remarks, const NetSection& net) {
    Chains chains(remarks, inspection.owners_of(Kind::lane), net.lanes, net.lanes.next, "lanes");
    chains.claim_for(net.segments, net.segments.first_lane);
    chains.report_unowned("segment");
  });
  inspection.add<NetSection, BuildingSection>(
      [](Remarks& remarks, const NetSection& net, const BuildingSection& houses) {
        Owners owners;
        Chains(remarks, owners, net.nodes, net.nodes.next_building_node, "nodes")
            .claim_for(houses.buildings, houses.buildings.net_node);
      });
  inspection.add<BuildingSection>([](Remarks& remarks, const BuildingSection& houses) {
    Owners owners;
    Chains(remarks, owners, houses.buildings, houses.buildings.sub_building, "sub-buildings")
        .claim_rest(Tails::own);
  });
  inspection.add<VehicleSection>([](Remarks& remarks, const VehicleSection& traffic) {
    Owners owners;
    Chains(remarks, owners, traffic.vehicles, traffic.vehicles.trailer, "trailers").claim_rest(Tails::own);
  });
}

}  // namespace cityvc
