#pragma once

// District and park paint, read the same way whether or not a mod has widened its grid.

#include "city/geometry.hpp"
#include "sections/districts.hpp"

namespace cityvc {

/// Cells of paint are numbered on the widest grid, of which the game's own is the middle.
inline constexpr GridShape paint_grid = PaintGrid<DistrictId>::wide_shape;

template <class AreaId>
class Paint {
 public:
  explicit Paint(const DistrictSection& section) : grid_(&grid_of(section)), side_(grid_->shape().side) {}

  template <class Section>
  static auto& grid_of(Section& section) {
    if constexpr (AreaId::kind == Kind::district) {
      return section.district_paint();
    } else {
      return section.park_paint();
    }
  }
  const PaintGrid<AreaId>& grid() const { return *grid_; }

  /// The position of a cell in this save's grid, if it reaches that far.
  std::optional<size_t> own_cell(size_t cell) const {
    const size_t x = cell % paint_grid.side - margin();
    const size_t z = cell / paint_grid.side - margin();
    if (x >= side_ || z >= side_ || grid_->size() == 0) return std::nullopt;
    return z * side_ + x;
  }
  size_t common_cell(size_t own) const {
    return (own / side_ + margin()) * paint_grid.side + own % side_ + margin();
  }

  PaintCell<AreaId> at(size_t cell) const {
    const std::optional<size_t> own = own_cell(cell);
    return own ? grid_->get(*own) : PaintCell<AreaId>();
  }
  AreaId area_at(Vec2 point) const { return at(paint_grid.cell_at(point)).areas[0]; }

  /// For each slot, the box around the cells where that area is the strongest.
  std::vector<Box> bounds() const {
    std::vector<Box> boxes(256);
    const std::span<const AreaId> strongest = grid_->area1.all();
    for (size_t start = 0, end = 0; start < strongest.size(); start = end) {
      const size_t row_end = (start / side_ + 1) * side_;
      for (end = start + 1; end < row_end && strongest[end] == strongest[start];) ++end;
      if (!strongest[start]) continue;
      for (const size_t own : {start, end - 1}) {
        boxes[strongest[start].value].add(
            Box::around(paint_grid.centre_of(common_cell(own)), paint_grid.cell_size / 2));
      }
    }
    return boxes;
  }

 private:
  size_t margin() const { return (paint_grid.side - side_) / 2; }

  const PaintGrid<AreaId>* grid_;
  size_t side_;
};

}  // namespace cityvc
