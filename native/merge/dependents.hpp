#pragma once

#include "city/spatial_index.hpp"
#include "merge/plan.hpp"

namespace cityvc {

/// Which of one side's edits cannot stand if another of them is dropped.
class Dependents {
 public:
  Dependents(const Plan& plan, const Branch& branch);

  /// Those directly: its linked edits, what was built on its junctions, its land or the room that it freed,
  /// and the lines that run over it. Shared edits are never among them.
  std::vector<EditIndex> of(EditIndex index) const;
  /// These edits and all that depends on them, however indirectly, in ascending order.
  std::vector<EditIndex> closure(std::vector<EditIndex> edits) const;

 private:
  void add_on_node(NodeId node, std::vector<EditIndex>& found) const;
  void add_on_road(const Edit& edit, std::vector<EditIndex>& found) const;

  const Branch* branch_;
  std::multimap<EditIndex, EditIndex> links_;
  std::multimap<SegmentId, EditIndex> lines_over_;
  std::vector<Footprint> ground_;
  SpatialIndex<EditIndex> by_place_;
};

}  // namespace cityvc
