#pragma once

// The game's care in building, which the edit layer leaves to its caller: is there room, and what gives way.

#include "city/building_roles.hpp"
#include "edit/buildings.hpp"

namespace cityvc {

inline Vec2 left_of(Vec2 direction) { return {-direction.z, direction.x}; }
inline Vec2 bearing(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// A building that a player places. Lot sizes are our estimates.
struct Facility {
  std::string_view prefab;
  u8 width = 4;
  u8 length = 4;
  int cost = 10000;
};

/// A city being built on. Segments and buildings that are added or moved must be given to `note`.
class Site {
 public:
  explicit Site(Editor& editing);

  Editor& editor;
  const Network& network;
  Buildings& buildings;
  ZoneBlocks& blocks;

  float ground(Vec2 point) const;
  bool is_dry(Vec2 point) const;
  BuildingInfo info(BuildingId id) const { return infos_[buildings.row(id)]; }
  /// How many more the editor can create.
  size_t room_for(Kind kind) const;
  /// In whole units of money.
  void spend(i64 amount);

  void note(SegmentId id);
  void note(BuildingId id);
  std::vector<SegmentId> segments_in(const Box& box) const;
  std::vector<BuildingId> buildings_in(const Box& box) const;

  /// A road on the ground that buildings can face.
  bool is_street(SegmentId id) const;
  /// The street at its door, if any.
  SegmentId street_of(BuildingId id) const;
  /// A zoned building that the player has not made their own.
  bool gives_way(BuildingId id) const;

  /// Whether a segment fits, if zoned buildings give way. Its ends are existing nodes, or none.
  bool fits(const Curve& curve, const NetInfo& prefab, std::array<NodeId, 2> ends,
            std::span<const SegmentId> ignored = {}) const;
  enum class Zoned { give_way, stay };
  bool fits(const Lot& lot, Zoned zoned, BuildingId ignored = {}) const;
  /// No road or building is there.
  bool is_bare(const Box& box) const;
  /// Bulldozes the zoned buildings under it.
  void evict(const Footprint& footprint);
  void evict(const Lot& lot) { evict(footprint_of(lot)); }

  /// Places it, and connects it to its street and to the power grid.
  BuildingId build(std::string_view prefab, const Lot& lot);
  /// The free lot nearest to a point that faces a street.
  std::optional<Lot> find_lot(u8 width, u8 length, Vec2 near, float reach, BuildingId ignored = {}) const;

 private:
  Footprint footprint_of(const Lot& lot) const;
  bool clears_buildings(const Footprint& footprint, Zoned zoned, std::array<BuildingId, 2> ignored) const;

  PrefabInfos<BuildingInfo> infos_;
  SpatialIndex<SegmentId> segment_index_;
  SpatialIndex<BuildingId> building_index_;
};

/// From the middle of a lot toward its street.
inline Vec2 front_of(float angle) { return left_of(bearing(angle)); }

}  // namespace cityvc
