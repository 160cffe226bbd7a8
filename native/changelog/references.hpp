#pragma once

// How a log names an object without its slot.

#include <map>

#include "city/survey.hpp"

namespace cityvc::changelog {

struct Reference {
  Kind kind = Kind::none;
  /// Of a segment, a building, a tree, a prop or a line.
  std::string_view prefab;
  /// A place, then an angle or a second place. The rest is zero.
  std::array<float, 6> at{};
  /// A node's type of network, a district's seed, or a line's number of stops.
  u64 mark = 0;

  static Reference to(const Survey& survey, InstanceId object);
  /// Whether a segment starts at the second of the places in its reference.
  static bool runs_backwards(const Network& network, SegmentId segment);
};

/// Finds a city's objects by reference. Each kind is indexed when first asked for.
class Finder {
 public:
  explicit Finder(const Survey& survey) : survey_(&survey) {}
  std::vector<InstanceId> all(const Reference& wanted);

 private:
  struct Buckets {
    std::vector<u32> first, next;
  };
  const Buckets& buckets_of(Kind kind);
  bool fits(const Reference& wanted, InstanceId object) const;

  const Survey* survey_;
  std::map<Kind, Buckets> buckets_;
};

/// Equal for cities whose nodes and segments have the same slots, which mods' data mostly points at.
u64 numbering_of(const City& city);

}  // namespace cityvc::changelog
