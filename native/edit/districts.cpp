#include "edit/districts.hpp"

#include "city/ground.hpp"
#include "city/paint.hpp"

namespace cityvc {

template <class AreaId>
PaintCell<AreaId> tidied(const PaintCell<AreaId>& cell) {
  std::vector<std::pair<int, AreaId>> shares;
  const auto share_of = [&](AreaId area) {
    return std::ranges::find(shares, area, &std::pair<int, AreaId>::second);
  };
  for (size_t i = 0; i < cell.areas.size(); ++i) {
    if (cell.strengths.at(i) == 0) continue;
    if (share_of(cell.areas.at(i)) == shares.end()) shares.emplace_back(0, cell.areas.at(i));
    share_of(cell.areas.at(i))->first += cell.strengths.at(i);
  }
  std::ranges::stable_sort(shares, std::greater(), &std::pair<int, AreaId>::first);
  for (u8 spare = 0; shares.size() < cell.areas.size(); ++spare) {
    if (share_of(AreaId{spare}) == shares.end()) shares.emplace_back(shares.empty() ? 255 : 0, AreaId{spare});
  }
  PaintCell<AreaId> tidy;
  for (size_t i = 0; i < cell.areas.size(); ++i) {
    tidy.areas.at(i) = shares[i].second;
    tidy.strengths.at(i) = static_cast<u8>(std::min(shares[i].first, 255));
  }
  return tidy;
}

template <class AreaId>
AreaId add_area(Editor& editor, u64 seed) {
  const auto area = editor.create<AreaId>();
  auto& section = editor.edit<DistrictSection>();
  if constexpr (AreaId::kind == Kind::district) {
    section.districts.random_seed.at(area) = seed;
  } else {
    section.parks.random_seed.at(area) = seed;
  }
  return area;
}

template <class AreaId>
void paint_area(Editor& editor, AreaId area, const Box& box) {
  PaintGrid<AreaId>& grid = Paint<AreaId>::grid_of(editor.edit<DistrictSection>());
  const PaintCell<AreaId> full = tidied(PaintCell<AreaId>{{area}, {255}});
  for_each_cell_in(grid.shape(), box, [&](size_t cell) { grid.set(cell, full); });
}

template <class AreaId>
void remove_area(Editor& editor, AreaId area) {
  PaintGrid<AreaId>& grid = Paint<AreaId>::grid_of(editor.edit<DistrictSection>());
  for (size_t index = 0; index < grid.size(); ++index) {
    if (grid.area1[index] != area && grid.strength2[index] == 0) continue;
    PaintCell<AreaId> cell = grid.get(index);
    const size_t place = std::ranges::find(cell.areas, area) - cell.areas.begin();
    if (place == cell.areas.size() || cell.strengths.at(place) == 0) continue;
    cell.areas.at(place) = {};
    grid.set(index, tidied(cell));
  }
  editor.destroy(area);
}

template DistrictId add_area(Editor&, u64);
template ParkId add_area(Editor&, u64);
template void paint_area(Editor&, DistrictId, const Box&);
template void paint_area(Editor&, ParkId, const Box&);
template void remove_area(Editor&, DistrictId);
template void remove_area(Editor&, ParkId);
template PaintCell<DistrictId> tidied(const PaintCell<DistrictId>&);
template PaintCell<ParkId> tidied(const PaintCell<ParkId>&);

}  // namespace cityvc
