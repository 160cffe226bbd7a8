#include "sections/disasters.hpp"

#include "sections/parts.hpp"

namespace cityvc {

void DisasterSection::layout(Codec& io) {
  constexpr u32 cleared_on_load = 0x8000;
  const Rows none(Row{1}, 0);
  const Rows rows = io.slots(disasters, 1, stored_capacity(io, disasters), 0, cleared_on_load);
  const Rows milestone_rows = io.count<u16>(prefab_milestones, 1);
  const Rows strike_rows = io.format() >= 291 ? io.count<u16>(last_strikes, 4) : none;
  const Rows guide_rows = io.format() >= 293 ? io.count<u16>(prefab_guides, 1) : none;
  io.prefabs({{&disasters.prefab, &rows},
              {&prefab_milestones.prefab, &milestone_rows},
              {&last_strikes.prefab, &strike_rows},
              {&prefab_guides.prefab, &guide_rows}});
  io.records(rows, disasters.target, disasters.random_seed, disasters.start_frame, disasters.activation_frame,
             disasters.wave, disasters.angle, disasters.intensity, disasters.casualties, disasters.collapsed,
             disasters.destroyed_roads, disasters.other_damage, disasters.chirp_cooldown,
             disasters.broadcast_cooldown);
  prefab_milestones.objects(io);
  io.records(strike_rows, last_strikes.frame);
  prefab_guides.objects(io);
  io.field(Codec::own, cooldown);
}

}  // namespace cityvc
