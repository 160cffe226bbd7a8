#pragma once

#include "sections/flags.hpp"
#include "sections/section.hpp"

namespace cityvc {

/// Positions are as for trees; a full turn is 65536.
struct Props : SlotTable<PropId> {
  static constexpr size_t game_capacity = 65536;

  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", edit.bits(PropFlag::fixed_height)};
  TextColumn prefab{this, "prefab", edit};
  Column<i16> x{this, "x", edit};
  Column<i16> z{this, "z", edit};
  Column<u16> angle{this, "angle", edit};
  TextColumn team_logo{this, "team_logo", edit.since(121026)};
  TextColumn event_logo{this, "event_logo", edit.since(121026)};

  // Prop Control and its forerunners, for the game's own slots. Heights are as for trees.
  Column<u16> height{this, "height", edit.from_mod()};
  Column<u16> ground_height{this, "ground_height", simulation.from_mod()};
  Column<float> scale{this, "scale", edit.from_mod()};
  /// Of a step in x and z, out of 65535, away from the map's centre.
  Column<std::array<u16, 2>> fraction{this, "fraction", edit.from_mod()};
  // Extended Managers Library, for Prop Anarchy.
  Column<u16> snapped_height{this, "snapped_height", edit.from_mod()};
  Column<float> precise_x{this, "precise_x", edit.from_mod().rounded()};
  Column<float> precise_z{this, "precise_z", edit.from_mod().rounded()};
  Column<float> own_scale{this, "own_scale", edit.from_mod().rounded()};
  Column<Vec4> colour{this, "colour", edit.from_mod().rounded()};
};

struct PropSection : Section {
  static constexpr std::string_view tag = "PropManager";

  Props props{this, "props"};

  // The root types of the mods' blobs. Their layouts are in prop_mods.cpp.
  TextValue extended_type{this, "extended_type", derived.from_mod()};
  TextValue snapping_type{this, "snapping_type", derived.from_mod()};
  TextValue precision_type{this, "precision_type", derived.from_mod()};
  TextValue scaling_type{this, "scaling_type", derived.from_mod()};
  /// The blob of Extended Managers Library as bytes, if another mod has replaced it.
  TextValue superseded_extended{this, "superseded_extended", derived.from_mod()};

  void layout(Codec& io) override;
  std::span<const SideTable> side_tables() const override;
  std::unique_ptr<Section> settled() const override;
};

}  // namespace cityvc
