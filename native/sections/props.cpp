#include "sections/props.hpp"

#include "sections/codec.hpp"

namespace cityvc {

void PropSection::layout(Codec& io) {
  const Rows rows = io.slots(props, 1, Props::game_capacity);
  io.prefabs(rows, props.prefab);
  io.arrays(rows, props.x, props.z, props.angle);
  const auto with_logo = [&](u16 kind) {
    return rows.where([&](Row row) { return (props.flags[row] & PropFlag::logo_kind) == kind; });
  };
  io.prefabs(with_logo(PropFlag::team_logo), props.team_logo);
  io.prefabs(with_logo(PropFlag::event_logo), props.event_logo);
}

}  // namespace cityvc
