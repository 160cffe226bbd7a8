#include "sections/audio.hpp"

#include "sections/parts.hpp"

namespace cityvc {

void AudioSection::layout(Codec& io) {
  const size_t channel_end = stored_capacity(io, channels);
  const size_t content_end = stored_capacity(io, contents);
  const Rows channel_rows = io.slots(channels, 1, channel_end);
  io.prefabs(channel_rows, channels.prefab);
  io.records(channel_rows, channels.contents, channels.chain_index, channels.repeat_count,
             channels.play_position);

  const Rows content_rows = io.slots(contents, 1, content_end);
  const Rows milestone_rows = io.count<u16>(prefab_milestones, 1);
  io.prefabs({{&contents.prefab, &content_rows}, {&prefab_milestones.prefab, &milestone_rows}});
  prefab_milestones.objects(io);
  io.records(content_rows, contents.cooldown);
}

}  // namespace cityvc
