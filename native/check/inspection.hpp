#pragma once

// What the rules share. They run side by side and say little; `word` then names and places what they saw.

#include "check/check.hpp"

namespace cityvc {

struct Rule {
  std::string_view name;
  Severity severity = Severity::fault;
};

// The rules that several files apply.
inline constexpr Rule dangling{"dangling-reference"};
inline constexpr Rule chain_loop{"chain-loop"};
inline constexpr Rule two_owners{"two-owners"};
inline constexpr Rule no_owner{"no-owner"};

struct Remark {
  Rule rule;
  InstanceId object;
  std::string_view field;
  /// Follows the object's name, as in "has no road nearby". With no object, it is the whole sentence.
  std::string predicate;
  /// If set, its name ends the sentence.
  InstanceId other;
  /// For an object whose place only the rule knows.
  std::optional<Vec2> position;
};
using Remarks = std::vector<Remark>;

/// For each slot of one kind, the object whose chain or list holds it.
using Owners = std::vector<InstanceId>;

struct Inspection {
  const City& city;
  /// Each is filled by one job and read only after all have ended.
  std::array<Owners, kind_count> owners;
  std::vector<std::function<void(Remarks&)>> jobs;

  Owners& owners_of(Kind kind) { return owners.at(static_cast<size_t>(kind)); }
  InstanceId owner(InstanceId part) const {
    const Owners& all = owners.at(static_cast<size_t>(part.kind()));
    return part.slot() < all.size() ? all[part.slot()] : InstanceId{};
  }
  /// The job is skipped if one of its sections is opaque.
  template <class... Sections, class Job>
  void add(Job job) {
    jobs.emplace_back([this, job](Remarks& remarks) {
      if ((city.find<Sections>() && ...)) job(remarks, city.get<Sections>()...);
    });
  }
};

// Each is defined in its own file, and adds the jobs of some rules.
void plan_chain_rules(Inspection& inspection);
void plan_reference_rules(Inspection& inspection);
void plan_network_rules(Inspection& inspection);
/// Those that never find a fault.
void plan_advice(Inspection& inspection);

/// Leaves out remarks about objects that the game was in the middle of making or removing.
std::vector<Finding> word(const Inspection& inspection, const std::vector<Remarks>& remarks);

}  // namespace cityvc
