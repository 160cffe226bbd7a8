#include "merge/plan.hpp"

#include "base/parallel.hpp"
#include "diff/identity.hpp"
#include "sections/districts.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

std::array<std::unique_ptr<Branch>, 2> compare_both(const City& base, const City& ours, const City& theirs) {
  std::array<std::unique_ptr<Branch>, 2> branches;
  run_parallel({[&] { branches[0] = std::make_unique<Branch>(Side::ours, base, ours); },
                [&] { branches[1] = std::make_unique<Branch>(Side::theirs, base, theirs); }});
  return branches;
}

u64 area_key(const Survey& survey, InstanceId area) {
  const auto& section = survey.city.get<DistrictSection>();
  return area.kind() == Kind::district ? section.districts.random_seed[DistrictId::of(area.slot())]
                                       : section.parks.random_seed[ParkId::of(area.slot())];
}

}  // namespace

std::vector<EditIndex> Branch::about(Subject subject) const {
  std::vector<EditIndex> found;
  for (EditIndex index = 0; index < changes.edits.size(); ++index) {
    if (edit(index).subject == subject) found.push_back(index);
  }
  return found;
}

std::optional<EditIndex> Branch::arrival_of(InstanceId object) const {
  if (!arrivals_) {
    arrivals_.emplace();
    for (EditIndex index = 0; index < changes.edits.size(); ++index) {
      if (edit(index).arrives() && !edit(index).is_scenery()) arrivals_->emplace(edit(index).after, index);
    }
  }
  const auto found = arrivals_->find(object);
  return found == arrivals_->end() ? std::nullopt : std::optional(found->second);
}

std::vector<EditIndex> Branch::additions_at(NodeId node) const {
  std::vector<EditIndex> additions;
  for (const SegmentId segment : survey().network().segments_at(node)) {
    const auto arrival = arrival_of(InstanceId::of(segment));
    if (arrival && edit(*arrival).action == Action::added && fates[*arrival] != Fate::shared)
      additions.push_back(*arrival);
  }
  return additions;
}

std::optional<EditIndex> Branch::removal_along(SegmentId segment, float from, float to) const {
  const auto found = changes.roads.find(segment);
  if (found == changes.roads.end() || fates[found->second.edit] == Fate::dropped) return std::nullopt;
  float covered = 0;
  for (const Road::Piece& piece : found->second.pieces)
    covered += std::max(0.0F, std::min(to, piece.to) - std::max(from, piece.from));
  return covered < (to - from) * 0.999F ? std::optional(found->second.edit) : std::nullopt;
}

Plan::Plan(const City& base, const City& our_city, const City& their_city)
    : branches_(compare_both(base, our_city, their_city)), ours(*branches_[0]), theirs(*branches_[1]) {
  find_twins();
}

void Plan::match_twins(Kind kind, const std::function<u64(const Branch&, u32)>& key_of) {
  if (!compared(kind)) return;
  Matching matching(*ours.survey().city.table_of(kind), *theirs.survey().city.table_of(kind));
  matching.start_with(ours.changes.matching(kind).fresh(), theirs.changes.matching(kind).fresh());
  if (kind == Kind::district || kind == Kind::park) {
    matching.match_proposed([&](u32 our_slot) {
      const auto found = std::ranges::find_if(matching.fresh(), [&](u32 slot) {
        return key_of(ours, our_slot) == key_of(theirs, slot) &&
               ours.survey()
                   .bounds(InstanceId::of(kind, our_slot))
                   .may_meet(theirs.survey().bounds(InstanceId::of(kind, slot)));
      });
      return found == matching.fresh().end() ? 0 : *found;
    });
  } else {
    matching.match_keys([&](u32 slot) { return key_of(ours, slot); },
                        [&](u32 slot) { return key_of(theirs, slot); });
  }
  twins_[kind] = std::move(matching);
}

void Plan::find_twins() {
  match_twins(Kind::node, [](const Branch& branch, u32 slot) {
    return node_key(branch.survey().network(), NodeId::of(slot));
  });
  match_twins(Kind::segment, [&](const Branch& branch, u32 slot) -> u64 {
    const Network& network = branch.survey().network();
    const auto id = SegmentId::of(slot);
    std::array ends = network.ends(id);
    if (&branch == &theirs) ends = {counterpart(theirs, ends[0]), counterpart(theirs, ends[1])};
    if (!ends[0] || !ends[1]) return 0;
    const Road::Piece piece{id, 0, 1, ends[1] < ends[0]};
    const Vec2 heading = network.direction_at(id, piece_ends(network, piece)[0]).flat() * 16;
    return Key::of(std::min(ends[0], ends[1]).value, std::max(ends[0], ends[1]).value, std::round(heading.x),
                   std::round(heading.z), network.segments.prefab[id], Style(network, piece).backwards);
  });
  match_twins(Kind::building, [](const Branch& branch, u32 slot) {
    return building_key(branch.survey().roles().buildings, BuildingId::of(slot));
  });
  match_twins(Kind::line,
              [](const Branch& branch, u32 slot) { return line_key(branch.survey(), LineId::of(slot)); });
  match_twins(Kind::tree, [](const Branch& branch, u32 slot) {
    return scenery_key(branch.survey().city.get<TreeSection>().trees, slot);
  });
  match_twins(Kind::prop, [](const Branch& branch, u32 slot) {
    return scenery_key(branch.survey().city.get<PropSection>().props, slot);
  });
  for (const Kind kind : {Kind::district, Kind::park}) {
    match_twins(kind, [&](const Branch& branch, u32 slot) {
      return area_key(branch.survey(), InstanceId::of(kind, slot));
    });
  }

  for (Branch* branch : {&ours, &theirs}) {
    for (EditIndex index = 0; index < branch->fates.size(); ++index) {
      const Edit& edit = branch->edit(index);
      if (edit.action == Action::added && edit.after && twin(*branch, edit.after))
        branch->fates[index] = Fate::shared;
      if (!edit.is_scenery() || edit.action == Action::changed || !edit.before) continue;
      if (!other(*branch).changes.after_of(edit.before) && (!edit.after || twin(*branch, edit.after)))
        branch->fates[index] = Fate::shared;
    }
  }
}

InstanceId Plan::twin(const Branch& from, InstanceId object) const {
  const auto found = twins_.find(object.kind());
  if (found == twins_.end()) return {};
  const u32 slot =
      &from == &ours ? found->second.after_of(object.slot()) : found->second.before_of(object.slot());
  return slot == 0 ? InstanceId{} : InstanceId::of(object.kind(), slot);
}

InstanceId Plan::counterpart(const Branch& from, InstanceId object) const {
  const InstanceId in_base = from.changes.before_of(object);
  return in_base ? other(from).changes.after_of(in_base) : twin(from, object);
}

void Plan::clash(const Branch& from, EditIndex first, EditIndex second, ConflictKind kind) {
  if (&from == &theirs) std::swap(first, second);
  if (ours.fates[first] == Fate::stands && theirs.fates[second] == Fate::stands)
    clashes.push_back({first, second, kind});
}

void Plan::share(EditIndex our_edit, EditIndex their_edit) {
  if (ours.fates[our_edit] != Fate::dropped && theirs.fates[their_edit] != Fate::dropped) {
    ours.fates[our_edit] = theirs.fates[their_edit] = Fate::shared;
  }
}

}  // namespace cityvc
