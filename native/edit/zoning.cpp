#include "edit/zoning.hpp"

namespace cityvc {
namespace {

constexpr u32 most_rows = 8;

struct BlockPlan {
  Vec2 position;
  float angle = 0;
  u32 rows = 0;
};

/// The blocks left and right of a straight stretch that runs `rows` cells from `from`. A block's position is
/// the middle of the 8 by 8 cells that it could span. Matches the straight roads of the Wheatland map.
std::array<BlockPlan, 2> plan_blocks(Vec2 from, Vec2 direction, u32 rows, float half_width) {
  const Vec2 aside = Vec2{-direction.z, direction.x} * (half_width + 32);
  const float angle = std::atan2(direction.x, -direction.z);
  return {{{from + direction * 32 + aside, angle, rows},
           {from + direction * ((static_cast<float>(rows) - 4) * ZoneCell::size) - aside, angle + pi, rows}}};
}

/// Start left, start right, end left, end right. A curve gets a block along each half's chord, where the
/// game's own differ a little.
std::array<BlockPlan, 4> plan_blocks(const Curve& curve, float half_width) {
  const Vec2 start = curve.points[0].flat();
  const Vec2 end = curve.points[3].flat();
  const auto rows = static_cast<u32>(clamped_index(distance(start, end) / ZoneCell::size + 0.1F, 1000));
  if (rows <= most_rows) {
    const std::array only = plan_blocks(start, unit(end - start), rows, half_width);
    return {only[0], only[1]};
  }
  const Vec2 middle = curve.at(0.5F).flat();
  const float spare = distance(start, end) - static_cast<float>(rows) * ZoneCell::size;
  const std::array first = plan_blocks(start, unit(middle - start), (rows + 1) / 2, half_width);
  const std::array second =
      plan_blocks(end + unit(middle - end) * spare, unit(middle - end), rows / 2, half_width);
  return {first[0], first[1], second[0], second[1]};
}

}  // namespace

size_t paint_zone(Editor& editor, const Box& area, Zone zone) {
  ZoneBlocks& blocks = editor.edit<ZoneSection>().blocks;
  size_t changed = 0;
  for (const ZoneBlockId id : blocks.ids()) {
    if (!area.meets(Box::around(blocks.position[id].flat(), ZoneMap::block_reach))) continue;
    const BlockFrame frame(blocks, id);
    frame.for_each_cell([&](ZoneCell cell) {
      if (!is_usable(blocks, cell) || !area.contains(frame.centre(cell)) || zone_of(blocks, cell) == zone)
        return;
      set_zone(blocks, cell, zone);
      ++changed;
    });
  }
  return changed;
}

std::vector<ZonedPoint> zoning_of(const Editor& editor, SegmentId segment) {
  std::vector<ZonedPoint> zoning;
  for (const ZoneBlockId id : editor.city().get<NetSection>().segments.blocks[segment]) {
    if (!id) continue;
    const ZoneBlocks& blocks = editor.city().get<ZoneSection>().blocks;
    const BlockFrame frame(blocks, id);
    frame.for_each_cell([&](ZoneCell cell) {
      if (is_usable(blocks, cell) && zone_of(blocks, cell) != Zone::none)
        zoning.push_back({frame.centre(cell), zone_of(blocks, cell)});
    });
  }
  return zoning;
}

void lay_blocks(Editor& editor, SegmentId segment, std::span<const ZonedPoint> zoning) {
  const NetInfo prefab = editor.network().info(segment);
  if (!prefab.has_zoning()) return;
  Segments& segments = editor.net().segments;
  const Curve curve = editor.network().curve(segment);
  const float half_width = std::max(prefab.half_width, ZoneCell::size);
  const std::array plans = plan_blocks(curve, half_width);
  for (size_t i = 0; i < plans.size(); ++i) {
    if (plans.at(i).rows == 0) continue;
    const auto id = editor.create<ZoneBlockId>();
    auto& blocks = static_cast<ZoneBlocks&>(editor.table(Kind::zone_block));
    blocks.flags.at(id) |= std::min(plans.at(i).rows, most_rows) << 8 | static_cast<u32>(half_width) << 16;
    blocks.build_index.at(id) = segments.build_index[segment] + static_cast<u32>(i / 2);
    blocks.position.at(id) = at_height(plans.at(i).position, curve.points.at(i < 2 ? 0 : 3).y);
    blocks.angle.at(id) = plans.at(i).angle;
    blocks.valid.at(id) = ~u64{0};
    if (blocks.segment.stored()) blocks.segment.at(id) = segment;
    segments.blocks.at(segment).at(i) = id;
    const BlockFrame frame(blocks, id);
    for (const ZonedPoint& point : zoning) {
      if (const ZoneCell cell = frame.cell_at(point.position)) set_zone(blocks, cell, point.zone);
    }
    editor.pending.unsettled.push_back(InstanceId::of(id));
  }
}

void remove_blocks(Editor& editor, SegmentId segment) {
  for (const ZoneBlockId block : std::exchange(editor.net().segments.blocks.at(segment), {}))
    editor.destroy(block);
}

void relay_blocks(Editor& editor, SegmentId segment) {
  const std::vector<ZonedPoint> zoning = zoning_of(editor, segment);
  remove_blocks(editor, segment);
  lay_blocks(editor, segment, zoning);
}

}  // namespace cityvc
