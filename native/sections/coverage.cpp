#include "sections/coverage.hpp"

#include "sections/common.hpp"

namespace cityvc {

void CoverageSection::layout(Codec& io) {
  const size_t count = by_format(io.format(), {{0, 20},
                                               {267, 21},
                                               {268, 22},
                                               {285, 23},
                                               {305, 24},
                                               {110004, 25},
                                               {111013, 26},
                                               {112005, 27},
                                               {113002, 29},
                                               {116004, 31},
                                               {117000, 35}});
  io.arrays(io.sized(levels, CoverageLevels::shape.cell_count() * count), levels.level, levels.temp_level);
  io.records(io.sized(resources, count), resources.totals, resources.old_multiplier, resources.multiplier,
             resources.city_wide);
}

}  // namespace cityvc
