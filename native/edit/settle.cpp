#include "edit/settle.hpp"

#include "city/building_roles.hpp"
#include "city/ground.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

template <class Id>
void add_all(const City& city, std::vector<Id>& ids) {
  const Table* table = city.table_of(Id::kind);
  if (table == nullptr) return;
  for (const Row row : table->rows()) ids.push_back(Id::of(table->slot_of(row)));
}

template <class Id>
void add_live(const City& city, const std::vector<InstanceId>& objects, std::vector<Id>& ids) {
  const Table* table = nullptr;
  for (const InstanceId object : objects) {
    if (object.kind() != Id::kind) continue;
    if (table == nullptr) table = city.table_of(Id::kind);
    if (table != nullptr && table->slot_row(object.slot())) ids.push_back(Id::of(object.slot()));
  }
}

/// The roads and buildings of some work, by place. Footprints are worked out when first needed.
class Obstacles {
 public:
  struct Obstacle {
    InstanceId object;
    std::optional<Footprint> footprint;
  };

  Obstacles(const City& city, const Work& work) : city_(&city), network_(city) {
    for (const SegmentId id : work.segments) {
      const NetInfo prefab = network_.info(id);
      if (prefab.is_solid() && prefab.level == NetLevel::ground)
        add(network_.curve(id).bounds().grown(prefab.half_width), InstanceId::of(id));
    }
    if (work.buildings.empty()) return;
    buildings_ = &city.get<BuildingSection>().buildings;
    for (const BuildingId id : work.buildings) {
      const auto reach = static_cast<float>(4 * (buildings_->width[id] + buildings_->length[id]));
      add(Box::around(buildings_->position[id].flat(), reach), InstanceId::of(id));
    }
  }

  template <class Visit>
  void near(const Box& box, Visit visit) {
    index_.query(box, [&](u32 index) {
      Obstacle& obstacle = all_[index];
      const u32 slot = obstacle.object.slot();
      if (!obstacle.footprint) {
        obstacle.footprint = obstacle.object.kind() == Kind::segment
                                 ? network_.footprint(SegmentId::of(slot))
                                 : lot_of(*buildings_, BuildingId::of(slot));
      }
      visit(obstacle.object, *obstacle.footprint);
    });
  }
  bool is_zoned(InstanceId building) const {
    return city_->catalogue().building(buildings_->prefab[BuildingId::of(building.slot())]).placement ==
           Placement::zoned;
  }

 private:
  void add(const Box& box, InstanceId object) {
    index_.insert(box, static_cast<u32>(all_.size()));
    all_.push_back({object});
  }

  const City* city_;
  Network network_;
  const Buildings* buildings_ = nullptr;
  std::vector<Obstacle> all_;
  SpatialIndex<u32> index_;
};

struct Masks {
  u64 valid, shared, occupied1, occupied2;
  bool operator==(const Masks&) const = default;
};

u64 cells_under(const BlockFrame& frame, const Footprint& footprint, float margin) {
  u64 cells = 0;
  const Box bounds = frame.bounds();
  for (Slab slab : footprint.slabs) {
    slab.half_width += margin;
    slab.half_length += margin;
    if (!slab.bounds().meets(bounds)) continue;
    frame.for_each_cell([&](ZoneCell cell) { cells |= slab.covers(frame.centre(cell)) ? cell.bit() : 0; });
  }
  return cells;
}

/// A cell is out of reach if one nearer the road is.
u64 with_cells_behind(u64 cells) {
  constexpr u64 zonable_columns = 0x0F0F0F0F0F0F0F0F;
  cells |= cells << 1;
  return (cells | cells << 2) & zonable_columns;
}

/// Of two cells on the same ground the one nearer its road shows, and then that of the older block.
u64 cells_shared_with(const ZoneBlocks& blocks, const BlockFrame& frame, ZoneBlockId other) {
  const BlockFrame other_frame(blocks, other);
  u64 cells = 0;
  if (!frame.bounds().meets(other_frame.bounds())) return cells;
  frame.for_each_cell([&](ZoneCell cell) {
    const ZoneCell rival = other_frame.cell_at(frame.centre(cell));
    if (!rival || !is_usable(blocks, rival)) return;
    const auto rank = [&](ZoneCell one) {
      return std::tuple(zone_of(blocks, one) == Zone::none, one.column, blocks.build_index[one.block],
                        one.block);
    };
    if (rank(rival) < rank(cell)) cells |= cell.bit();
  });
  return cells;
}

