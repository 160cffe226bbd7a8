#pragma once

#include "sections/common.hpp"

namespace cityvc {

struct Disasters : SlotTable<DisasterId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", simulation};
  TextColumn prefab{this, "prefab", simulation};
  Column<Vec3> target{this, "target", simulation};
  Column<u64> random_seed{this, "random_seed", simulation};
  Column<u32> start_frame{this, "start_frame", simulation.since(258)};
  Column<u32> activation_frame{this, "activation_frame", simulation.since(263)};
  Column<u16> wave{this, "wave", simulation.since(259)};
  Column<float> angle{this, "angle", simulation.since(260)};
  Column<u8> intensity{this, "intensity", simulation.since(264)};
  Column<u32> casualties{this, "casualties", simulation.since(289)};
  Column<u16> collapsed{this, "collapsed", simulation.since(289)};
  Column<u32> destroyed_roads{this, "destroyed_roads", simulation.since(300)};
  Column<RawBytes<16>> other_damage{this, "other_damage", simulation.since(301)};
  Column<u8> chirp_cooldown{this, "chirp_cooldown", simulation.since(296)};
  Column<u8> broadcast_cooldown{this, "broadcast_cooldown", simulation.since(297)};
};

/// When each kind of disaster last struck.
struct DisasterFrames : List {
  using List::List;
  TextColumn prefab{this, "prefab", simulation};
  Column<u32> frame{this, "frame", simulation};
};

struct DisasterSection : Section {
  static constexpr std::string_view tag = "DisasterManager";

  Disasters disasters{this, "disasters"};
  PrefabObjects prefab_milestones{this, "prefab_milestones"};
  DisasterFrames last_strikes{this, "last_strikes"};
  PrefabObjects prefab_guides{this, "prefab_guides"};
  Value<u16> cooldown{this, "cooldown", simulation.since(282)};

  void layout(Codec& io) override;
};

}  // namespace cityvc
