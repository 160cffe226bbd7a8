// Both sides' work on the networks: one road edited twice, and what was built on or routed over a removed
// one.

#include "city/lines.hpp"
#include "city/spatial_index.hpp"
#include "diff/identity.hpp"
#include "merge/plan.hpp"

namespace cityvc {
namespace {

/// The game puts no two junctions closer than this, in metres.
constexpr float shortest_segment = 7;
/// A new road can follow its node this far without needing a new shape.
constexpr float harmless_move = 1;

bool same_shape(const Plan& plan, Road::Piece ours, Road::Piece theirs) {
  const auto end_of = [](const Branch& branch, Road::Piece piece, size_t end) {
    const Network& network = branch.survey().network();
    const NodeId node = piece_ends(network, piece).at(end);
    return std::pair(node_key(network, node), network.direction_at(piece.segment, node).flat());
  };
  return std::ranges::all_of(std::array<size_t, 2>{0, 1}, [&](size_t end) {
    const auto [our_place, our_heading] = end_of(plan.ours, ours, end);
    const auto [their_place, their_heading] = end_of(plan.theirs, theirs, end);
    return our_place == their_place && distance(our_heading, their_heading) < 0.05F;
  });
}

bool styles_clash(const Style& base, const Style& ours, const Style& theirs) {
  for (size_t i = 0; i < base.texts.size(); ++i) {
    if (ours.texts[i] != base.texts[i] && theirs.texts[i] != base.texts[i] &&
        ours.texts[i] != theirs.texts[i])
      return true;
  }
  // Both made it one-way, in opposite directions.
  return ours.texts[0] != base.texts[0] && theirs.texts[0] != base.texts[0] &&
         ours.backwards != theirs.backwards;
}

/// The nodes inside a base segment, with how far along it they are.
std::vector<std::pair<float, NodeId>> inner_nodes(const Network& network, const Road& road) {
  std::vector<std::pair<float, NodeId>> nodes;
  for (const Road::Piece& piece : road.pieces) {
    if (piece.from > 0) nodes.emplace_back(piece.from, piece_ends(network, piece)[0]);
    if (piece.to < 1) nodes.emplace_back(piece.to, piece_ends(network, piece)[1]);
  }
  return nodes;
}

/// Whether a side changed a stretch of the road that the other bulldozed.
bool works_in_gap(const Plan& plan, const Branch& branch, SegmentId id, const Road& road) {
  const Branch& other = plan.other(branch);
  const Network& network = branch.survey().network();
  for (const Road::Piece& piece : road.pieces) {
    const bool changed = road.reshaped || Style(network, piece) !=
                                              style_along(branch.base().network(), id, piece.from, piece.to);
    if (changed && other.removal_along(id, piece.from, piece.to)) return true;
  }
  constexpr float hair = 0.002F;
  return std::ranges::any_of(inner_nodes(network, road), [&](auto inner) {
    const bool is_junction = network.segments_at(inner.second).size() > 1;
    return is_junction && !plan.counterpart(branch, inner.second) &&
           other.removal_along(id, inner.first - hair, inner.first + hair);
  });
}

std::optional<ConflictKind> road_clash(const Plan& plan, SegmentId id, const Road& ours, const Road& theirs) {
  const Network& our_network = plan.ours.survey().network();
  const Network& their_network = plan.theirs.survey().network();
  if (works_in_gap(plan, plan.ours, id, ours) || works_in_gap(plan, plan.theirs, id, theirs))
    return ConflictKind::edited_and_removed;
  if (ours.pieces.empty() || theirs.pieces.empty()) return std::nullopt;
  if ((ours.reshaped && !theirs.is_whole()) || (theirs.reshaped && !ours.is_whole()))
    return ConflictKind::both_edited;
  if (ours.reshaped && theirs.reshaped && !same_shape(plan, ours.pieces[0], theirs.pieces[0]))
    return ConflictKind::both_edited;

  const Style base(plan.ours.base().network(), {id});
  for (const Road::Piece& our_piece : ours.pieces) {
    for (const Road::Piece& their_piece : theirs.pieces) {
      if (our_piece.meets(their_piece) &&
          styles_clash(base, {our_network, our_piece}, {their_network, their_piece}))
        return ConflictKind::both_edited;
    }
  }
  for (const auto& [our_t, our_node] : inner_nodes(our_network, ours)) {
    for (const auto& [their_t, their_node] : inner_nodes(their_network, theirs)) {
      const float apart = distance(our_network.nodes.position[our_node].flat(),
                                   their_network.nodes.position[their_node].flat());
      if (apart < shortest_segment && !plan.counterpart(plan.ours, our_node) &&
          !plan.counterpart(plan.theirs, their_node))
        return ConflictKind::overlap;
    }
  }
  return std::nullopt;
}

void compare_roads(Plan& plan, SegmentId id, const Road& ours, const Road& theirs) {
  if (plan.ours.fates[ours.edit] == Fate::dropped || plan.theirs.fates[theirs.edit] == Fate::dropped) return;
  const bool alike =
      std::ranges::equal(ours.pieces, theirs.pieces, [&](Road::Piece our_piece, Road::Piece their_piece) {
        return same_shape(plan, our_piece, their_piece) &&
               Style(plan.ours.survey().network(), our_piece) ==
                   Style(plan.theirs.survey().network(), their_piece);
      });
  if (!alike) {
    if (const auto kind = road_clash(plan, id, ours, theirs))
      plan.clash(plan.ours, ours.edit, theirs.edit, *kind);
    return;
  }
  for (auto [branch, first] : {std::pair(&plan.ours, ours.edit), std::pair(&plan.theirs, theirs.edit)}) {
    for (EditIndex index = first;
         index < branch->fates.size() && branch->edit(index).before == InstanceId::of(id); ++index) {
      branch->fates[index] = Fate::shared;
    }
  }
}

void check_attachment(Plan& plan, const Branch& branch, EditIndex index, NodeId node) {
  const Branch& other = plan.other(branch);
  const auto in_base = NodeId::of(branch.changes.before_of(InstanceId::of(node)).slot());
  const NodeId same = plan.counterpart(branch, node);
  if (!same) {
    for (const SegmentId segment : branch.base().network().segments_at(in_base)) {
      if (const auto removal = other.removal_along(segment))
        plan.clash(branch, index, *removal, ConflictKind::built_on_removed);
    }
    return;
  }
  const Network& other_network = other.survey().network();
  const Vec3 shift = other_network.nodes.position[same] - branch.survey().network().nodes.position[node];
  if (const auto move = other.arrival_of(InstanceId::of(same)); move && length(shift) > harmless_move) {
    plan.clash(branch, index, *move, ConflictKind::ground_moved);
  }
  const std::vector<EditIndex> rivals = other.additions_at(same);
  const size_t together = std::min(branch.survey().network().segments_at(node).size() + rivals.size(),
                                   other_network.segments_at(same).size() + branch.additions_at(node).size());
  if (together <= NodeSegments().size()) return;
  for (const EditIndex rival : rivals) plan.clash(branch, index, rival, ConflictKind::crowded_junction);
}

void check_route(Plan& plan, const Branch& branch, EditIndex index) {
  for (const SegmentId segment : roads_under(branch.survey(), LineId::of(branch.edit(index).after.slot()))) {
    const Road::Piece piece = branch.changes.stretch_of(segment);
    const auto removal =
        plan.other(branch).removal_along(branch.changes.origin(segment), piece.from, piece.to);
    if (removal) plan.clash(branch, index, *removal, ConflictKind::line_on_removed_road);
  }
}

template <class Counts>
bool has_road_beside(const Network& network, const Footprint& lot, Counts counts) {
  const Box near = lot.bounds().grown(32);
  for (const SegmentId id : network.segments.ids()) {
    if (network.info(id).has_zoning() && network.curve(id).bounds().meets(near) && counts(id) &&
        network.footprint(id).overlaps(lot))
      return true;
  }
  return false;
}

/// A new building whose only roads the other side removed.
void check_frontages(Plan& plan, const Branch& branch) {
  const Branch& other = plan.other(branch);
  const Network& base = branch.base().network();
  SpatialIndex<SegmentId> removed;
  for (const auto& [id, road] : other.changes.roads) {
    if (road.pieces.empty() && base.info(id).has_zoning())
      removed.insert(base.curve(id).bounds().grown(base.info(id).half_width), id);
  }
  for (const EditIndex index : branch.about(Subject::building)) {
    const Edit& edit = branch.edit(index);
    const auto building = BuildingId::of(edit.after.slot());
    if (!edit.arrives() || edit.accompanies ||
        branch.survey().roles().info(building).ai == "DecorationBuildingAI")
      continue;
    Footprint lot = lot_of(branch.survey().roles().buildings, building);
    constexpr float kerb_reach = 5;
    lot.slabs[0].half_length += kerb_reach;
    lot.slabs[0].half_width += kerb_reach;
    removed.query(lot.bounds(), [&](SegmentId id) {
      if (branch.changes.road(id).pieces.empty() || !base.footprint(id).overlaps(lot)) return;
      const bool served = has_road_beside(branch.survey().network(), lot,
                                          [&](SegmentId own) { return !branch.changes.origin(own); }) ||
                          has_road_beside(other.survey().network(), lot, [&](SegmentId its) {
                            return !branch.removal_along(other.changes.origin(its));
                          });
      if (!served) plan.clash(branch, index, other.changes.roads.at(id).edit, ConflictKind::built_on_removed);
    });
  }
}

}  // namespace

std::vector<SegmentId> roads_under(const Survey& survey, LineId line) {
  const Network& network = survey.network();
  const auto* paths = survey.city.find<PathSection>();
  std::vector<SegmentId> roads;
  for (const Stop stop : stops_of(network, survey.city.get<TransitSection>().lines.first_stop[line])) {
    roads.push_back(survey.lane_owners()[network.nodes.lane[stop.node]].segment);
    if (paths != nullptr)
      std::ranges::copy(route_of(paths->units, network.segments.path[stop.link]), std::back_inserter(roads));
  }
  return roads;
}

void find_road_clashes(Plan& plan) {
  if (!plan.compared(Kind::segment)) return;
  for (const auto& [id, theirs] : plan.theirs.changes.roads) {
    if (const auto ours = plan.ours.changes.roads.find(id); ours != plan.ours.changes.roads.end())
      compare_roads(plan, id, ours->second, theirs);
  }
  for (const Branch* branch : {&plan.ours, &plan.theirs}) {
    for (EditIndex index = 0; index < branch->fates.size(); ++index) {
      const Edit& edit = branch->edit(index);
      if (edit.subject == Subject::network && edit.action == Action::added) {
        for (const NodeId node : branch->survey().network().ends(SegmentId::of(edit.after.slot())))
          check_attachment(plan, *branch, index, node);
      } else if (edit.subject == Subject::line && edit.arrives() && branch->fates[index] == Fate::stands) {
        check_route(plan, *branch, index);
      }
    }
    check_frontages(plan, *branch);
  }
}

}  // namespace cityvc
