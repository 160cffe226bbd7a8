#include "city/zoning.hpp"

namespace cityvc {
namespace {

int zone_shift(ZoneCell cell) { return cell.row << 3 | (cell.column & 1) << 2; }

}  // namespace

std::string_view zone_name(Zone zone) {
  switch (zone) {
    case Zone::residential_low: return "low-density residential";
    case Zone::residential_high: return "high-density residential";
    case Zone::commercial_low: return "low-density commercial";
    case Zone::commercial_high: return "high-density commercial";
    case Zone::industrial: return "industrial";
    case Zone::office: return "office";
    case Zone::none: return "unzoned";
  }
  return "special";
}

BlockFrame::BlockFrame(const ZoneBlocks& blocks, ZoneBlockId id)
    : id_(id),
      rows_(static_cast<u8>(std::min<u32>(blocks.flags[id] >> 8 & 0xFF, 8))),
      across_{std::cos(blocks.angle[id]), std::sin(blocks.angle[id])},
      origin_(blocks.position[id].flat() - (across_ + along()) * (3.5F * ZoneCell::size)) {}

ZoneCell BlockFrame::cell_at(Vec2 point) const {
  const float column = dot(point - origin_, across_) / ZoneCell::size + 0.5F;
  const float row = dot(point - origin_, along()) / ZoneCell::size + 0.5F;
  if (!(column >= 0 && column < ZoneCell::columns && row >= 0 && row < static_cast<float>(rows_))) return {};
  return {id_, static_cast<u8>(row), static_cast<u8>(column)};
}

Box BlockFrame::bounds() const {
  Box box;
  for (const u8 row : {u8{0}, static_cast<u8>(std::max(rows_ - 1, 0))}) {
    for (const u8 column : {u8{0}, u8{ZoneCell::columns - 1}}) box.add(centre({id_, row, column}));
  }
  return box.grown(ZoneCell::size / 2);
}

Zone zone_of(const ZoneBlocks& blocks, ZoneCell cell) {
  const auto zone = static_cast<u8>(blocks.zones[cell.block].at(cell.column / 2) >> zone_shift(cell) & 0xF);
  // The game's "Distant" (1) and "None" (15) are no player's zoning.
  return zone == 1 || zone == 15 ? Zone::none : static_cast<Zone>(zone);
}

void set_zone(ZoneBlocks& blocks, ZoneCell cell, Zone zone) {
  u64& word = blocks.zones.at(cell.block).at(cell.column / 2);
  word = (word & ~(u64{0xF} << zone_shift(cell))) | static_cast<u64>(zone) << zone_shift(cell);
}

ZoneMap::ZoneMap(const ZoneBlocks& blocks) : blocks_(&blocks) {
  for (const ZoneBlockId id : blocks.ids()) add(id);
}

void ZoneMap::add(ZoneBlockId id) { index_.insert(Box::around(blocks_->position[id].flat(), 0), id); }

ZoneCell ZoneMap::cell_at(Vec2 point) const {
  ZoneCell best;
  float least = ZoneCell::size;
  for_each_block_near(Box::around(point, 0), [&](const BlockFrame& frame) {
    const ZoneCell cell = frame.cell_at(point);
    if (!cell || !is_usable(*blocks_, cell) || distance(frame.centre(cell), point) >= least) return;
    best = cell;
    least = distance(frame.centre(cell), point);
  });
  return best;
}

}  // namespace cityvc
