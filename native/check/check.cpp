#include "check/check.hpp"

#include <map>

#include "base/parallel.hpp"
#include "check/inspection.hpp"

namespace cityvc {
namespace {

enum class Advice { skip, give };

std::vector<Finding> inspect(const City& city, Advice advice) {
  Inspection inspection{city};
  plan_chain_rules(inspection);
  plan_reference_rules(inspection);
  plan_network_rules(inspection);
  if (advice == Advice::give) plan_advice(inspection);

  std::vector<Remarks> remarks(inspection.jobs.size());
  run_in_batches(remarks.size(), 1, [&](size_t job, size_t /*end*/) { inspection.jobs[job](remarks[job]); });
  std::vector<Finding> findings = word(inspection, remarks);
  std::ranges::stable_sort(findings, [](const Finding& a, const Finding& b) {
    return std::tie(b.severity, a.rule) < std::tie(a.severity, b.rule);
  });
  return findings;
}

/// The ways in which two findings of one rule and field can be the same, the surest first.
enum class Likeness { object_and_place, place, object };

auto key_of(const Finding& finding, Likeness likeness) {
  const bool by_place = finding.position && likeness != Likeness::object;
  const bool by_slot = !finding.position || likeness != Likeness::place;
  const Vec2 place = by_place ? *finding.position : Vec2{};
  return std::tuple(finding.rule, finding.field, finding.object.kind(), by_slot ? finding.object.slot() : 0,
                    place.x, place.z);
}

/// Pairs the findings off, and tells which of `found` have a partner.
std::vector<bool> partnered(const std::vector<Finding>& found, std::vector<Finding> earlier) {
  std::vector<bool> paired(found.size());
  for (const Likeness likeness : {Likeness::object_and_place, Likeness::place, Likeness::object}) {
    std::multimap<decltype(key_of({}, likeness)), size_t> waiting;
    for (size_t i = 0; i < found.size(); ++i) {
      if (!paired[i]) waiting.emplace(key_of(found[i], likeness), i);
    }
    std::erase_if(earlier, [&](const Finding& finding) {
      const auto key = key_of(finding, likeness);
      const auto partner = waiting.lower_bound(key);
      if (partner == waiting.end() || partner->first != key) return false;
      paired[partner->second] = true;
      waiting.erase(partner);
      return true;
    });
  }
  return paired;
}

}  // namespace

std::vector<Finding> check_city(const City& city) { return inspect(city, Advice::give); }

std::vector<Finding> find_faults(const City& city) {
  std::vector<Finding> findings = inspect(city, Advice::skip);
  std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::fault; });
  return findings;
}

std::vector<Finding> new_faults(const std::vector<Finding>& found, std::span<const City* const> parents) {
  std::vector<bool> excused(found.size());
  for (const City* parent : parents) {
    if (std::ranges::count(excused, false) == 0) break;
    // Warnings count too: a stop is as cut off before the game has noticed as after.
    const std::vector<bool> paired = partnered(found, inspect(*parent, Advice::skip));
    for (size_t i = 0; i < found.size(); ++i) excused[i] = excused[i] || paired[i];
  }
  std::vector<Finding> fresh;
  for (size_t i = 0; i < found.size(); ++i) {
    if (!excused[i]) fresh.push_back(found[i]);
  }
  return fresh;
}

}  // namespace cityvc
