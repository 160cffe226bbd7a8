#pragma once

// The parts of a comparison, in the order in which they run. Each is in the file of its subject.

#include "diff/changes.hpp"
#include "sections/grid.hpp"

namespace cityvc {

void compare_networks(Changes& changes);
void compare_buildings(Changes& changes);
/// Ties the edits of sub-buildings and buildings' own networks to those of their main buildings.
void link_parts(Changes& changes);
void compare_lines(Changes& changes);
void compare_trees(Changes& changes);
void compare_props(Changes& changes);
void compare_zoning(Changes& changes);
void compare_terrain(Changes& changes);
void compare_resources(Changes& changes);
void compare_districts(Changes& changes);
void compare_economy(Changes& changes);
void compare_tiles(Changes& changes);
void compare_names(Changes& changes);
/// The city's name, its mods and assets, and mod data.
void compare_metadata(Changes& changes);

/// Adds an edit for each of the player's fields, and each of the player's flags, that differs between the
/// rows.
class FieldComparer {
 public:
  /// Fields in `except` are compared elsewhere.
  FieldComparer(Changes& changes, std::string_view section, const Table& before, const Table& after,
                std::initializer_list<std::string_view> except = {});
  /// `edit` gives the subject and the objects, and for a list the row's name in `what`.
  void compare(Row before, Row after, const Edit& edit) const {
    for (const u8 index : columns_) {
      if (!before_->column(index).same_edit(before, after_->column(index), after))
        add_edits(index, before, after, edit);
    }
  }

 private:
  void add_edits(u8 index, Row before, Row after, Edit edit) const;

  Changes* changes_;
  std::string_view section_;
  const Table* before_;
  const Table* after_;
  u8 table_index_;
  std::vector<u8> columns_;
};

/// Adds an edit if the vehicle model chosen for a building or line changed, for each that has a choice.
void compare_vehicle_choices(Changes& changes, Subject subject, bool second,
                             const std::vector<InstanceId>& before_owners,
                             const std::vector<InstanceId>& after_owners);
template <class OwnerId>
std::vector<InstanceId> owners_of(const VehicleChoices<OwnerId>& choices) {
  std::vector<InstanceId> owners;
  for (const OwnerId owner : choices.owner.all()) owners.push_back(InstanceId::of(owner));
  return owners;
}

/// Whether the "later" save is the older, as in a revert. What time used up or repaid then seems to come
/// back.
inline bool runs_backwards(const Changes& changes) {
  return *changes.after.city.clock().frame < *changes.before.city.clock().frame;
}

/// The positions at which two arrays of one length differ, in ascending order.
std::vector<u32> differing_cells(const ColumnBase& before, const ColumnBase& after, size_t count);
/// Splits ascending cells into groups that touch, corners included.
std::vector<std::vector<u32>> touching_groups(const std::vector<u32>& cells, size_t side);
/// An edit that covers these cells.
Edit patch_edit(Changes& changes, Subject subject, GridShape grid, std::vector<u32> cells);

}  // namespace cityvc
