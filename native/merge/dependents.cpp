#include "merge/dependents.hpp"

#include "city/ground.hpp"
#include "diff/identity.hpp"

namespace cityvc {

Dependents::Dependents(const Plan& plan, const Branch& branch)
    : branch_(&branch), ground_(branch.fates.size()) {
  for (const auto& [first, second] : branch.changes.links) {
    links_.emplace(first, second);
    links_.emplace(second, first);
  }
  for (EditIndex index = 0; index < branch.fates.size(); ++index) {
    ground_[index] = new_ground(plan, branch, index);
    by_place_.insert(ground_[index].bounds(), index);
    const Edit& edit = branch.edit(index);
    if (edit.subject != Subject::line || !edit.arrives()) continue;
    for (const SegmentId segment : roads_under(branch.survey(), LineId::of(edit.after.slot())))
      lines_over_.emplace(segment, index);
  }
}

void Dependents::add_on_node(NodeId node, std::vector<EditIndex>& found) const {
  std::ranges::copy(branch_->additions_at(node), std::back_inserter(found));
}

void Dependents::add_on_road(const Edit& edit, std::vector<EditIndex>& found) const {
  const Network& network = branch_->survey().network();
  if (edit.action == Action::added) {
    for (auto [line, end] = lines_over_.equal_range(SegmentId::of(edit.after.slot())); line != end; ++line)
      found.push_back(line->second);
    return;
  }
  const auto id = SegmentId::of(edit.before.slot());
  for (const Road::Piece& piece : branch_->changes.road(id).pieces) {
    if (piece.from > 0) add_on_node(piece_ends(network, piece)[0], found);
    if (piece.to < 1) add_on_node(piece_ends(network, piece)[1], found);
  }
  if (edit.action != Action::removed) return;
  // A road that comes back needs its place at each end, which a full junction may have given away.
  for (const NodeId end : branch_->base().network().ends(id)) {
    const NodeId same = branch_->changes.matching(Kind::node).after_of(end);
    if (branch_->additions_at(same).size() + branch_->base().network().segments_at(end).size() >
        NodeSegments().size())
      add_on_node(same, found);
  }
}

std::vector<EditIndex> Dependents::of(EditIndex index) const {
  const Edit& edit = branch_->edit(index);
  std::vector<EditIndex> found;
  for (auto [link, end] = links_.equal_range(index); link != end; ++link) found.push_back(link->second);
  if (edit.subject == Subject::network) add_on_road(edit, found);
  if (edit.subject == Subject::junction && edit.action == Action::moved)
    add_on_node(NodeId::of(edit.after.slot()), found);

  if (edit.subject == Subject::terrain) {
    by_place_.query(edit.area, [&](EditIndex other) {
      const bool stands_on_it = std::ranges::any_of(ground_[other].slabs, [&](const Slab& slab) {
        return std::ranges::binary_search(edit.patch->cells, terrain_grid.cell_at(slab.centre));
      });
      if (stands_on_it && branch_->edit(other).arrives()) found.push_back(other);
    });
  }
  Footprint freed = freed_ground(*branch_, index);
  // What only meets a road at its end was not in its way.
  if (edit.subject == Subject::network && freed.slabs.size() > 2)
    freed.slabs = {freed.slabs.begin() + 1, freed.slabs.end() - 1};
  by_place_.query(freed.bounds(), [&](EditIndex other) {
    const Edit& built = branch_->edit(other);
    const bool is_neighbour = built.subject == Subject::network && edit.subject == Subject::network &&
                              (built.before || edit.action == Action::upgraded);
    if (!is_neighbour && freed.overlaps(ground_[other])) found.push_back(other);
  });
  std::erase_if(found,
                [&](EditIndex other) { return other == index || branch_->fates[other] == Fate::shared; });
  return found;
}

std::vector<EditIndex> Dependents::closure(std::vector<EditIndex> edits) const {
  std::set<EditIndex> all(edits.begin(), edits.end());
  while (!edits.empty()) {
    const EditIndex next = edits.back();
    edits.pop_back();
    for (const EditIndex other : of(next)) {
      if (all.insert(other).second) edits.push_back(other);
    }
  }
  return {all.begin(), all.end()};
}

}  // namespace cityvc
