#pragma once

#include "sections/common.hpp"

namespace cityvc {

using RadioChannelId = Id<Kind::radio_channel, u16>;
using RadioContentId = Id<Kind::radio_content, u16>;

struct RadioChannels : SlotTable<RadioChannelId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", simulation};
  TextColumn prefab{this, "prefab", simulation};
  /// What is playing, and what comes next.
  Column<std::array<RadioContentId, 2>> contents{this, "contents", simulation.may_dangle()};
  Column<u8> chain_index{this, "chain_index", simulation};
  Column<u8> repeat_count{this, "repeat_count", simulation};
  Column<u16> play_position{this, "play_position", simulation.since(281)};
};

struct RadioContents : SlotTable<RadioContentId> {
  using SlotTable::SlotTable;
  Column<u32> flags{this, "flags", simulation};
  TextColumn prefab{this, "prefab", simulation};
  Column<u16> cooldown{this, "cooldown", simulation};
};

struct AudioSection : Section {
  static constexpr std::string_view tag = "AudioManager";

  RadioChannels channels{this, "channels"};
  RadioContents contents{this, "contents"};
  PrefabObjects prefab_milestones{this, "prefab_milestones"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
