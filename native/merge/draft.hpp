#pragma once

// The merged city while it is being made: a copy of ours, and a record of what came into it from where.

#include "edit/editor.hpp"
#include "edit/names.hpp"
#include "merge/plan.hpp"

namespace cityvc {

/// One thing to do: apply an edit of theirs, or undo one of ours. Either way the result is to become like
/// `source`.
struct Step {
  const Edit* edit;
  EditIndex index;
  Side source;
  /// The object in that save; none if it is to go.
  InstanceId wanted;
  /// The object as it is now, in `holder`'s terms; none if it is to arrive.
  Side holder;
  InstanceId held;

  bool is_undo() const { return source == Side::base; }
};

class Draft {
 public:
  Draft(const Plan& decided, City& city, MergeResult& result);

  const Plan& plan;
  Editor editor;
  MergeResult& report;

  /// Undoings first.
  std::vector<Step> steps(std::initializer_list<Subject> subjects) const;
  const Survey& survey(Side side) const { return plan.survey(side); }

  /// The live object in the result that an object of one of the three saves is, if any.
  InstanceId find(Side side, InstanceId object) const;
  template <class Id>
  Id find(Side side, Id id) const {
    return Id::of(find(side, InstanceId::of(id)).slot());
  }
  /// The result's segments that a segment of one of the three saves has become.
  std::vector<SegmentId> pieces_of(Side side, SegmentId segment) const;

  /// Copies one object in, into its own slot if that is free, with its name and a build index of its own.
  /// Its references are empty until the caller sets them, or else `translate_references` does.
  InstanceId bring(Side side, InstanceId object);
  template <class Id>
  Id bring(Side side, Id id) {
    return Id::of(bring(side, InstanceId::of(id)).slot());
  }
  void translate_references();

  struct Arrival {
    Side side;
    InstanceId source;
    InstanceId merged;
  };
  const std::vector<Arrival>& arrivals() const { return arrivals_; }
  /// What has arrived or been touched so far.
  std::vector<InstanceId> changed_objects() const;

  /// What is left in the result of each base segment that the merge rebuilt.
  std::map<SegmentId, Road> rebuilt_roads;
  /// Nodes that the merge entered in a building's chain.
  std::set<NodeId> chained;
  /// Objects of ours on which a setting or a name was undone.
  std::set<InstanceId> undone;
  /// Whether any work of theirs that costs money was new to ours.
  bool has_built = false;
  /// Applied together at the end.
  std::vector<Naming> namings;
  /// For the mod to have the game update.
  std::set<InstanceId> touched;

  /// Adds a line to the report, or counts a repeat of it.
  void note(const std::string& text) { ++notes_[text]; }
  void write_notes();

 private:
  InstanceId recorded(Side side, InstanceId object) const;
  void record(Side side, InstanceId object, InstanceId merged);
  const Table& source_table(Side side, Kind kind);
  void restamp(Kind kind, Table& table, Row row);

  std::vector<Arrival> arrivals_;
  /// For the base and for theirs: by kind, then slot.
  std::array<std::array<std::vector<u32>, kind_count>, 2> slots_;
  std::array<std::array<const Table*, kind_count>, 3> tables_{};
  std::map<Kind, std::vector<u32>> our_stamps_;
  std::map<std::string, size_t> notes_;
};

// The parts of applying a plan, in the order in which they run. Each is in the file of its subject.

void apply_side_tables(Draft& draft);
void apply_ground(Draft& draft);
void apply_districts(Draft& draft);
void apply_networks(Draft& draft);
void apply_buildings(Draft& draft);
/// Removes nodes that are left alone, and gives the rest the shape and pillar that their segments call for.
void settle_nodes(Draft& draft);
void apply_lines(Draft& draft);
void reseat_lane_users(Draft& draft);
void apply_scenery(Draft& draft);
void mend_cells_and_trees(Draft& draft);
void apply_zoning(Draft& draft);
void apply_settings(Draft& draft);
void apply_growth(Draft& draft);
void apply_money(Draft& draft);
void mend_utilities(Draft& draft);
void mend_occupancy(Draft& draft);
/// It may find conflicts of its own, since whether a blob is safe to take depends on what was renumbered.
void apply_mod_data(Draft& draft, const MergeOptions& options);

// Shared by those parts.

/// The node in the result, brought in with its pillar if it is not there yet.
NodeId need_node(Draft& draft, Side side, NodeId node);
/// With its nodes, lanes and zone blocks.
SegmentId bring_segment(Draft& draft, Side side, SegmentId segment);
/// With its water source and fresh copies of its residents.
BuildingId bring_building(Draft& draft, Side side, BuildingId building);
/// Gives a line's link the route that it had in that save, or none if a road on the way is gone.
void carry_route(Draft& draft, SegmentId link, Side side, PathId route);
/// Sets the vehicle model of a building or line, if that needs no new shared string.
void choose_vehicle(Draft& draft, InstanceId owner, bool second, std::string_view model);

}  // namespace cityvc
