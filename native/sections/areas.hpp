#pragma once

#include "sections/grid.hpp"

namespace cityvc {

/// The squares of land that a player buys.
struct Tiles : List {
  static constexpr GridShape game_shape{5, 1920};
  static constexpr GridShape wide_shape{9, 1920};

  using List::List;
  /// 0 if locked, else the order of its purchase.
  Column<u8> order{this, "order", edit};

  GridShape shape() const { return size() == wide_shape.cell_count() ? wide_shape : game_shape; }
};

struct AreaSection : Section {
  static constexpr std::string_view tag = "GameAreaManager";

  Value<u8> owned_count{this, "owned_count", derived};
  Value<u8> start_tile{this, "start_tile", derived};
  Tiles game_tiles{this, "tiles"};
  TextValue guide{this, "guide", simulation};
  Value<std::array<float, 4>> buildable_area{this, "buildable_area", derived.since(199)};
  Value<RawBytes<30>> camera{this, "camera", simulation.since(112032)};

  /// Empty without 81 Tiles 2.
  Tiles wide_tiles{this, "wide_tiles"};
  TextValue wide_type{this, "wide_type", derived.from_mod()};

  /// The grid that the game will use.
  const Tiles& tiles() const { return is_wide() ? wide_tiles : game_tiles; }
  Tiles& tiles() { return is_wide() ? wide_tiles : game_tiles; }
  bool is_wide() const { return wide_type.stored(); }
  /// Makes a locked tile of that grid the latest purchase.
  void unlock(size_t tile);

  void layout(Codec& io) override;
  std::span<const SideTable> side_tables() const override;
  std::unique_ptr<Section> settled() const override;
};

}  // namespace cityvc
