#include "sample/land.hpp"

#include "city/ground.hpp"
#include "edit/landscape.hpp"
#include "sections/resources.hpp"
#include "sections/water_flow.hpp"
#include "sections/weather.hpp"

namespace cityvc {
namespace {

float eased(float t) {
  t = std::clamp(t, 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

float mixed(float from, float to, float share) { return from + (to - from) * share; }

/// Smooth values from 0 to 1, in patches about `scale` metres across.
class Noise {
 public:
  Noise(Random& random, float scale) : scale_(scale) {
    for (float& value : values_) value = random.between(0, 1);
  }

  float at(Vec2 point) const {
    // Turned, so that the patches do not line up with the map's edges.
    const Vec2 place =
        Vec2{dot(point, {0.8F, 0.6F}) + map_size, cross(point, {0.8F, 0.6F}) + map_size} * (1 / scale_);
    const auto x = static_cast<u32>(place.x);
    const auto z = static_cast<u32>(place.z);
    const float east = eased(place.x - static_cast<float>(x));
    const auto along = [&](u32 row) {
      return mixed(values_[row % side * side + x % side], values_[row % side * side + (x + 1) % side], east);
    };
    return mixed(along(z), along(z + 1), eased(place.z - static_cast<float>(z)));
  }

 private:
  static constexpr size_t side = 64;
  std::array<float, side * side> values_{};
  float scale_;
};

void spread_resources(Editor& editor, Random& random) {
  ResourceCells& cells = editor.edit<ResourceSection>().cells;
  for (const std::span<u8> amounts : {cells.ore.all(), cells.oil.all(), cells.fertility.all()}) {
    const Noise deposits(random, 700);
    for (size_t cell = 0; cell < amounts.size(); ++cell) {
      const float richness = deposits.at(ResourceCells::shape.centre_of(cell)) - 0.85F;
      amounts[cell] = static_cast<u8>(clamped_index(richness * 3000, 256));
    }
  }
}

void shelter_from_wind(Editor& editor) {
  constexpr GridShape grid{128, map_size / 128};
  WindCells& cells = editor.edit<WeatherSection>().wind_cells;
  const TerrainPoints& terrain = editor.city().get<TerrainSection>().points;
  for (size_t cell = 0; cell < cells.size(); ++cell)
    cells.own_height.at(cell) = cells.total_height.at(cell) =
        terrain.height[terrain_grid.cell_at(grid.centre_of(cell))];
}

void add_spring(WaterFlowSection& water, Vec2 place) {
  WaterSources& sources = water.sources;
  const size_t index = sources.append();
  sources.input.at(index) = sources.output.at(index) = at_height(place, sea_level);
  sources.type.at(index) = WaterSources::natural;
  sources.target_level.at(index) = static_cast<u16>(sea_level * TerrainPoints::steps_per_metre);
  sources.input_rate.at(index) = sources.output_rate.at(index) = 20000;
}

}  // namespace

void shape_land(Editor& editor, Random& random, const Box& town, float river_x) {
  const Noise ranges(random, 1500);
  const Noise knolls(random, 450);
  const float phase = random.between(0, 2 * pi);
  const auto river_at = [&](float z) {
    return river_x + 90 * std::sin(z / 420 + phase) + 25 * std::sin(z / 170 + 2 * phase);
  };
  const std::span<u16> heights = editor.edit<TerrainSection>().points.height.all();
  auto& water = editor.edit<WaterFlowSection>();
  const Box plain = town.grown(400);
  for (size_t z = 0; z < terrain_grid.side; ++z) {
    const float river = river_at(terrain_grid.centre_of(z * terrain_grid.side).z);
    for (size_t cell = z * terrain_grid.side; cell < (z + 1) * terrain_grid.side; ++cell) {
      const Vec2 point = terrain_grid.centre_of(cell);
      const float range = ranges.at(point);
      const float knoll = knolls.at(point);
      // The highway and the railway run east and west, so the hills are lower there.
      const float wildness = eased((plain.low.z - point.z) / 1200) +
                             0.4F * eased(std::max(plain.low.x - point.x, point.x - plain.high.x) / 1500);
      const float land =
          bank_height + 2 + 22 * range + 5 * knoll + wildness * range * (130 * range + 45 * knoll);
      const float coast = plain.high.z + 500 + 600 * range + 120 * knoll;
      const float inland = std::min(std::abs(point.x - river) - 30, (coast - point.z) / 2);
      const float bank = mixed(sea_level - 9, bank_height + 1, eased(inland / 45));
      const float height = mixed(bank, land, eased((inland - 45) / 500));
      heights[cell] = static_cast<u16>(height * TerrainPoints::steps_per_metre);
      if (height < sea_level)
        water.points.depth.at(cell) = static_cast<u16>((sea_level - height) * TerrainPoints::steps_per_metre);
    }
  }
  *water.sea_level = sea_level;
  add_spring(water, {river_at(-8500), -8500});
  spread_resources(editor, random);
  shelter_from_wind(editor);
}

void plant_forests(Site& site, Random& random, const Box& box, size_t count) {
  const Noise woods(random, 380);
  ResourceCells& cells = site.editor.edit<ResourceSection>().cells;
  while (count > 0) {
    const Vec2 place{random.between(box.low.x, box.high.x), random.between(box.low.z, box.high.z)};
    const bool wooded = woods.at(place) > random.between(0.64F, 0.74F) || random.one_in(60);
    if (!wooded || !site.is_dry(place) || !site.is_bare(Box::around(place, 3))) continue;
    plant(site.editor, random.pick(tree_prefabs), place);
    const size_t cell = ResourceCells::shape.cell_at(place);
    cells.forest.at(cell) = cells.trees.at(cell) = static_cast<u8>(std::min(cells.forest[cell] + 30, 255));
    --count;
  }
}

void furnish_streets(Site& site, Random& random, size_t count) {
  std::vector<SegmentId> streets;
  for (const SegmentId id : site.network.segments.ids()) {
    if (site.is_street(id)) streets.push_back(id);
  }
  for (size_t i = 0; i < count; ++i) {
    const SegmentId street = random.pick(streets);
    const Curve curve = site.network.curve(street);
    const float t = random.between(0.3F, 0.7F);
    const Vec2 along = curve.direction(t).flat() * (random.one_in(2) ? 1 : -1);
    const Vec2 kerb = curve.at(t).flat() + left_of(along) * (site.network.info(street).half_width + 0.5F);
    place_prop(site.editor, random.pick(prop_prefabs), kerb, std::atan2(along.z, along.x));
  }
}

}  // namespace cityvc
