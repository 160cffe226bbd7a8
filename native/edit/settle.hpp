#pragma once

// State that the game derives from what stands where, but stores and trusts on load: the masks of zone cells,
// and which trees are covered.

#include "edit/editor.hpp"

namespace cityvc {

/// Some of a city's live objects.
struct Work {
  std::vector<SegmentId> segments;
  std::vector<BuildingId> buildings;
  std::vector<ZoneBlockId> blocks;
  std::vector<TreeId> trees;

  static Work of(const City& city, const std::vector<InstanceId>& objects);
  static Work everything(const City& city);
};

/// Applies what the roads, buildings and blocks of `causes` do to the cells and trees of `affected`. It only
/// ever takes ground away. Returns the blocks and trees that changed.
std::vector<InstanceId> settle(Editor& editor, const Work& causes, const Work& affected);

/// Marks the zone cells under these lots as unoccupied.
void vacate(Editor& editor, const std::vector<Footprint>& lots);

}  // namespace cityvc
