#include "sections/areas.hpp"

#include "sections/parts.hpp"

namespace cityvc {
namespace {

void wide_layout(Codec& io, Section& base) {
  auto& section = static_cast<AreaSection&>(base);
  blob_header(io, section.wide_type, {2, "EightyOne2.Serialization.GameAreaDataContainer, EightyOne2"});
  io.array(io.sized(section.wide_tiles, Tiles::wide_shape.cell_count()), section.wide_tiles.order);
  join_wide_grid(io, section.wide_tiles, Tiles::wide_shape, section.game_tiles, Tiles::game_shape);
}

}  // namespace

void AreaSection::unlock(size_t tile) {
  auto& order = tiles().order;
  if (order[tile] != 0) return;
  *owned_count = static_cast<u8>(1 + order.all().size() - std::ranges::count(order.all(), 0));
  order.at(tile) = *owned_count;
}

void AreaSection::layout(Codec& io) {
  io.fields(Codec::own, owned_count, start_tile);
  io.array(io.sized(game_tiles, Tiles::game_shape.cell_count()), game_tiles.order);
  io.objects(Codec::own, guide, 1);
  io.fields(Codec::own, buildable_area, camera);
}

std::span<const SideTable> AreaSection::side_tables() const {
  static constexpr std::array tables{SideTable{"fakeGAM", wide_layout}};
  return tables;
}

std::unique_ptr<Section> AreaSection::settled() const {
  if (!is_wide()) return nullptr;
  auto copy = std::make_unique<AreaSection>(*this);
  copy_middle(copy->game_tiles, Tiles::game_shape, wide_tiles, Tiles::wide_shape);
  return copy;
}

}  // namespace cityvc
