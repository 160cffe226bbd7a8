// Roads, rails, pipes and power lines: each base segment is brought to what both sides made of it.

#include "diff/identity.hpp"
#include "edit/networks.hpp"
#include "edit/zoning.hpp"
#include "merge/draft.hpp"

namespace cityvc {
namespace {

void bring_lanes(Draft& draft, Side side, SegmentId from, SegmentId segment) {
  NetSection& net = draft.editor.net();
  LaneId previous;
  for (const LaneId source : draft.survey(side).network().lanes_of(from)) {
    const LaneId lane = draft.bring(side, source);
    (previous ? net.lanes.next.at(previous) : net.segments.first_lane.at(segment)) = lane;
    previous = lane;
  }
}

void bring_blocks(Draft& draft, Side side, SegmentId from, SegmentId segment) {
  const Segments& sources = draft.survey(side).network().segments;
  Segments& segments = draft.editor.net().segments;
  for (size_t i = 0; i < sources.blocks[from].size(); ++i) {
    const ZoneBlockId source = sources.blocks[from].at(i);
    if (!source || !draft.survey(side).city.get<ZoneSection>().blocks.contains(source)) continue;
    const ZoneBlockId block = draft.bring(side, source);
    auto& blocks = static_cast<ZoneBlocks&>(draft.editor.table(Kind::zone_block));
    if (blocks.build_index[block] - sources.build_index[from] <= 1)
      blocks.build_index.at(block) += segments.build_index[segment] - sources.build_index[from];
    if (blocks.segment.stored()) blocks.segment.at(block) = segment;
    segments.blocks.at(segment).at(i) = block;
  }
}

/// Makes what the result has of one base segment follow a source.
class RoadWork {
 public:
  RoadWork(Draft& draft, SegmentId id)
      : draft_(draft),
        editor_(draft.editor),
        id_(id),
        road_(draft.rebuilt_roads.emplace(id, draft.plan.ours.changes.road(id)).first->second) {}

  /// Takes all of the source's state, for a road that has no standing edits of ours.
  void replace(Side side, const Road& wanted, bool reshaped) {
    if (road_.is_whole() && wanted.is_whole() && road_.pieces[0].reversed == wanted.pieces[0].reversed) {
      restyle(road_.pieces[0], side, wanted.pieces[0],
              Style(draft_.survey(Side::ours).network(), road_.pieces[0]), reshaped, true);
      return;
    }
    for (const Road::Piece& piece : std::exchange(road_.pieces, wanted.pieces))
      remove_segment(editor_, piece.segment);
    for (Road::Piece& piece : road_.pieces) {
      piece.segment = bring_segment(draft_, side, piece.segment);
      inherit_name(piece);
    }
  }

  /// Adds their junctions, removals and changes to ours.
  void combine(const Road& theirs) {
    const Network& their_network = draft_.survey(Side::theirs).network();
    for (const Road::Piece& piece : theirs.pieces) {
      cut(piece.from, piece_ends(their_network, piece)[0]);
      cut(piece.to, piece_ends(their_network, piece)[1]);
    }
    std::erase_if(road_.pieces, [&](const Road::Piece& piece) {
      const float middle = (piece.from + piece.to) / 2;
      const auto over = std::ranges::find_if(theirs.pieces, [&](const Road::Piece& their) {
        return their.from <= middle && middle <= their.to;
      });
      if (over == theirs.pieces.end()) {
        remove_segment(editor_, piece.segment);
        return true;
      }
      const Style base = style_along(draft_.survey(Side::base).network(), id_, over->from, over->to);
      restyle(piece, Side::theirs, *over, base, theirs.reshaped && !road_.reshaped,
              !road_.reshaped && piece.from == over->from && piece.to == over->to);
      return false;
    });
  }

 private:
  /// Renamings are edits of their own, applied later; until then a stretch is called what we call it.
  void inherit_name(const Road::Piece& piece) {
    const std::string_view old_name = draft_.survey(Side::base).names().of(id_);
    std::string_view name = old_name;
    for (const Road::Piece& ours : draft_.plan.ours.changes.road(id_).pieces) {
      // Where several of our pieces become one, a new name wins over the old.
      if (ours.meets(piece) && name == old_name) name = draft_.survey(Side::ours).names().of(ours.segment);
    }
    draft_.namings.push_back({InstanceId::of(piece.segment), std::string(name)});
  }

