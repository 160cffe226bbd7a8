#include "diff/identity.hpp"
#include "diff/network_matching.hpp"
#include "diff/parts.hpp"

namespace cityvc {
namespace {

class NetworkComparer {
 public:
  explicit NetworkComparer(Changes& changes)
      : changes_(changes),
        before_(changes.before.network()),
        after_(changes.after.network()),
        nodes_(changes.matching(Kind::node)),
        segments_(changes.matching(Kind::segment)),
        text_columns_(Style::text_columns(before_.segments)) {}

  void run() {
    compare_nodes();
    for (const SegmentId id : before_.segments.ids()) {
      if (const SegmentId same = segments_.after_of(id)) compare_kept(id, same);
    }
    for (const u32 slot : segments_.gone()) {
      Road road{find_pieces(changes_, SegmentId::of(slot))};
      for (const Road::Piece& piece : road.pieces)
        changes_.piece_origins[piece.segment] = SegmentId::of(slot);
      record(SegmentId::of(slot), std::move(road));
    }
    for (const u32 slot : segments_.fresh()) {
      const auto id = SegmentId::of(slot);
      if (changes_.origin(id)) continue;
      changes_.add({.subject = Subject::network,
                    .action = Action::added,
                    .after = InstanceId::of(id),
                    .what = after_.segments.prefab[id],
                    .amount = after_.curve(id).length()});
    }
  }

 private:
  void compare_nodes() {
    const FieldComparer fields(changes_, NetSection::tag, before_.nodes, after_.nodes, {"position"});
    for (const NodeId id : before_.nodes.ids()) {
      const NodeId same = nodes_.after_of(id);
      if (!same) continue;
      Edit edit{.subject = Subject::junction, .before = InstanceId::of(id), .after = InstanceId::of(same)};
      fields.compare(before_.nodes.row(id), after_.nodes.row(same), edit);
      if (before_.nodes.position[id] == after_.nodes.position[same] ||
          node_key(before_, id) == node_key(after_, same))
        continue;
      edit.action = Action::moved;
      edit.amount = length(after_.nodes.position[same] - before_.nodes.position[id]);
      moves_[id] = changes_.add(edit);
    }
    // A node with no segment is all that there is to tell of; any other comes and goes with its segments.
    for (const u32 slot : nodes_.gone()) {
      if (!before_.segments_at(NodeId::of(slot)).empty()) continue;
      changes_.add({.subject = Subject::junction,
                    .action = Action::removed,
                    .before = InstanceId::of(Kind::node, slot)});
    }
    for (const u32 slot : nodes_.fresh()) {
      if (!after_.segments_at(NodeId::of(slot)).empty()) continue;
      changes_.add(
          {.subject = Subject::junction, .action = Action::added, .after = InstanceId::of(Kind::node, slot)});
    }
  }

  void compare_kept(SegmentId id, SegmentId same) {
    const std::array ends = before_.ends(id);
    const Road::Piece piece{same, 0, 1, after_.segments.start_node[same] != nodes_.after_of(ends[0])};
    const bool reshaped = std::ranges::any_of(ends, [&](NodeId node) {
      const Vec2 turn =
          before_.direction_at(id, node).flat() - after_.direction_at(same, nodes_.after_of(node)).flat();
      return dot(turn, turn) > 1e-6F || moves_.contains(node);
    });
    const Row old_row = before_.segments.row(id);
    const Row new_row = after_.segments.row(same);
    const auto same_field = [&](size_t index) {
      return before_.segments.column(index).same_edit(old_row, after_.segments.column(index), new_row);
    };
    if (!reshaped && !piece.reversed && same_field(0) && std::ranges::all_of(text_columns_, same_field))
      return;
    record(id, {{piece}, reshaped});
  }

  void record(SegmentId id, Road road) {
    road.edit = static_cast<EditIndex>(changes_.edits.size());
    const Edit common{
        .subject = Subject::network, .before = InstanceId::of(id), .what = before_.segments.prefab[id]};
    const float whole_length = before_.curve(id).length();
    float reached = 0;
    const auto add_gap = [&](float to) {
      if (to <= reached) return;
      Edit edit = common;
      edit.action = Action::removed;
      edit.amount = whole_length * (to - reached);
      changes_.add(edit);
    };
    for (const Road::Piece& piece : road.pieces) {
      add_gap(piece.from);
      if (piece.from > 0 && piece.from == reached) add_junction(common, piece);
      compare_styles(common, piece);
      reached = piece.to;
    }
    add_gap(1);
    if (road.reshaped) add_reshaping(common, road.pieces.front(), whole_length);
    if (road.edit == changes_.edits.size()) return;
    for (EditIndex other = road.edit + 1; other < changes_.edits.size(); ++other)
      changes_.links.emplace_back(road.edit, other);
    changes_.roads[id] = std::move(road);
  }

  void add_junction(Edit edit, Road::Piece after_it) {
    edit.action = Action::split;
    edit.after = InstanceId::of(after_it.segment);
    edit.area = changes_.after.bounds(InstanceId::of(piece_ends(after_, after_it)[0]));
    changes_.add(edit);
  }

  void add_reshaping(Edit edit, Road::Piece piece, float metres) {
    edit.action = Action::moved;
    edit.after = InstanceId::of(piece.segment);
    edit.amount = metres;
    for (const NodeId node : before_.ends(SegmentId::of(edit.before.slot()))) {
      if (!moves_.contains(node)) continue;
      edit.accompanies = true;
      changes_.links.emplace_back(moves_[node], changes_.edits.size());
    }
    changes_.add(edit);
  }

  void compare_styles(Edit edit, Road::Piece piece) {
    const Style was = style_along(before_, SegmentId::of(edit.before.slot()), piece.from, piece.to);
    const Style now(after_, piece);
    if (was == now) return;
    edit.after = InstanceId::of(piece.segment);
    edit.amount = after_.curve(piece.segment).length();
    const auto add = [&](Action action, std::string_view what, std::string_view old_value,
                         std::string_view value) {
      std::tie(edit.action, edit.what, edit.was, edit.now) = std::tie(action, what, old_value, value);
      changes_.add(edit);
    };
    if (const std::string_view prefab = after_.segments.prefab[piece.segment]; prefab != edit.what) {
      add(Action::upgraded, prefab, std::string_view(edit.what), prefab);
    } else {
      if (was.backwards != now.backwards) add(Action::changed, "direction", {}, "reversed");
      for (size_t i = 0; i < text_columns_.size(); ++i) {
        const ColumnBase& column = after_.segments.column(text_columns_[i]);
        if (was.texts[i] != now.texts[i] && column.stored() &&
            before_.segments.column(text_columns_[i]).stored()) {
          add(Action::changed, column.name(), was.texts[i], now.texts[i]);
        }
      }
    }
    if (was.yields != now.yields) add(Action::changed, "stop_signs", {}, {});
  }

  Changes& changes_;
  const Network& before_;
  const Network& after_;
  const Matching& nodes_;
  const Matching& segments_;
  const std::vector<size_t> text_columns_;
  std::map<NodeId, EditIndex> moves_;
};

}  // namespace

void compare_networks(Changes& changes) {
  match_nodes(changes);
  match_segments(changes);
  NetworkComparer(changes).run();
}

}  // namespace cityvc
