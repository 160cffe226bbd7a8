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

void place(City& city, u32 slot, std::string_view prefab) {
  Props& props = city.edit<PropSection>().props;
  props.flags.at(props.insert(PropId{slot})) = created_flag;
  props.prefab.set(PropId{slot}, prefab);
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

TEST_CASE("The blob of a mod that a newer one replaced is carried unread, and adds no slots") {
  using Keys = std::pair<std::string, std::string>;
  for (const auto& [newer, older] :
       {Keys{"MoreTrees", "TreeAnarchy"}, Keys{"TreeScaling", "TreeAnarchy"},
        Keys{"TreeScaling", "mabako/unlimiter"}, Keys{"PropSnapping", "EManagers/PropAnarchy"}}) {
    const std::string blob = blob_of(town_with({older}).saved(), older);
    const City before = town_with({newer}).saved();
    City city = with_blob(before, older, blob);
    for (const Kind kind : {Kind::tree, Kind::prop})
      CHECK(city.table_of(kind)->capacity() == before.table_of(kind)->capacity());
    plant(city, 3, "Oak");
    place(city, 3, "Bench");
    CHECK(blob_of(city.saved(), older) == blob);
  }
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

  // Any kind fits in any slot, and a kind outlives the last tree of it in the game's own slots.
  plant(city, 262146, "Palm");
  city.edit<TreeSection>().trees.erase(TreeId{1});
  const City replanted = city.saved();
  const Trees& later = replanted.get<TreeSection>().trees;
  CHECK(later.prefab[TreeId{262144}] == "Oak");
  CHECK(later.prefab[TreeId{262145}].empty());
  CHECK(later.prefab_number[TreeId{262145}] == 9);
  CHECK(later.prefab[TreeId{262146}] == "Palm");

  Trees& edited = city.edit<TreeSection>().trees;
  edited.copy_row(edited.insert(TreeId{262147}), trees, trees.row(TreeId{262145}));
  CHECK_THROWS_WITH(city.saved(), Catch::Contains("Unlimited Trees cannot store"));
}

TEST_CASE("Trees and props that a mod has not seen get their natural size and colour") {
  for (const std::string_view key : {"PropScaling", "EManagers/PropAnarchy"}) {
    City city = City::blank("Town", {});
    plant(city, 1, "Oak");
    place(city, 1, "Bench");
    city.add_side_table(TreeSection::tag, "TreeScaling");
    city.add_side_table(PropSection::tag, key);
    const auto is_natural = [&](const City& town, u32 slot) {
      const Props& props = town.get<PropSection>().props;
      const PropId id{slot};
      return town.get<TreeSection>().trees.scale[TreeId{slot}] == 1 &&
             (key == "PropScaling" ? props.scale[id] == 1
                                   : props.own_scale[id] == 1 && props.colour[id] == Vec4{1, 1, 1, 1});
    };
    CHECK(is_natural(city, 1));
    plant(city, 2, "Oak");
    place(city, 2, "Bench");
    CHECK(is_natural(city.saved(), 1));
    CHECK(is_natural(city.saved(), 2));
  }
}

TEST_CASE("The last slot that a mod adds holds a kind that no other slot has") {
  for (const std::string_view key : {"MoreTrees", "TreeAnarchy", "mabako/unlimiter"}) {
    City city = town_with({key, "EManagers/PropAnarchy"});
    const TreeId tree = TreeId::of(city.get<TreeSection>().trees.capacity() - 1);
    const PropId prop = PropId::of(city.get<PropSection>().props.capacity() - 1);
    plant(city, 1, "Oak");
    plant(city, tree.value, "Palm");
    place(city, prop.value, "Bench");
    const City saved = city.saved();
    CHECK(saved.get<TreeSection>().trees.prefab[tree] == "Palm");
    CHECK(saved.get<PropSection>().props.prefab[prop] == "Bench");
  }
}

TEST_CASE("A Prop Anarchy blob that is left over from an earlier save is not believed") {
  const auto with_prop = [](City city, std::string_view prefab) {
    place(city, 3, prefab);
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
