#pragma once

#include "sections/section.hpp"

namespace cityvc {

struct CustomNames : List {
  using List::List;
  Column<InstanceId> object{this, "object", derived.may_dangle()};
  TextColumn text{this, "text", edit};
};

/// Objects that one disaster or event affects. An entry may introduce a queued object, so none is ever
/// removed.
struct InstanceGroups : List {
  using List::List;
  Column<InstanceId> object{this, "object", simulation.may_dangle()};
  TextColumn group{this, "group", simulation};
};

struct NameSection : Section {
  static constexpr std::string_view tag = "InstanceManager";

  CustomNames names{this, "names"};
  InstanceGroups groups{this, "groups"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
