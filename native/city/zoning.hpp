#pragma once

#include "city/spatial_index.hpp"
#include "sections/zones.hpp"

namespace cityvc {

enum class Zone : u8 {
  none = 0,
  residential_low = 2,
  residential_high,
  commercial_low,
  commercial_high,
  industrial,
  office
};

/// "low-density residential".
std::string_view zone_name(Zone zone);

/// One square of 8 m in a block. Column 0 is beside the road.
struct ZoneCell {
  static constexpr float size = 8;
  static constexpr u8 columns = 4;

  ZoneBlockId block;
  u8 row = 0;
  u8 column = 0;

  u64 bit() const { return u64{1} << (row << 3 | column); }
  explicit operator bool() const { return static_cast<bool>(block); }
};

/// Where a block's cells are.
class BlockFrame {
 public:
  BlockFrame(const ZoneBlocks& blocks, ZoneBlockId id);

  Vec2 centre(ZoneCell cell) const {
    return origin_ + across_ * (static_cast<float>(cell.column) * ZoneCell::size) +
           along() * (static_cast<float>(cell.row) * ZoneCell::size);
  }
  ZoneBlockId id() const { return id_; }
  /// The cell that covers a point, if any.
  ZoneCell cell_at(Vec2 point) const;
  Box bounds() const;
  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (u8 row = 0; row < rows_; ++row) {
      for (u8 column = 0; column < ZoneCell::columns; ++column) visit(ZoneCell{id_, row, column});
    }
  }

 private:
  Vec2 along() const { return {across_.z, -across_.x}; }

  ZoneBlockId id_;
  u8 rows_;
  Vec2 across_;
  Vec2 origin_;
};

Zone zone_of(const ZoneBlocks& blocks, ZoneCell cell);
void set_zone(ZoneBlocks& blocks, ZoneCell cell, Zone zone);
/// Whether the game shows the cell: nothing is in its way, and no older block has that ground.
inline bool is_usable(const ZoneBlocks& blocks, ZoneCell cell) {
  return (blocks.valid[cell.block] & ~blocks.shared[cell.block] & cell.bit()) != 0;
}

/// Finds zone cells by position. Blocks added later must be given to `add`; removed ones are skipped.
class ZoneMap {
 public:
  /// No cell reaches further than this from its block's position.
  static constexpr float block_reach = 46;

  explicit ZoneMap(const ZoneBlocks& blocks);
  void add(ZoneBlockId id);

  /// The usable cell that covers the point and has its centre nearest to it, if any.
  ZoneCell cell_at(Vec2 point) const;
  Zone zone_at(Vec2 point) const { return zone_of(*blocks_, cell_at(point)); }
  /// Visits every cell, usable or not, whose centre is in the box.
  template <class Visit>
  void for_each_in(const Box& box, Visit visit) const {
    for_each_block_near(box, [&](const BlockFrame& frame) {
      frame.for_each_cell([&](ZoneCell cell) {
        if (box.contains(frame.centre(cell))) visit(cell, frame.centre(cell));
      });
    });
  }
  template <class Visit>
  void for_each_block_near(const Box& box, Visit visit) const {
    index_.query(box.grown(block_reach), [&](ZoneBlockId id) {
      if (blocks_->contains(id)) visit(BlockFrame(*blocks_, id));
    });
  }

 private:
  const ZoneBlocks* blocks_;
  SpatialIndex<ZoneBlockId> index_;
};

}  // namespace cityvc
