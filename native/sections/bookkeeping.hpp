#pragma once

// The small managers that hold little but references to queued objects.

#include "sections/section.hpp"

namespace cityvc {

struct InfoSection : Section {
  static constexpr std::string_view tag = "InfoManager";

  /// A bit for each info view that the player has opened.
  Value<u64> visited{this, "visited", simulation};

  void layout(Codec& io) override;
};

struct StatisticsSection : Section {
  static constexpr std::string_view tag = "StatisticsManager";

  Value<u32> start_frame{this, "start_frame", simulation};
  TextValue object{this, "object", simulation};

  void layout(Codec& io) override;
};

/// One row for each list of milestones.
struct MilestoneLists : List {
  using List::List;
  Column<u16> count{this, "count", simulation};
  TextColumn object{this, "object", simulation};
};

struct UnlockSection : Section {
  static constexpr std::string_view tag = "UnlockManager";

  MilestoneLists lists{this, "lists"};
  TextValue guides{this, "guides", simulation};

  void layout(Codec& io) override;
};

struct MessageObjects : List {
  using List::List;
  TextColumn object{this, "object", simulation};
};

struct MessageFrames : List {
  using List::List;
  TextColumn key{this, "key", simulation};
  Column<u32> frame{this, "frame", simulation};
};

struct MessageTimers : List {
  using List::List;
  Column<u8> timer{this, "timer", simulation};
};

struct MessageSection : Section {
  static constexpr std::string_view tag = "MessageManager";

  MessageObjects queued{this, "queued"};
  MessageObjects recent{this, "recent"};
  /// For each of those two: 1 if it was stored as null rather than as empty.
  Value<std::array<u8, 2>> is_null{this, "is_null", simulation};
  Value<i16> recent_index{this, "recent_index", simulation};
  MessageFrames last_sent{this, "last_sent"};
  Value<u32> random_message_frame{this, "random_message_frame", simulation};
  MessageTimers timers{this, "timers"};

  void layout(Codec& io) override;
};

struct GuideSection : Section {
  static constexpr std::string_view tag = "GuideManager";

  TextValue guides{this, "guides", simulation};

  void layout(Codec& io) override;
};

}  // namespace cityvc
