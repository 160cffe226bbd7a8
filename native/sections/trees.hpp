#pragma once

#include "sections/flags.hpp"
#include "sections/section.hpp"

namespace cityvc {

/// Positions are in steps of 17280 / 65536 m. The game takes the height from the ground.
struct Trees : SlotTable<TreeId> {
  /// Mods add slots after these.
  static constexpr size_t game_capacity = 262144;

  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", edit.bits(TreeFlag::fixed_height)};
  TextColumn prefab{this, "prefab", edit};
  Column<i16> x{this, "x", edit};
  Column<i16> z{this, "z", edit};

  // Tree Control. Heights are in 1/64 m; which of the two is stored depends on the flag `fixed_height`.
  Column<u16> height{this, "height", edit.from_mod()};
  Column<u16> ground_height{this, "ground_height", simulation.from_mod()};
  Column<float> scale{this, "scale", edit.from_mod()};
  Column<u8> anarchy{this, "anarchy", edit.from_mod()};
  // Tree Anarchy. A save keeps the blobs of mods that are gone, so two mods never share a column.
  Column<u16> snapped_height{this, "snapped_height", edit.from_mod()};
  Column<float> extra_scale{this, "extra_scale", edit.from_mod().rounded()};
  /// Unlimited Trees stores only the game's number for a prefab; this is that plus one. The name is known if
  /// the game's own table lists it.
  Column<u32> prefab_number{this, "prefab_number", derived.from_mod()};
};

struct BurningTrees : List {
  using List::List;
  Column<TreeId> tree{this, "tree", simulation.may_dangle()};
  Column<u8> intensity{this, "intensity", simulation};
  Column<u8> damage{this, "damage", simulation};

  void layout(Codec& io);
};

struct TreeSection : Section {
  static constexpr std::string_view tag = "TreeManager";

  Trees trees{this, "trees"};
  BurningTrees burning{this, "burning"};

  // What the mods' blobs hold besides. Their layouts are in tree_mods.cpp.
  BurningTrees mod_burning{this, "mod_burning"};
  TextValue more_trees_type{this, "more_trees_type", derived.from_mod()};
  TextValue tree_anarchy_type{this, "tree_anarchy_type", derived.from_mod()};
  /// 1 if Tree Anarchy's prefab collection leaves out the game's own slots, as it has since 2024.
  Value<u8> names_only_extras{this, "names_only_extras", derived.from_mod()};
  Value<u16> unlimited_version{this, "unlimited_version", derived.from_mod()};
  TextValue snapping_type{this, "snapping_type", derived.from_mod()};
  TextValue scaling_type{this, "scaling_type", derived.from_mod()};
  TextValue anarchy_type{this, "anarchy_type", derived.from_mod()};
  /// Blobs that the game ignores because a newer mod's is there, as bytes.
  TextValue superseded_tree_anarchy{this, "superseded_tree_anarchy", derived.from_mod()};
  TextValue superseded_unlimited{this, "superseded_unlimited", derived.from_mod()};

  void layout(Codec& io) override;
  std::span<const SideTable> side_tables() const override;
  std::unique_ptr<Section> settled() const override;
};

}  // namespace cityvc
