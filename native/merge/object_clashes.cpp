// Both sides edited one thing: a building, a junction, a line, a district, a name or a setting.

#include "diff/identity.hpp"
#include "merge/plan.hpp"

namespace cityvc {
namespace {

/// What an edit is about, in the base's terms: an object, or else a setting of the city.
using Topic = std::tuple<InstanceId, Subject, std::string_view, u64>;

std::optional<Topic> topic_of(const Edit& edit) {
  switch (edit.subject) {
    case Subject::network:
    case Subject::zoning:
    case Subject::terrain:
    case Subject::resource:
    case Subject::mod_data: return std::nullopt;
    case Subject::loan: return Topic{{}, edit.subject, {}, edit.field->after.value};
    case Subject::tile: return Topic{{}, edit.subject, {}, Key::of(edit.area.centre())};
    case Subject::tax: return Topic{{}, edit.subject, edit.what, edit.field->before.value};
    default: break;
  }
  if (edit.is_scenery() && edit.action != Action::changed) return std::nullopt;
  if (edit.before) return Topic{edit.before, {}, {}, 0};
  return edit.after ? std::nullopt : std::optional(Topic{{}, edit.subject, edit.what, 0});
}

bool same_destination(const Plan& plan, const Edit& ours, const Edit& theirs) {
  const auto key_in = [](const Survey& survey, InstanceId object) {
    switch (object.kind()) {
      case Kind::node: return node_key(survey.network(), NodeId::of(object.slot()));
      case Kind::building: return building_key(survey.roles().buildings, BuildingId::of(object.slot()));
      default: return line_key(survey, LineId::of(object.slot()));
    }
  };
  return key_in(plan.ours.survey(), ours.after) == key_in(plan.theirs.survey(), theirs.after);
}

enum class Verdict : u8 { unrelated, same, differ, one_removed };

Verdict judge(const Plan& plan, const Edit& ours, const Edit& theirs) {
  if (!ours.before) return ours.now == theirs.now ? Verdict::same : Verdict::differ;
  if (ours.action == Action::removed || theirs.action == Action::removed) {
    if (ours.action == theirs.action) return Verdict::same;
    const Edit& other = ours.action == Action::removed ? theirs : ours;
    return other.action == Action::painted && other.what == "erased" ? Verdict::unrelated
                                                                     : Verdict::one_removed;
  }
  if (ours.action != theirs.action || ours.subject != theirs.subject || ours.action == Action::painted)
    return Verdict::unrelated;
  if (ours.action == Action::moved)
    return same_destination(plan, ours, theirs) ? Verdict::same : Verdict::differ;
  if (ours.what != theirs.what) return Verdict::unrelated;
  // A street's name may have been given to different pieces of one segment.
  if (ours.before.kind() == Kind::segment && plan.compared(Kind::segment) &&
      plan.counterpart(plan.theirs, theirs.after) != ours.after) {
    const Road::Piece our_piece = plan.ours.changes.stretch_of(SegmentId::of(ours.after.slot()));
    const Road::Piece their_piece = plan.theirs.changes.stretch_of(SegmentId::of(theirs.after.slot()));
    return ours.now != theirs.now && our_piece.meets(their_piece) ? Verdict::differ : Verdict::unrelated;
  }
  return ours.now == theirs.now ? Verdict::same : Verdict::differ;
}

/// Nodes and segments have no removal of their own among these edits: they go with a road.
void find_edits_to_removed_roads(Plan& plan, const Branch& branch) {
  const Branch& other = plan.other(branch);
  for (EditIndex index = 0; index < branch.fates.size(); ++index) {
    const Edit& edit = branch.edit(index);
    if (edit.subject == Subject::name && edit.before.kind() == Kind::segment) {
      const auto id = SegmentId::of(edit.before.slot());
      const Road::Piece named = branch.changes.stretch_of(SegmentId::of(edit.after.slot()));
      const auto removal = other.removal_along(id);
      if (removal && std::ranges::none_of(other.changes.road(id).pieces,
                                          [&](Road::Piece left) { return left.meets(named); })) {
        plan.clash(branch, index, *removal, ConflictKind::edited_and_removed);
      }
    } else if (edit.before.kind() == Kind::node && edit.after && !other.changes.after_of(edit.before)) {
      for (const SegmentId id : branch.base().network().segments_at(NodeId::of(edit.before.slot()))) {
        if (const auto removal = other.removal_along(id))
          plan.clash(branch, index, *removal, ConflictKind::edited_and_removed);
      }
    }
  }
}

}  // namespace

void find_object_clashes(Plan& plan) {
  std::map<Topic, std::vector<EditIndex>> our_topics;
  for (EditIndex index = 0; index < plan.ours.fates.size(); ++index) {
    if (const auto topic = topic_of(plan.ours.edit(index))) our_topics[*topic].push_back(index);
  }
  for (EditIndex theirs = 0; theirs < plan.theirs.fates.size(); ++theirs) {
    const auto topic = topic_of(plan.theirs.edit(theirs));
    const auto rivals = topic ? our_topics.find(*topic) : our_topics.end();
    if (rivals == our_topics.end()) continue;
    for (const EditIndex ours : rivals->second) {
      const Verdict verdict = judge(plan, plan.ours.edit(ours), plan.theirs.edit(theirs));
      if (verdict == Verdict::same) plan.share(ours, theirs);
      if (verdict == Verdict::differ) plan.clash(plan.ours, ours, theirs, ConflictKind::both_edited);
      if (verdict == Verdict::one_removed)
        plan.clash(plan.ours, ours, theirs, ConflictKind::edited_and_removed);
    }
  }
  if (!plan.compared(Kind::segment)) return;
  find_edits_to_removed_roads(plan, plan.ours);
  find_edits_to_removed_roads(plan, plan.theirs);
}

}  // namespace cityvc