void settle_blocks(Editor& editor, Obstacles& obstacles, const Work& causes, const Work& affected,
                   std::vector<InstanceId>& changed) {
  if (affected.blocks.empty()) return;
  const ZoneBlocks* blocks = &editor.city().get<ZoneSection>().blocks;
  SpatialIndex<ZoneBlockId> rivals;
  for (const ZoneBlockId id : causes.blocks) rivals.insert(BlockFrame(*blocks, id).bounds(), id);
  for (const ZoneBlockId id : affected.blocks) {
    const BlockFrame frame(*blocks, id);
    const Masks before{blocks->valid[id], blocks->shared[id], blocks->occupied1[id], blocks->occupied2[id]};
    Masks masks = before;
    obstacles.near(frame.bounds(), [&](InstanceId object, const Footprint& footprint) {
      if (object.kind() == Kind::segment) {
        masks.valid &= ~with_cells_behind(cells_under(frame, footprint, 2));
      } else {
        (obstacles.is_zoned(object) ? masks.occupied2 : masks.occupied1) |= cells_under(frame, footprint, 0);
      }
    });
    rivals.query(frame.bounds(), [&](ZoneBlockId other) {
      masks.shared |= other == id ? 0 : cells_shared_with(*blocks, frame, other) & masks.valid;
    });
    if (masks == before) continue;
    auto& edited = static_cast<ZoneBlocks&>(editor.table(Kind::zone_block));
    std::tie(edited.valid.at(id), edited.shared.at(id), edited.occupied1.at(id), edited.occupied2.at(id)) =
        std::tie(masks.valid, masks.shared, masks.occupied1, masks.occupied2);
    blocks = &edited;
    changed.push_back(InstanceId::of(id));
  }
}

void settle_trees(Editor& editor, Obstacles& obstacles, const Work& affected,
                  std::vector<InstanceId>& changed) {
  if (affected.trees.empty()) return;
  const Trees& trees = editor.city().get<TreeSection>().trees;
  for (const TreeId id : affected.trees) {
    const Vec2 place = scenery_position(trees, id);
    bool covered = false;
    obstacles.near(Box::around(place, 0), [&](InstanceId /*object*/, const Footprint& footprint) {
      covered = covered || footprint.covers(place);
    });
    if (!covered || (trees.flags[id] & TreeFlag::growth) == 0) continue;
    static_cast<Trees&>(editor.table(Kind::tree)).flags.at(id) &= static_cast<u16>(~TreeFlag::growth);
    changed.push_back(InstanceId::of(id));
  }
}

}  // namespace

Work Work::of(const City& city, const std::vector<InstanceId>& objects) {
  Work work;
  add_live(city, objects, work.segments);
  add_live(city, objects, work.buildings);
  add_live(city, objects, work.blocks);
  add_live(city, objects, work.trees);
  return work;
}

Work Work::everything(const City& city) {
  Work work;
  add_all(city, work.segments);
  add_all(city, work.buildings);
  add_all(city, work.blocks);
  add_all(city, work.trees);
  return work;
}

std::vector<InstanceId> settle(Editor& editor, const Work& causes, const Work& affected) {
  std::vector<InstanceId> changed;
  if (affected.blocks.empty() && affected.trees.empty()) return changed;
  if (causes.segments.empty() && causes.buildings.empty() && causes.blocks.empty()) return changed;
  Obstacles obstacles(editor.city(), causes);
  settle_blocks(editor, obstacles, causes, affected, changed);
  settle_trees(editor, obstacles, affected, changed);
  return changed;
}

void vacate(Editor& editor, const std::vector<Footprint>& lots) {
  const auto* zones = lots.empty() ? nullptr : editor.city().find<ZoneSection>();
  if (zones == nullptr) return;
  const ZoneMap map(zones->blocks);
  for (const Footprint& lot : lots) {
    map.for_each_in(lot.bounds(), [&](ZoneCell cell, Vec2 centre) {
      if (!lot.covers(centre)) return;
      auto& blocks = static_cast<ZoneBlocks&>(editor.table(Kind::zone_block));
      blocks.occupied1.at(cell.block) &= ~cell.bit();
      blocks.occupied2.at(cell.block) &= ~cell.bit();
    });
  }
}

}  // namespace cityvc
