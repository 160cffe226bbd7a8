#pragma once

#include "sections/flags.hpp"
#include "sections/section.hpp"

namespace cityvc {

/// Positions are as for trees; a full turn is 65536.
struct Props : SlotTable<PropId> {
  using SlotTable::SlotTable;
  Column<u16> flags{this, "flags", derived};
  TextColumn prefab{this, "prefab", edit};
  Column<i16> x{this, "x", edit};
  Column<i16> z{this, "z", edit};
  Column<u16> angle{this, "angle", edit};
  TextColumn team_logo{this, "team_logo", edit.since(121026)};
  TextColumn event_logo{this, "event_logo", edit.since(121026)};
};

struct PropSection : Section {
  static constexpr std::string_view tag = "PropManager";

  Props props{this, "props"};

  void layout(Codec& io) override;
};

}  // namespace cityvc
