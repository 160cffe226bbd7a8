// Edits to grids, as patches of touching cells: terrain and natural resources.

#include "base/groups.hpp"
#include "city/ground.hpp"
#include "diff/parts.hpp"
#include "sections/disasters.hpp"
#include "sections/resources.hpp"

namespace cityvc {
namespace {

/// Of 255. Too little to see on the map, so nobody painted it.
constexpr double slight_depletion = 3;

/// Meteors and sinkholes dig where they strike.
std::vector<Vec2> new_disaster_sites(const Changes& changes) {
  std::vector<Vec2> sites;
  const auto* before = changes.before.city.find<DisasterSection>();
  const auto* after = changes.after.city.find<DisasterSection>();
  if (before == nullptr || after == nullptr || !changes.time_passed()) return sites;
  for (const DisasterId id : after->disasters.ids()) {
    const bool is_new = after->disasters.target[id] != before->disasters.target[id] ||
                        after->disasters.flags[id] != before->disasters.flags[id];
    if (is_new) sites.push_back(after->disasters.target[id].flat());
  }
  return sites;
}

}  // namespace

std::vector<u32> differing_cells(const ColumnBase& before, const ColumnBase& after, size_t count) {
  constexpr size_t stretch = 256;
  std::vector<u32> cells;
  for (size_t start = 0; start < count; start += stretch) {
    const size_t end = std::min(start + stretch, count);
    const Row first{static_cast<u32>(start + 1)};
    if (std::memcmp(before.cell(first), after.cell(first), (end - start) * before.shape().size()) == 0)
      continue;
    for (auto cell = static_cast<u32>(start); cell < end; ++cell) {
      if (before.number(Row{cell + 1}) != after.number(Row{cell + 1})) cells.push_back(cell);
    }
  }
  return cells;
}

std::vector<std::vector<u32>> touching_groups(const std::vector<u32>& cells, size_t side) {
  Groups groups(cells.size());
  size_t above = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    const size_t x = cells[i] % side;
    if (i > 0 && x > 0 && cells[i - 1] + 1 == cells[i]) groups.join(i - 1, i);
    while (cells[above] + side + (x > 0 ? 1 : 0) < cells[i]) ++above;
    for (size_t j = above; cells[j] + side <= cells[i] + (x + 1 < side ? 1 : 0); ++j) groups.join(j, i);
  }
  std::vector<std::vector<u32>> all = groups.all();
  for (std::vector<u32>& group : all) {
    for (u32& member : group) member = cells[member];
  }
  return all;
}

Edit patch_edit(Changes& changes, Subject subject, GridShape grid, std::vector<u32> cells) {
  Edit edit{subject, Action::painted};
  for (const u32 cell : cells) edit.area.add(grid.centre_of(cell));
  edit.area = edit.area.grown(grid.cell_size / 2);
  edit.amount = static_cast<float>(cells.size()) * grid.cell_size * grid.cell_size;
  edit.patch = changes.keep(Patch{std::move(cells)});
  return edit;
}

void compare_terrain(Changes& changes) {
  const TerrainPoints& before = changes.before.city.get<TerrainSection>().points;
  const TerrainPoints& after = changes.after.city.get<TerrainSection>().points;
  const std::vector<u32> changed = differing_cells(before.height, after.height, after.size());
  if (changed.empty()) return;
  const std::vector<Vec2> disaster_sites = new_disaster_sites(changes);
  for (std::vector<u32>& cells : touching_groups(changed, terrain_grid.side)) {
    const auto is_raised = [&](size_t cell) { return after.height[cell] > before.height[cell]; };
    const size_t raised = std::ranges::count_if(cells, is_raised);
    const bool is_crater = std::ranges::any_of(disaster_sites, [&](Vec2 site) {
      return std::ranges::binary_search(cells, terrain_grid.cell_at(site)) &&
             !is_raised(terrain_grid.cell_at(site));
    });
    if (is_crater) continue;
    const std::string_view how = raised == cells.size() ? "raised" : raised == 0 ? "lowered" : "reshaped";
    Edit edit = patch_edit(changes, Subject::terrain, terrain_grid, std::move(cells));
    edit.what = how;
    changes.add(edit);
  }
}

void compare_resources(Changes& changes) {
  const ResourceCells& before = changes.before.city.get<ResourceSection>().cells;
  const ResourceCells& after = changes.after.city.get<ResourceSection>().cells;

  for (size_t index = 0; index < after.column_count(); ++index) {
    const ColumnBase& old_column = before.column(index);
    const ColumnBase& column = after.column(index);
    if (column.spec().role != Role::edit) continue;
    std::vector<u32> changed = differing_cells(old_column, column, after.size());
    std::erase_if(changed, [&](size_t cell) {
      const bool under_forest =
          &column == &after.fertility && (before.forest[cell] != 0 || after.forest[cell] != 0);
      const bool fell = column.number(after.list_row(cell)) < old_column.number(before.list_row(cell));
      const bool may_be_used_up = changes.time_passed() && fell != runs_backwards(changes);
      return under_forest || may_be_used_up;
    });
    for (std::vector<u32>& cells : touching_groups(changed, ResourceCells::shape.side)) {
      // Between two saves that were played apart, what one of them mined looks like a rise in the other.
      const auto is_slight = [&](size_t cell) {
        return std::abs(static_cast<double>(column.number(after.list_row(cell))) -
                        static_cast<double>(old_column.number(before.list_row(cell)))) <= slight_depletion;
      };
      if ((&column == &after.ore || &column == &after.oil) && std::ranges::all_of(cells, is_slight)) continue;
      Edit edit = patch_edit(changes, Subject::resource, ResourceCells::shape, std::move(cells));
      edit.what = column.name();
      changes.add(edit);
    }
  }
}

}  // namespace cityvc
