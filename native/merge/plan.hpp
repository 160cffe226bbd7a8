#pragma once

// What a merge decides before it changes anything: which edits both sides made, which clash, and which stand.

#include "merge/merge.hpp"

namespace cityvc {

enum class Fate : u8 {
  stands,
  shared,  ///< The other side made it too.
  dropped,
};

/// One side's work since the base.
struct Branch {
  Branch(Side which, const City& base, const City& city)
      : side(which), changes(base, city, true), fates(changes.edits.size()) {}

  const Side side;
  const Changes changes;
  std::vector<Fate> fates;

  const Survey& survey() const { return changes.after; }
  const Survey& base() const { return changes.before; }
  const Edit& edit(EditIndex index) const { return changes.edits[index]; }
  /// The edits of one subject.
  std::vector<EditIndex> about(Subject subject) const;
  /// The edit that added or moved an object of this side's save, if any. Trees and props are left out.
  std::optional<EditIndex> arrival_of(InstanceId object) const;
  /// The edits that added a segment at a node, other than those that the other side made too.
  std::vector<EditIndex> additions_at(NodeId node) const;
  /// The first edit of a base segment's road, if this side bulldozed some of that stretch of it.
  std::optional<EditIndex> removal_along(SegmentId segment, float from = 0, float to = 1) const;

 private:
  mutable std::optional<std::map<InstanceId, EditIndex>> arrivals_;
};

struct Clash {
  EditIndex ours = 0;
  EditIndex theirs = 0;
  ConflictKind kind{};
};

class Plan {
 public:
  /// Compares both sides with the base, and finds what they have in common.
  Plan(const City& base, const City& our_city, const City& their_city);

 private:
  std::array<std::unique_ptr<Branch>, 2> branches_;

 public:
  Branch& ours;
  Branch& theirs;
  std::vector<Clash> clashes;

  const Survey& survey(Side side) const {
    return side == Side::base ? ours.base() : side == Side::ours ? ours.survey() : theirs.survey();
  }
  const Branch& other(const Branch& branch) const { return &branch == &ours ? theirs : ours; }
  bool compared(Kind kind) const { return ours.changes.compared(kind) && theirs.changes.compared(kind); }
  /// What the other side built alike in the same place, if anything.
  InstanceId twin(const Branch& from, InstanceId object) const;
  /// The same object in the other side's save: its twin, or what both have from the base.
  InstanceId counterpart(const Branch& from, InstanceId object) const;
  template <class Id>
  Id counterpart(const Branch& from, Id id) const {
    return Id::of(counterpart(from, InstanceId::of(id)).slot());
  }

  /// `first` is an edit of `from`, and `second` of the other side. Shared edits never clash.
  void clash(const Branch& from, EditIndex first, EditIndex second, ConflictKind kind);
  /// An edit that was dropped stays so.
  void share(EditIndex our_edit, EditIndex their_edit);

 private:
  void find_twins();
  void match_twins(Kind kind, const std::function<u64(const Branch&, u32)>& key_of);

  std::map<Kind, Matching> twins_;
};

/// Each marks shared edits and adds clashes. They run in this order.
void find_object_clashes(Plan& plan);
void find_road_clashes(Plan& plan);
void find_ground_clashes(Plan& plan);

/// The room that an edit takes up anew; empty for most.
Footprint new_ground(const Plan& plan, const Branch& branch, EditIndex index);
/// The room that it frees, which is needed again if it is dropped.
Footprint freed_ground(const Branch& branch, EditIndex index);
/// The segments that a line's stops stand on and its routes pass along.
std::vector<SegmentId> roads_under(const Survey& survey, LineId line);

/// Groups the clashes into conflicts, and drops the edits that lose. An unresolved conflict counts as ours.
std::vector<Conflict> resolve_conflicts(Plan& plan, const MergeOptions& options);
/// Drops the removals that only look like a player's work.
std::vector<LostAsset> keep_lost_assets(Plan& plan, const MergeOptions& options);

}  // namespace cityvc
