#pragma once

// The sample's networks. The town is a bent lattice of arterials, whose meshes are its neighbourhoods.

#include "sample/streets.hpp"

namespace cityvc {

struct TownSize {
  int columns = 0;
  int rows = 0;
  int river_column = 0;
  /// No neighbourhood is begun once there are this many segments.
  size_t segments = 0;
  /// Whether arterials have zoning. A city at the game's limits has too few zone blocks for that.
  bool zoned_arterials = true;
};

enum class Layout : u8 { downtown, closes, rings, terraces, works };

struct Neighbourhood {
  GridPoint corner;
  Layout layout = Layout::closes;
  bool transposed = false;
  /// How much its streets curve, from -1 to 1.
  float twist = 0;
};

class TownPlan {
 public:
  /// Squares along a neighbourhood's side, and a square's side in metres.
  static constexpr int mesh = 14;
  static constexpr float square = 40;

  TownPlan(const TownSize& size, Random& random);

  Box bounds() const;
  float river_x() const;
  /// From squares to the map.
  Vec2 place(Vec2 point) const;
  Vec2 place(const Neighbourhood& area, float x, float z) const {
    return place(area.corner.as_vector() + Vec2{x, z});
  }
  /// From the centre outward. After `build`, only those that were built.
  const std::vector<Neighbourhood>& neighbourhoods() const { return neighbourhoods_; }

  /// Streets with their zoning, the highway, the railway, pipes and power lines.
  void build(Site& site, Random& random);

 private:
  void draw_arterials(StreetPlan& plan, const Neighbourhood& area) const;
  void draw_streets(StreetPlan& plan, size_t number, Random& random) const;
  void build_highway(Site& site, StreetPlan& plan) const;
  void build_railway(Site& site, Random& random) const;
  void build_utilities(Site& site) const;
  StreetPlan blank_plan(Site& site) const;
  /// The squares on the map's west and east edges.
  std::array<int, 2> edges() const;

  TownSize size_;
  std::array<float, 4> phases_{};
  std::vector<Neighbourhood> neighbourhoods_;
  std::vector<Neighbourhood> by_position_;
};

}  // namespace cityvc
