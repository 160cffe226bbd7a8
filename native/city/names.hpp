#pragma once

#include "sections/names.hpp"

namespace cityvc {

class City;

/// Finds the names that players gave. Empty if the save's names are opaque.
class Names {
 public:
  explicit Names(const City& city);

  /// Empty if it has none.
  std::string_view of(InstanceId object) const;
  template <Kind K, class Number>
  std::string_view of(Id<K, Number> id) const {
    return of(InstanceId::of(id));
  }
  const std::vector<std::pair<InstanceId, std::string_view>>& all() const { return sorted_; }

 private:
  std::vector<std::pair<InstanceId, std::string_view>> sorted_;
};

}  // namespace cityvc
