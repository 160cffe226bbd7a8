// Both sides' claims on the same ground: things that overlap, land that moved, and cells painted twice.

#include "city/ground.hpp"
#include "city/paint.hpp"
#include "city/spatial_index.hpp"
#include "diff/identity.hpp"
#include "merge/plan.hpp"
#include "sections/resources.hpp"

namespace cityvc {
namespace {

struct Claim {
  EditIndex edit;
  Footprint footprint;
};

std::vector<Claim> claims_of(const Plan& plan, const Branch& branch) {
  std::vector<Claim> claims;
  for (EditIndex index = 0; index < branch.fates.size(); ++index) {
    if (branch.fates[index] != Fate::stands) continue;
    if (Footprint footprint = new_ground(plan, branch, index); !footprint.slabs.empty())
      claims.push_back({index, std::move(footprint)});
  }
  return claims;
}

/// Whether a segment meets the base road that `segment` of the other side is part of.
bool branches_off(const Plan& plan, const Branch& branch, SegmentId added, SegmentId segment) {
  const SegmentId road = plan.other(branch).changes.origin(segment);
  const Network& network = branch.survey().network();
  return road && std::ranges::any_of(network.ends(added), [&](NodeId node) {
           return std::ranges::any_of(network.segments_at(node),
                                      [&](SegmentId id) { return branch.changes.origin(id) == road; });
         });
}

/// Roads that meet at a junction overlap there by nature, and clash only if they leave it side by side or
/// cross further on.
bool roads_overlap(const Plan& plan, const Claim& ours, const Claim& theirs) {
  const auto our_id = SegmentId::of(plan.ours.edit(ours.edit).after.slot());
  const auto their_id = SegmentId::of(plan.theirs.edit(theirs.edit).after.slot());
  if (branches_off(plan, plan.ours, our_id, their_id) || branches_off(plan, plan.theirs, their_id, our_id))
    return false;
  const Network& our_network = plan.ours.survey().network();
  const Network& their_network = plan.theirs.survey().network();
  std::array beyond{ours.footprint, theirs.footprint};
  for (const NodeId node : our_network.ends(our_id)) {
    const NodeId same = plan.counterpart(plan.ours, node);
    if (!same || std::ranges::count(their_network.ends(their_id), same) == 0) continue;
    constexpr float cosine_of_narrowest_fork = 0.92F;  // 23 degrees
    if (dot(our_network.direction_at(our_id, node).flat(),
            their_network.direction_at(their_id, same).flat()) > cosine_of_narrowest_fork)
      return true;
    const float fork_reach =
        3 * (our_network.info(our_id).half_width + their_network.info(their_id).half_width);
    for (const auto& [footprint, fork] : {std::pair(beyond.data(), our_network.nodes.position[node]),
                                          std::pair(&beyond[1], their_network.nodes.position[same])}) {
      const Vec2 centre = fork.flat();
      std::erase_if(footprint->slabs,
                    [&](const Slab& slab) { return distance(slab.centre, centre) < fork_reach; });
    }
  }
  return beyond[0].overlaps(beyond[1]);
}

void find_overlaps(Plan& plan, const std::vector<Claim>& ours, const std::vector<Claim>& theirs) {
  SpatialIndex<const Claim*> index;
  for (const Claim& claim : ours) index.insert(claim.footprint.bounds(), &claim);
  for (const Claim& claim : theirs) {
    const Edit& their_edit = plan.theirs.edit(claim.edit);
    index.query(claim.footprint.bounds(), [&](const Claim* rival) {
      const Edit& our_edit = plan.ours.edit(rival->edit);
      if (!rival->footprint.overlaps(claim.footprint) ||
          (our_edit.before && our_edit.before == their_edit.before))
        return;
      const bool both_roads = our_edit.subject == Subject::network && their_edit.subject == Subject::network;
      if (!both_roads || roads_overlap(plan, *rival, claim))
        plan.clash(plan.ours, rival->edit, claim.edit, ConflictKind::overlap);
    });
  }
}

/// Which edit covers each cell that a side painted.
class CellEdits {
 public:
  template <class Wanted>
  CellEdits(const Branch& branch, Subject subject, Wanted wanted) {
    for (const EditIndex index : branch.about(subject)) {
      if (branch.edit(index).patch == nullptr || !wanted(branch.edit(index))) continue;
      for (const u32 cell : branch.edit(index).patch->cells) cells_.emplace_back(cell, index);
    }
    std::ranges::sort(cells_);
  }
  const std::vector<std::pair<u32, EditIndex>>& cells() const { return cells_; }
  std::optional<EditIndex> at(size_t cell) const {
    const auto found = std::ranges::lower_bound(cells_, std::pair(static_cast<u32>(cell), EditIndex{0}));
    return found != cells_.end() && found->first == cell ? std::optional(found->second) : std::nullopt;
  }

