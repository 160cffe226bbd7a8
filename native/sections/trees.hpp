#pragma once

#include "sections/flags.hpp"
#include "sections/section.hpp"

namespace cityvc {

/// Positions are in steps of 17280 / 65536 m. The game takes the height from the ground.
struct Trees : SlotTable<TreeId> {
  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", derived};
  TextColumn prefab{this, "prefab", edit};
  Column<i16> x{this, "x", edit};
  Column<i16> z{this, "z", edit};
};

struct BurningTrees : List {
  using List::List;
  Column<TreeId> tree{this, "tree", simulation.may_dangle()};
  Column<u8> intensity{this, "intensity", simulation};
  Column<u8> damage{this, "damage", simulation};
};

struct TreeSection : Section {
  static constexpr std::string_view tag = "TreeManager";

  Trees trees{this, "trees"};
  BurningTrees burning{this, "burning"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
