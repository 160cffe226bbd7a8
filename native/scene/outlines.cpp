#include "scene/outlines.hpp"

#include <set>

#include "base/groups.hpp"

namespace cityvc {
namespace {

/// One side of a cell, walked with the cell on the left. Headings are east, north, west and south.
struct Edge {
  int z;
  int x;
  int heading;

  static constexpr std::array<int, 4> step_x{1, 0, -1, 0}, step_z{0, 1, 0, -1};
  Edge next(int turn) const { return {z + step_z[heading], x + step_x[heading], (heading + turn) % 4}; }
  bool operator<(const Edge& other) const {
    return std::tie(z, x, heading) < std::tie(other.z, other.x, other.heading);
  }
};

/// The edges of one patch. The lowest is on its outer ring.
Polygon join_edges(const std::set<Edge>& edges, GridShape grid) {
  const float half = static_cast<float>(grid.side) / 2;
  Polygon polygon;
  std::set<Edge> walked;
  for (const Edge start : edges) {
    if (walked.contains(start)) continue;
    Ring& ring = polygon.emplace_back();
    for (Edge edge = start; walked.insert(edge).second;) {
      // Where the patch meets itself at a corner, turning right keeps the two rings apart.
      const int turn = edges.contains(edge.next(3)) ? 3 : edges.contains(edge.next(0)) ? 0 : 1;
      edge = edge.next(turn);
      if (turn != 0)
        ring.push_back(Vec2{static_cast<float>(edge.x) - half, static_cast<float>(edge.z) - half} *
                       grid.cell_size);
    }
  }
  return polygon;
}

}  // namespace

std::map<u8, std::vector<Polygon>> trace_outlines(std::span<const u8> cells, GridShape grid) {
  const auto side = static_cast<int>(grid.side);
  const auto at = [&](int x, int z) {
    return x < 0 || z < 0 || x >= side || z >= side ? 0 : cells[z * side + x];
  };
  Groups patches(cells.size());
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] == 0) continue;
    if (cell % grid.side != 0 && cells[cell - 1] == cells[cell]) patches.join(cell - 1, cell);
    if (cell >= grid.side && cells[cell - grid.side] == cells[cell]) patches.join(cell - grid.side, cell);
  }
  std::map<u32, std::set<Edge>> edges;
  for (int cell = 0; cell < static_cast<int>(cells.size()); ++cell) {
    if (cells[cell] == 0) continue;
    Edge edge{cell / side, cell % side, 0};
    for (int heading = 0; heading < 4; ++heading, edge = edge.next(1)) {
      if (at(cell % side + Edge::step_z[heading], cell / side - Edge::step_x[heading]) != cells[cell])
        edges[patches.of(cell)].insert(edge);
    }
  }
  std::map<u8, std::vector<Polygon>> outlines;
  for (const auto& [cell, own] : edges) outlines[cells[cell]].push_back(join_edges(own, grid));
  return outlines;
}

}  // namespace cityvc