  void cut(float t, NodeId their_node) {
    const NodeId existing = draft_.find(Side::theirs, their_node);
    const auto piece = std::ranges::find_if(road_.pieces, [&](const Road::Piece& one) {
      return one.from < t && t < one.to &&
             std::ranges::count(editor_.network().ends(one.segment), existing) == 0;
    });
    if (piece == road_.pieces.end()) return;
    std::array halves = split_at(editor_, piece->segment, need_node(draft_, Side::theirs, their_node));
    if (piece->reversed) std::swap(halves[0], halves[1]);
    const Road::Piece upper{halves[1], t, piece->to, piece->reversed};
    *piece = {halves[0], piece->from, t, piece->reversed};
    for (const Road::Piece& half : {*piece, upper}) {
      draft_.touched.insert(InstanceId::of(half.segment));
      inherit_name(half);
    }
    road_.pieces.insert(piece + 1, upper);
  }

  void set_flag(SegmentId id, u32 flag, bool on) {
    u32& flags = editor_.net().segments.flags.at(id);
    flags = on ? flags | flag : flags & ~flag;
  }

  /// Copies what differs between `wanted` and `was` onto a piece of the result.
  void restyle(const Road::Piece& piece, Side side, const Road::Piece& wanted, const Style& was,
               bool reshaped, bool same_course) {
    const Network& source = draft_.survey(side).network();
    Segments& segments = editor_.net().segments;
    const SegmentId id = piece.segment;
    const Style now(source, wanted);
    if (now == was && !reshaped) return;
    const bool flipped = piece.reversed != wanted.reversed;
    const Style held(draft_.editor.network(), piece);

    const u32 old_flags = segments.flags[id];
    const bool we_reversed = held.backwards != was.backwards && now.backwards == was.backwards;
    const std::string old_prefab(segments.prefab[id]);
    const std::vector<size_t> columns = Style::text_columns(segments);
    std::vector<size_t> changed;
    for (size_t i = 0; i < columns.size(); ++i) {
      if (now.texts[i] != was.texts[i] && now.texts[i] != held.texts[i]) changed.push_back(columns[i]);
    }
    for (const size_t column : changed)
      segments.column(column).copy_value(segments.row(id), source.segments.column(column),
                                         source.segments.row(wanted.segment));
    const bool upgraded = segments.prefab[id] != old_prefab;
    if (now.backwards != was.backwards || (upgraded && !we_reversed)) {
      set_flag(id, SegmentFlag::invert,
               ((source.segments.flags[wanted.segment] & SegmentFlag::invert) != 0) != flipped);
    }
    for (const size_t end : {0, 1}) {
      const bool is_shared_end =
          std::abs(end == 0 ? piece.from - wanted.from : piece.to - wanted.to) < 0.001F;
      if (!is_shared_end || now.yields.at(end) == was.yields.at(end)) continue;
      set_flag(id, (end == 0) != piece.reversed ? SegmentFlag::yield_start : SegmentFlag::yield_end,
               now.yields.at(end));
    }
    if (changed.empty() && segments.flags[id] == old_flags && !reshaped) return;
    if (reshaped) {
      segments.start_direction.at(id) =
          (flipped ? source.segments.end_direction : source.segments.start_direction)[wanted.segment];
      segments.end_direction.at(id) =
          (flipped ? source.segments.start_direction : source.segments.end_direction)[wanted.segment];
    }
    if (upgraded) {
      remove_lanes(editor_, id);
      bring_lanes(draft_, side, wanted.segment, id);
    }
    if ((upgraded || reshaped) && same_course &&
        segments.prefab[id] == source.segments.prefab[wanted.segment]) {
      remove_blocks(editor_, id);
      bring_blocks(draft_, side, wanted.segment, id);
    } else if (upgraded || reshaped) {
      relay_blocks(editor_, id);
    }
    segments.modified_index.at(id) = editor_.stamp();
    for (const NodeId node : editor_.network().ends(id)) editor_.pending.reshaped_nodes.insert(node);
    draft_.touched.insert(InstanceId::of(id));
  }

