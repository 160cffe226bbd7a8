#include "edit/landscape.hpp"

#include "city/ground.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

template <class Scenery>
typename Scenery::Key add_scenery(Editor& editor, Scenery& table, std::string_view prefab, Vec2 position) {
  const auto id = editor.create<typename Scenery::Key>();
  table.prefab.set(id, prefab);
  table.x.at(id) = to_scenery_steps(position.x);
  table.z.at(id) = to_scenery_steps(position.z);
  return id;
}

}  // namespace

TreeId plant(Editor& editor, std::string_view prefab, Vec2 position) {
  auto& trees = static_cast<Trees&>(editor.table(Kind::tree));
  const TreeId id = add_scenery(editor, trees, prefab, position);
  trees.flags.at(id) |= TreeFlag::growth;
  editor.pending.unsettled.push_back(InstanceId::of(id));
  return id;
}

PropId place_prop(Editor& editor, std::string_view prefab, Vec2 position, float angle) {
  auto& props = static_cast<Props&>(editor.table(Kind::prop));
  const PropId id = add_scenery(editor, props, prefab, position);
  props.angle.at(id) = static_cast<u16>(std::lround(angle * 32768 / pi));
  return id;
}

void terraform(Editor& editor, Vec2 centre, float radius, float metres) {
  TerrainPoints& points = editor.edit<TerrainSection>().points;
  for_each_cell_in(terrain_grid, Box::around(centre, radius), [&](size_t cell) {
    const float out = std::min(distance(terrain_grid.centre_of(cell), centre) / radius, 1.0F);
    const float rise = metres * TerrainPoints::steps_per_metre * (1 - out * out) * (1 - out * out);
    points.height.at(cell) =
        static_cast<u16>(clamped_index(static_cast<float>(points.height[cell]) + rise + 0.5F, 65536));
    if (points.height[cell] == 0) points.block_change.at(cell) = 0;
  });
}

}  // namespace cityvc