 private:
  std::vector<std::pair<u32, EditIndex>> cells_;
};

/// Cell by cell, each side's patches either agree, which makes them shared, or clash.
template <class Wanted, class Same, class Differ>
void compare_patches(Plan& plan, Subject subject, Wanted wanted, Same same, Differ differ) {
  const CellEdits ours(plan.ours, subject, wanted);
  const CellEdits theirs(plan.theirs, subject, wanted);
  std::map<std::pair<EditIndex, EditIndex>, std::pair<size_t, bool>> meetings;
  for (const auto& [cell, their_edit] : theirs.cells()) {
    const auto our_edit = ours.at(cell);
    if (!our_edit) continue;
    auto& [agreeing, clashes] = meetings[{*our_edit, their_edit}];
    agreeing += same(cell) ? 1 : 0;
    clashes = clashes || differ(cell);
  }
  for (const auto& [edits, meeting] : meetings) {
    if (meeting.second) plan.clash(plan.ours, edits.first, edits.second, ConflictKind::both_edited);
    if (meeting.first == plan.ours.edit(edits.first).patch->cells.size() &&
        meeting.first == plan.theirs.edit(edits.second).patch->cells.size()) {
      plan.share(edits.first, edits.second);
    }
  }
}

void compare_columns(Plan& plan, Subject subject, std::string_view what, const ColumnBase& ours,
                     const ColumnBase& theirs) {
  const auto same = [&](u32 cell) { return ours.number(Row{cell + 1}) == theirs.number(Row{cell + 1}); };
  compare_patches(
      plan, subject, [&](const Edit& edit) { return what.empty() || edit.what == what; }, same,
      [&](u32 cell) { return !same(cell); });
}

void find_moved_ground(Plan& plan, const Branch& builder, const std::vector<Claim>& claims) {
  const Branch& digger = plan.other(builder);
  const CellEdits dug(digger, Subject::terrain, [](const Edit& /*edit*/) { return true; });
  if (dug.cells().empty()) return;
  const TerrainPoints& built_on = builder.survey().city.get<TerrainSection>().points;
  const TerrainPoints& moved = digger.survey().city.get<TerrainSection>().points;
  // The game beds a road or a lot into a step of about this many metres.
  constexpr float bearable = 2;
  for (const Claim& claim : claims) {
    const Edit& edit = builder.edit(claim.edit);
    if (!edit.arrives()) continue;
    const NetLevel level = edit.subject == Subject::network
                               ? builder.survey().network().info(SegmentId::of(edit.after.slot())).level
                               : NetLevel::ground;
    for (const Slab& slab : claim.footprint.slabs) {
      for_each_cell_in(terrain_grid, slab.bounds().grown(TerrainPoints::spacing / 2), [&](size_t cell) {
        const auto patch = dug.at(cell);
        const float height = static_cast<float>(moved.height[cell]) / TerrainPoints::steps_per_metre;
        const float rise =
            height - static_cast<float>(built_on.height[cell]) / TerrainPoints::steps_per_metre;
        const bool disturbs = level == NetLevel::ground   ? std::abs(rise) > bearable
                              : level == NetLevel::bridge ? rise > bearable && height > slab.bottom
                                                          : rise < -bearable && height < slab.top;
        if (patch && disturbs) plan.clash(builder, claim.edit, *patch, ConflictKind::ground_moved);
      });
    }
  }
}

template <class AreaId>
void compare_paint(Plan& plan) {
  const Paint<AreaId> base(plan.ours.base().city.get<DistrictSection>());
  const Paint<AreaId> ours(plan.ours.survey().city.get<DistrictSection>());
  const Paint<AreaId> theirs(plan.theirs.survey().city.get<DistrictSection>());
  const auto same_owner = [&](u32 cell) {
    const AreaId their_area = theirs.at(cell).areas[0];
    return their_area
               ? ours.at(cell).areas[0] && plan.counterpart(plan.theirs, their_area) == ours.at(cell).areas[0]
               : !ours.at(cell).areas[0];
  };
  const auto gained = [&](const Branch& branch, const Paint<AreaId>& paint, u32 cell) {
    const AreaId area = paint.at(cell).areas[0];
    return area && branch.changes.after_of(InstanceId::of(base.at(cell).areas[0])) != InstanceId::of(area);
  };
  // Soft edges of neighbouring areas run into each other; only two new owners of one cell are a clash.
  compare_patches(
      plan, Subject::district,
      [](const Edit& edit) { return (edit.after ? edit.after : edit.before).kind() == AreaId::kind; },
      [&](u32 cell) { return same_owner(cell) && ours.at(cell).strengths == theirs.at(cell).strengths; },
      [&](u32 cell) {
        return !same_owner(cell) && gained(plan.ours, ours, cell) && gained(plan.theirs, theirs, cell);
      });
}

void compare_zoning(Plan& plan) {
  SpatialIndex<EditIndex> ours;
  for (const EditIndex index : plan.ours.about(Subject::zoning))
    ours.insert(plan.ours.edit(index).area, index);
  for (const EditIndex theirs : plan.theirs.about(Subject::zoning)) {
    const std::vector<ZonedCell>& their_cells = plan.theirs.edit(theirs).patch->zoned;
    ours.query(plan.theirs.edit(theirs).area, [&](EditIndex rival) {
      const std::vector<ZonedCell>& our_cells = plan.ours.edit(rival).patch->zoned;
      const bool same_zone = our_cells[0].now == their_cells[0].now;
      if (same_zone &&
          std::ranges::equal(our_cells, their_cells, {}, &ZonedCell::position, &ZonedCell::position))
        plan.share(rival, theirs);
      const auto is_contested = [&](const ZonedCell& cell) {
        return std::ranges::any_of(our_cells, [&](const ZonedCell& other) {
          return distance(cell.position, other.position) <
                 (cell.existed && other.existed ? ZoneCell::size * 0.75F : 0.01F);
        });
      };
      if (!same_zone && std::ranges::any_of(their_cells, is_contested))
        plan.clash(plan.ours, rival, theirs, ConflictKind::both_edited);
    });
  }
}

}  // namespace

Footprint new_ground(const Plan& plan, const Branch& branch, EditIndex index) {
  const Edit& edit = branch.edit(index);
  if (edit.after.kind() == Kind::building) {
    // A zoned building that one player marked as theirs comes back if it is gone from the other's city.
    const bool comes_back = edit.before && !plan.other(branch).changes.after_of(edit.before);
    return edit.arrives() || comes_back
               ? lot_of(branch.survey().roles().buildings, BuildingId::of(edit.after.slot()))
               : Footprint();
  }
  if (edit.subject != Subject::network || !edit.after) return {};
  const auto id = SegmentId::of(edit.after.slot());
  const bool widened = edit.action == Action::upgraded &&
                       branch.survey().network().info(id).half_width >
                           branch.base().network().info(SegmentId::of(edit.before.slot())).half_width;
  return edit.arrives() || widened ? branch.survey().network().footprint(id) : Footprint();
}

Footprint freed_ground(const Branch& branch, EditIndex index) {
  const Edit& edit = branch.edit(index);
  if (edit.action != Action::removed && edit.action != Action::moved && edit.action != Action::upgraded)
    return {};
  if (edit.subject == Subject::building)
    return lot_of(branch.base().roles().buildings, BuildingId::of(edit.before.slot()));
  return edit.subject == Subject::network
             ? branch.base().network().footprint(SegmentId::of(edit.before.slot()))
             : Footprint();
}

void find_ground_clashes(Plan& plan) {
  const auto both_have = [&](Subject subject) {
    return !plan.ours.about(subject).empty() && !plan.theirs.about(subject).empty();
  };
  const City& our_city = plan.ours.survey().city;
  const City& their_city = plan.theirs.survey().city;
  if (both_have(Subject::terrain)) {
    compare_columns(plan, Subject::terrain, {}, our_city.get<TerrainSection>().points.height,
                    their_city.get<TerrainSection>().points.height);
  }
  if (both_have(Subject::resource)) {
    const ResourceCells& cells = our_city.get<ResourceSection>().cells;
    for (size_t i = 0; i < cells.column_count(); ++i) {
      compare_columns(plan, Subject::resource, cells.column(i).name(), cells.column(i),
                      their_city.get<ResourceSection>().cells.column(i));
    }
  }
  if (both_have(Subject::district)) {
    compare_paint<DistrictId>(plan);
    compare_paint<ParkId>(plan);
  }
  compare_zoning(plan);
  const std::vector<Claim> ours = claims_of(plan, plan.ours);
  const std::vector<Claim> theirs = claims_of(plan, plan.theirs);
  find_overlaps(plan, ours, theirs);
  find_moved_ground(plan, plan.ours, ours);
  find_moved_ground(plan, plan.theirs, theirs);
}

}  // namespace cityvc