  Draft& draft_;
  Editor& editor_;
  SegmentId id_;
  Road& road_;
};

void move_nodes(Draft& draft) {
  for (const Step& step : draft.steps({Subject::junction})) {
    const auto node = NodeId::of(draft.find(step.holder, step.held).slot());
    if (step.edit->action != Action::moved || !node) continue;
    const Nodes& sources = draft.survey(step.source).network().nodes;
    const auto wanted = NodeId::of(step.wanted.slot());
    Nodes& nodes = draft.editor.net().nodes;
    nodes.position.at(node) = sources.position[wanted];
    nodes.elevation.at(node) = sources.elevation[wanted];
    nodes.height_offset.at(node) = sources.height_offset[wanted];
    draft.editor.pending.reshaped_nodes.insert(node);
  }
}

const Road* road_with(const Branch& branch, SegmentId id, Fate fate) {
  const auto found = branch.changes.roads.find(id);
  return found != branch.changes.roads.end() && branch.fates[found->second.edit] == fate ? &found->second
                                                                                         : nullptr;
}

void rebuild_road(Draft& draft, SegmentId id) {
  const Road* undone = road_with(draft.plan.ours, id, Fate::dropped);
  const Road* theirs = road_with(draft.plan.theirs, id, Fate::stands);
  RoadWork work(draft, id);
  if (theirs != nullptr && road_with(draft.plan.ours, id, Fate::stands) != nullptr) {
    work.combine(*theirs);
  } else {
    const bool reshaped = (undone != nullptr && undone->reshaped) || (theirs != nullptr && theirs->reshaped);
    work.replace(theirs != nullptr ? Side::theirs : Side::base, theirs != nullptr ? *theirs : Road{{{id}}},
                 reshaped);
  }
}

}  // namespace

NodeId need_node(Draft& draft, Side side, NodeId node) {
  if (const NodeId present = draft.find(side, node)) return present;
  const Survey& source = draft.survey(side);
  if (!source.network().nodes.contains(node)) return {};
  const NodeId merged = draft.bring(side, node);
  const BuildingId pillar = source.network().nodes.building[node];
  if (source.roles().parent(pillar) == InstanceId::of(node)) {
    const BuildingId brought = bring_building(draft, side, pillar);
    draft.editor.net().nodes.building.at(merged) = brought;
  }
  return merged;
}

SegmentId bring_segment(Draft& draft, Side side, SegmentId segment) {
  const Segments& sources = draft.survey(side).network().segments;
  const NodeId start = need_node(draft, side, sources.start_node[segment]);
  const NodeId end = need_node(draft, side, sources.end_node[segment]);
  if (!start || !end) {
    fail(ErrorCode::damaged, "{}: segment {} ends at a node that does not exist. Run cityvc check on it",
         draft.survey(side).city.label(), segment.value);
  }
  const SegmentId merged = draft.bring(side, segment);
  Segments& segments = draft.editor.net().segments;
  segments.start_node.at(merged) = start;
  segments.end_node.at(merged) = end;
  segments.modified_index.at(merged) =
      std::max(segments.modified_index[merged], segments.build_index[merged]);
  attach(draft.editor, merged);
  bring_lanes(draft, side, segment, merged);
  bring_blocks(draft, side, segment, merged);
  return merged;
}

// Whatever goes, goes first, so that a junction never holds more on the way than it does in the end.
void apply_networks(Draft& draft) {
  const std::vector<Step> steps = draft.steps({Subject::network});
  move_nodes(draft);
  std::map<SegmentId, bool> is_shortened;
  for (const Step& step : steps) {
    if (step.edit->before)
      is_shortened[SegmentId::of(step.edit->before.slot())] |=
          !step.is_undo() && step.edit->action == Action::removed;
    if (step.is_undo() && step.edit->action == Action::added)
      remove_segment(draft.editor, SegmentId::of(step.held.slot()));
  }
  for (const bool first : {true, false}) {
    for (const auto& [id, shortened] : is_shortened) {
      if (shortened == first) rebuild_road(draft, id);
    }
  }
  for (const Step& step : steps) {
    if (!step.is_undo() && step.edit->action == Action::added)
      bring_segment(draft, Side::theirs, SegmentId::of(step.wanted.slot()));
  }
  for (const Step& step : draft.steps({Subject::junction})) {
    if (!step.held) need_node(draft, step.source, NodeId::of(step.wanted.slot()));
    const InstanceId gone = step.wanted ? InstanceId{} : draft.find(step.holder, step.held);
    if (gone) draft.editor.pending.reshaped_nodes.insert(NodeId::of(gone.slot()));
  }
}

}  // namespace cityvc
