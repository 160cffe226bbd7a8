// The blobs of Extended Managers Library, Prop Control, Prop Snapping and Prop Precision.

#include "sections/props.hpp"
#include "sections/scenery_mods.hpp"

namespace cityvc {
namespace {

PropSection& props_of(Section& section) { return static_cast<PropSection&>(section); }

/// Extended Managers Library draws a prop at its stored scale and colour, and has no value that means unset.
void give_natural_look(Props& props, Row row) {
  if (props.own_scale[row] != 0) return;
  props.own_scale.at(row) = 1;
  if (props.colour[row] == Vec4{}) props.colour.at(row) = {1, 1, 1, 1};
}

void extended(Codec& io, Section& base) {
  // The library erases Prop Snapping's blob on load, so with both, it was off at the last save.
  if (props_of(base).snapping_type.stored()) {
    superseded(io, props_of(base).superseded_extended);
    return;
  }
  Props& props = props_of(base).props;
  blob_header(io, props_of(base).extended_type, {4, "EManagersLib.ESerializableData+Data, EManagersLib"});
  const Rows extra = extra_slots(io, props);
  const Rows all = Codec::all(props);
  prefabs_of_all(io, props, extra.size());
  io.arrays(extra, props.x, props.z, props.angle);
  snapped_heights(io, props);
  for (ColumnBase* column : std::initializer_list<ColumnBase*>{&props.precise_x, &props.precise_z,
                                                               &props.own_scale, &props.colour}) {
    Codec::adopt(*column);
    io.array(all, *column);
  }
  if (!io.is_blank()) return;
  for (const Row row : all) give_natural_look(props, row);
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
      SideTable{"PropSnapping", snapping}, SideTable{"EManagers/PropAnarchy", extended},
      SideTable{"PropPrecision", precision}, SideTable{"PropScaling", scaling}};
  return tables;
}

std::unique_ptr<Section> PropSection::settled() const {
  if (!extended_type.stored() && !props.height.stored() && !props.scale.stored()) return nullptr;
  auto copy = std::make_unique<PropSection>(*this);
  for (const Row row : props.rows()) {
    settle_item(copy->props, row);
    if (extended_type.stored()) give_natural_look(copy->props, row);
    if (props.slot_of(row) >= Props::game_capacity) clear_game_slot_fields(copy->props, row);
  }
  return copy;
}

}  // namespace cityvc
