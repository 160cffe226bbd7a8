#include <catch2/catch.hpp>

#include "city/city.hpp"
#include "sections/areas.hpp"
#include "sections/districts.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"
#include "sections/water_grid.hpp"

using namespace cityvc;

namespace {

City town_with(std::initializer_list<std::string_view> keys) {
  City city = City::blank("Town", {});
  for (const std::string_view key : keys) city.add_side_table(City::side_table_owner(key), key);
  return city;
}

std::string blob_of(const City& city, std::string_view key) {
  return std::string(as_text(city.find_mod_data(key)->bytes->view()));
}

/// The city as it opens with this blob in its file.
City with_blob(City city, const std::string& key, const std::string& blob) {
  city.set_mod_data({key, SharedBytes::copy_of(as_bytes(blob))});
  return {city.saved().file(), "Town"};
}

void plant(City& city, u32 slot, std::string_view prefab) {
  Trees& trees = city.edit<TreeSection>().trees;
  trees.flags.at(trees.insert(TreeId{slot})) = created_flag;
  trees.prefab.set(TreeId{slot}, prefab);
}

}  // namespace

TEST_CASE("With 81 Tiles 2, the game's own grids hold the middle of the wide ones") {
  City city = town_with({"fakeGAM", "fakeDM", "fakeWM"});
  const Vec2 inside{1000, -2000};
  const Vec2 outside{8000, 0};
  const PaintCell<DistrictId> painted{.areas{{{7}, {0}, {1}, {2}}}};
  auto& tiles = city.edit<AreaSection>();
  auto& paint = city.edit<DistrictSection>().district_paint();
  WaterCells& cells = city.edit<WaterGridSection>().cells();
  for (const Vec2 point : {inside, outside}) {
    tiles.unlock(tiles.tiles().shape().cell_at(point));
    paint.set(paint.shape().cell_at(point), painted);
    cells.conductivity.at(cells.insert(CellId::of(cells.shape().cell_at(point)))) = 99;
  }

  const City saved = city.saved();
  const auto& areas = saved.get<AreaSection>();
  CHECK(*areas.owned_count == 2);
  CHECK(areas.tiles().order[size_t{4 * 9 + 8}] == 2);
  CHECK(areas.game_tiles.order[size_t{1 * 5 + 3}] == 1);
  const auto& game_paint = saved.get<DistrictSection>().game_district_paint;
  CHECK(game_paint.get(game_paint.shape().cell_at(inside)) == painted);
  CHECK(std::ranges::count(game_paint.area1.all(), DistrictId{7}) == 1);
  const auto& water = saved.get<WaterGridSection>();
  CHECK(water.cells().size() == 2);
  CHECK(water.game.cells.size() == 1);
  CHECK(water.game.cells.contains(CellId::of(UtilityCells::game_shape.cell_at(inside))));
}

TEST_CASE("A blob of an unknown version, or one cut short, makes its section opaque and says so") {
  const City plain = City::blank("Town", {}).saved();
  for (const SectionType& type : section_types()) {
    for (const SideTable& side : plain.get(type.tag).side_tables()) {
      const std::string key(side.key);
      CAPTURE(key);
      City source = plain;
      source.add_side_table(type.tag, key);
      std::string blob = blob_of(source.saved(), key);
      CHECK(with_blob(plain, key, blob).status(type.tag).problem.empty());
      CHECK_THAT(with_blob(plain, key, blob.substr(0, blob.size() - 1)).status(type.tag).problem,
                 Catch::Contains(key));
      blob[1] = 9;
      CHECK_THAT(with_blob(plain, key, blob).status(type.tag).problem,
                 Catch::Contains(key) && Catch::Contains("knows only version"));
    }
  }
}

TEST_CASE("Tree Anarchy's values stay with their trees when an earlier tree is removed") {
  City city = town_with({"TreeAnarchy"});
  for (const u32 slot : {5, 9, 300000}) {
    plant(city, slot, "Oak");
    city.edit<TreeSection>().trees.extra_scale.at(TreeId{slot}) = static_cast<float>(slot);
  }
  city = city.saved();
  city.edit<TreeSection>().trees.erase(TreeId{5});
  city = city.saved();
  CHECK(city.get<TreeSection>().trees.extra_scale[TreeId{9}] == 9);
  CHECK(city.get<TreeSection>().trees.extra_scale[TreeId{300000}] == 300000);
}

TEST_CASE("The blob of a tree mod that a newer one replaced is carried unread") {
  City city = with_blob(town_with({"MoreTrees"}).saved(), "TreeAnarchy", "left over");
  plant(city, 300000, "Oak");
  CHECK(blob_of(city.saved(), "TreeAnarchy") == "left over");
}

TEST_CASE("A packed Unlimited Trees blob names its trees from the game's own table") {
  City city = City::blank("Town", {});
  plant(city, 1, "Oak");
  // Version 3, limit 0x50000, two trees, two reserved numbers, packed; then flags, prefab, x and z of each.
  const std::vector<u16> words{3, 5, 0, 0, 2, 0, 0, 0, 0, 1, 1, 0, 10, 20, 1, 8, 30, 40};
  city = with_blob(city.saved(), "mabako/unlimiter",
                   {reinterpret_cast<const char*>(words.data()), 2 * words.size()});
  city.edit<TreeSection>();
  const City saved = city.saved();
  const Trees& trees = saved.get<TreeSection>().trees;
  CHECK(trees.capacity() == 0x50000);
  CHECK(trees.prefab[TreeId{262144}] == "Oak");
  CHECK(trees.prefab_number[TreeId{262145}] == 9);
  CHECK(trees.z[TreeId{262145}] == 40);

  plant(city, 262146, "Palm");
  CHECK_THROWS_WITH(city.saved(), Catch::Contains("Unlimited Trees cannot store"));
}

TEST_CASE("A Prop Anarchy blob that is left over from an earlier save is not believed") {
  const auto with_prop = [](City city, std::string_view prefab) {
    Props& props = city.edit<PropSection>().props;
    props.flags.at(props.insert(PropId{3})) = created_flag;
    props.prefab.set(PropId{3}, prefab);
    return city.saved();
  };
  const std::string key = "EManagers/PropAnarchy";
  const City city =
      with_blob(with_prop(town_with({}), "Bench"), key, blob_of(with_prop(town_with({key}), "Bin"), key));
  CHECK_THAT(city.status(PropSection::tag).problem, Catch::Contains("left over"));
}

TEST_CASE("A wide grid that is left over from an earlier save is not believed") {
  City city = City::blank("Town", {});
  city.edit<AreaSection>().unlock(12);
  city = with_blob(city.saved(), "fakeGAM", blob_of(town_with({"fakeGAM"}).saved(), "fakeGAM"));
  CHECK_THAT(city.status(AreaSection::tag).problem, Catch::Contains("left over"));
}
