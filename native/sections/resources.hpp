#pragma once

#include "sections/grid.hpp"

namespace cityvc {

struct ResourceCells : List {
  static constexpr GridShape shape{512, 33.75F};

  using List::List;
  /// Industry uses these two up, so only a rise is surely the player's.
  Column<u8> ore{this, "ore", edit};
  Column<u8> oil{this, "oil", edit};
  Column<u8> sand{this, "sand", edit};
  Column<u8> forest{this, "forest", derived};
  /// A save holds trees only where there is forest, and fertility only where there is none.
  Column<u8> trees{this, "trees", derived};
  Column<u8> fertility{this, "fertility", edit};
  Column<u8> water{this, "water", simulation};
  Column<u8> shore{this, "shore", simulation.since(223)};
  Column<u8> pollution{this, "pollution", simulation};
  Column<u8> burned{this, "burned", simulation.since(265)};
  Column<u8> destroyed{this, "destroyed", simulation.since(265)};
};

struct ResourceSection : Section {
  static constexpr std::string_view tag = "NaturalResourceManager";

  ResourceCells cells{this, "cells"};
  /// Running and final sums of five resources on each of 81 tiles.
  Value<std::array<u32, 810>> tile_sums{this, "tile_sums", simulation};
  Value<std::array<u32, 8>> used{this, "used", simulation};
  Value<std::array<i8, 2>> pollution_decay{this, "pollution_decay", simulation};

  void layout(Codec& io) override;
  std::unique_ptr<Section> settled() const override;
};

}  // namespace cityvc
