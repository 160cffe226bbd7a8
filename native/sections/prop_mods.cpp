// The blobs of Extended Managers Library, Prop Control, Prop Snapping and Prop Precision.

#include "sections/props.hpp"
#include "sections/scenery_mods.hpp"

namespace cityvc {
namespace {

PropSection& props_of(Section& section) { return static_cast<PropSection&>(section); }

/// The blob names the props of the game's own slots again. If it disagrees, the mod was off at the last save.
void all_prefabs(Codec& io, Props& props, const Rows& all, size_t in_game_slots) {
  std::vector<u32> codes;
  for (size_t i = 0; i < in_game_slots; ++i) codes.push_back(static_cast<u32>(props.prefab.number(all[i])));
  io.prefabs(all, props.prefab);
  for (size_t i = 0; i < in_game_slots; ++i) {
    io.require(props.prefab.text(all[i]) == props.prefab.pool()[codes[i]],
               "it lists other props than the save has, so it is left over from an earlier save");
  }
}

void extended(Codec& io, Section& base) {
  Props& props = props_of(base).props;
  blob_header(io, props_of(base).extended_type, {4, "EManagersLib.ESerializableData+Data, EManagersLib"});
  const Rows extra = extra_slots(io, props);
  const Rows all = Codec::all(props);
  all_prefabs(io, props, all, all.size() - extra.size());
  io.arrays(extra, props.x, props.z, props.angle);
  snapped_heights(io, props);
  for (ColumnBase* column : std::initializer_list<ColumnBase*>{&props.precise_x, &props.precise_z,
                                                               &props.own_scale, &props.colour}) {
    Codec::adopt(*column);
    io.array(all, *column);
  }
}

void snapping(Codec& io, Section& base) {
  blob_header(io, props_of(base).snapping_type, {1, "PropSnapping.Data, PropSnapping"});
  slot_heights(io, props_of(base).props, Props::game_capacity);
}

void scaling(Codec& io, Section& base) {
  blob_header(io, props_of(base).scaling_type, {0, "PropScaling.Data, PropControl"});
  slot_scales(io, props_of(base).props, Props::game_capacity);
}

void precision(Codec& io, Section& base) {
  using Fraction = std::array<u16, 2>;
  Props& props = props_of(base).props;
  blob_header(io, props_of(base).precision_type, {1, "PropPrecision.Data, PropPrecision"});
  Codec::adopt(props.fraction);
  const Rows precise = Codec::all(props).where([&](Row row) { return props.fraction[row] != Fraction{}; });
  const size_t count = slot_count(io, precise.size());
  for (size_t i = 0; i < count; ++i) {
    size_t slot = io.is_reading() ? 0 : props.slot_of(precise[i]);
    io.number<u16>(slot);
    Fraction unused{};
    const Row row = props.slot_row(slot);
    io.value(row ? props.fraction.at(row) : unused);
  }
}

/// An extra slot has only what Extended Managers Library stores.
void clear_game_slot_fields(Props& props, Row row) {
  props.height.at(row) = 0;
  props.ground_height.at(row) = 0;
  props.scale.at(row) = 0;
  props.fraction.at(row) = {};
}

}  // namespace

std::span<const SideTable> PropSection::side_tables() const {
  static constexpr std::array tables{
      SideTable{"EManagers/PropAnarchy", extended}, SideTable{"PropSnapping", snapping},
      SideTable{"PropPrecision", precision}, SideTable{"PropScaling", scaling}};
  return tables;
}

std::unique_ptr<Section> PropSection::settled() const {
  if (!extended_type.stored() && !props.height.stored() && !props.scale.stored()) return nullptr;
  auto copy = std::make_unique<PropSection>(*this);
  for (const Row row : props.rows()) {
    settle_item(copy->props, row);
    if (props.slot_of(row) >= Props::game_capacity) clear_game_slot_fields(copy->props, row);
  }
  return copy;
}

}  // namespace cityvc
