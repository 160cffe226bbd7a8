// What a merge refuses, and what it keeps from harm.

#include <catch2/catch.hpp>

#include "sections/economy.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"
#include "support/merging.hpp"

using namespace cityvc;
using namespace cityvc::test;
using Catch::Contains;

namespace {

Play blob(const std::string& text, const Play& more = nothing) {
  return [=](Editor& e) {
    e.city().set_mod_data({"Lights", SharedBytes::copy_of(as_bytes(text))});
    more(e);
  };
}

std::string blob_of(const City& city) {
  return std::string(as_text(city.find_mod_data("Lights")->bytes->view()));
}

const Play east = [](Editor& e) { road(e, {{384, 0}, {584, 0}}); };
const Play west = [](Editor& e) { road(e, {{0, 0}, {-300, 0}}); };

}  // namespace

TEST_CASE("An unknown blob is taken if only they changed it and nothing was renumbered") {
  CHECK(blob_of(Fork(nothing, blob("theirs", west), played(town(), blob("base"))).city()) == "theirs");
}

TEST_CASE("An unknown blob that both changed is a conflict") {
  const Fork fork(blob("ours"), blob("theirs"), played(town(), blob("base")));
  CHECK(fork.conflicts() == Told{"mod_data: Both changed the mod data \"Lights\", which cityvc cannot read"});
  for (const Side side : {Side::base, Side::ours, Side::theirs})
    CHECK(blob_of(fork.city(side)) == side_name(side));
}

TEST_CASE("An unknown blob goes onto renumbered objects only by a choice for that very conflict") {
  const Fork fork(east, blob("theirs", west), played(town(), blob("base")));
  CHECK_THAT(fork.conflicts().at(0), Contains("Their objects were renumbered"));
  CHECK(blob_of(fork.city(Side::theirs)) == "base");
  CHECK_FALSE(
      merge_cities(fork.base, fork.ours, fork.theirs, {.mod_choices = {{"Lights", Side::theirs}}}).city);
  CHECK(blob_of(*merge_cities(fork.base, fork.ours, fork.theirs, {.choices = {{1, Side::theirs}}}).city) ==
        "theirs");
}

TEST_CASE("Mod data is never dropped without a conflict") {
  const Fork fork(
      nothing, [](Editor& e) { e.city().erase_mod_data("Lights"); }, played(town(), blob("base")));
  CHECK(fork.conflicts() == Told{"mod_data: Their save has lost the mod data \"Lights\""});
}

TEST_CASE("Lost assets are not spread as demolition") {
  const std::string fancy = "123456.Fancy Road_Data";
  const City start = played(town(), [&](Editor& e) {
    road(e, {{384, 0}, {450, 0}, {500, 0}, {550, 0}, {600, 0}, {650, 0}}, fancy);
  });
  const auto lose = [](size_t count) {
    return [=](Editor& e) {
      for (size_t i = 0; i < count; ++i)
        bulldoze(e, segment_at(e.city(), {625 - 50 * static_cast<float>(i), 0}));
    };
  };
  for (const Fork& fork : {Fork(west, lose(5), start), Fork(lose(5), west, start)}) {
    CHECK(fork.edits() == Told{"Built 0.3 km of Basic Road"});
    CHECK(fork.merge().lost_assets.at(0).count == 5);
    CHECK(told(start, *merge_cities(start, fork.ours, fork.theirs, {.bulldozed = {fancy}}).city).size() == 2);
  }
  CHECK(Fork(lose(5), lose(5), start).edits().empty());
  CHECK(Fork(nothing, lose(4), start).edits() == Told{"Removed 0.2 km of Fancy Road"});
}

TEST_CASE("One object of an asset that the save no longer lists is kept") {
  const auto list = [](Editor& e, const std::vector<ModInfo>& assets) {
    Metadata metadata = e.city().metadata();
    metadata.set("assets", assets);
    e.city().set_metadata(metadata);
  };
  const City start = played(town(), [&](Editor& e) {
    place_building(e, "770000.Tower_Data", {{900, 0}, 0, 8, 8}), list(e, {{"Tower", 770000}});
  });
  CHECK(Fork(
            nothing, [&](Editor& e) { bulldoze(e, BuildingId{3}), list(e, {}); }, start)
            .edits()
            .empty());
  CHECK(Fork(
            nothing, [&](Editor& e) { bulldoze(e, BuildingId{3}); }, start)
            .edits() == Told{"Removed Tower"});
}

TEST_CASE("Different cities are refused") {
  CHECK_THROWS_WITH(Fork(nothing, [](Editor& e) { e.city().edit_game().city_id.assign("another"); }).merge(),
                    Contains("different cities"));
}

TEST_CASE("A game update between the base and the sides is no obstacle") {
  const Play budget = [](Editor& e) {
    for (size_t row = 0; row < e.edit<EconomySection>().budgets.size(); ++row) {
      if (budget_name(e.city().format(), row) == "buses") e.edit<EconomySection>().budgets.day.at(row) = 55;
    }
  };
  const Play their_work = [&](Editor& e) {
    west(e), place_station(e, {900, 0}), grow_house(e, {120, -24}), bus_round(e, {0, 0}), budget(e);
  };
  const City ours = played(town(), east);
  for (const auto& [base_format, their_format] :
       {std::pair<Format, Format>{112029, 112029}, {114012, 118011}, {118011, 121034}}) {
    const City theirs = played(make_town({.format = their_format}), their_work);
    const City merged = *merge_cities(make_town({.format = base_format}), ours, theirs).city;
    CHECK(merged.format() == newest_format);
    CHECK(told(town(), merged) == told(town(), played(ours, their_work)));
  }
  const City older = make_town({.format = 118011});
  CHECK_THROWS_WITH(merge_cities(older, older, ours),
                    Contains("newer game") && Contains("merge the other way round"));
}

TEST_CASE("A limit that is passed only together is refused with each side's share") {
  const auto found = [](u64 seed, size_t count) {
    return [=](Editor& e) {
      for (size_t i = 0; i < count; ++i) add_area<DistrictId>(e, seed + i);
    };
  };
  CHECK_THROWS_WITH(Fork(found(100, 70), found(200, 60)).merge(),
                    Contains("limit of 127 districts: the base has 2, ours +70 and theirs +60"));
}

TEST_CASE("An opaque section stops a merge only if the merge needs it") {
  const Fork fork(east, [](Editor& e) { west(e), plant(e, "Conifer", {900, 900}); });
  CHECK_THROWS_WITH(merge_cities(fork.base, fork.ours, with_unknown_field(fork.theirs, TreeSection::tag)),
                    Contains("newer.crp") && Contains("TreeManager"));
  for (const std::string_view tag : {"PropManager", "AudioManager"}) {
    const City ours = with_unknown_field(fork.ours, tag);
    const MergeResult result = merge_cities(fork.base, ours, fork.theirs);
    CHECK(result.opaque.at(0).tag == tag);
    CHECK(result.city->same_bytes_as(ours, tag));
  }
  // Our vehicles may point at what they removed.
  const Fork removal(nothing, [](Editor& e) { bulldoze(e, BuildingId{2}); });
  CHECK_THROWS_WITH(
      merge_cities(removal.base, with_unknown_field(removal.ours, "VehicleManager"), removal.theirs),
      Contains("VehicleManager"));
}

TEST_CASE("The tree and prop mods' side tables merge with their objects") {
  const auto work = [](float x, float scale) {
    return [=](Editor& e) {
      const TreeId tree = plant(e, "Conifer", {x, 0});
      e.edit<TreeSection>().trees.scale.at(tree) = scale;
      const PropId prop = place_prop(e, "Bench", {x, 9});
      e.edit<PropSection>().props.scale.at(prop) = scale;
    };
  };
  const Play enable = [](Editor& e) {
    e.city().add_side_table(TreeSection::tag, "TreeScaling");
    e.city().add_side_table(PropSection::tag, "PropScaling");
  };
  const City modded = played(town(), enable);
  const City theirs = played(modded, work(-900, 3));
  const City both = *merge_cities(modded, played(modded, work(900, 2)), theirs).city;
  CHECK(both.get<TreeSection>().trees.scale[tree_at(both, {900, 0})] == 2);
  CHECK(both.get<TreeSection>().trees.scale[tree_at(both, {-900, 0})] == 3);
  CHECK(both.get<PropSection>().props.scale[PropId{2}] == 3);
  const City only_theirs = *merge_cities(town(), town(), theirs).city;
  CHECK(only_theirs.get<TreeSection>().trees.scale[tree_at(only_theirs, {-900, 0})] == 3);
  CHECK(only_theirs.get<TreeSection>().trees.scale[TreeId{1}] == 1);
}

TEST_CASE("Districts beyond the game's 25 tiles merge under 81 Tiles") {
  const Play enable = [](Editor& e) { e.city().add_side_table(DistrictSection::tag, "fakeDM"); };
  const auto far_district = [](float x) {
    return [=](Editor& e) {
      const auto district = add_area<DistrictId>(e, static_cast<u64>(x + 9000));
      paint_area(e, district, Box::around({x, 0}, 100));
      rename(e, InstanceId::of(district), x < 0 ? "Far West" : "Far East");
    };
  };
  const Fork fork(far_district(7000), far_district(-7000), played(town(), enable));
  CHECK(Survey(fork.city()).district_at({7000, 0}) == "Far East");
  CHECK(Survey(fork.city()).district_at({-7000, 0}) == "Far West");
  CHECK_THROWS_WITH(merge_cities(town(), town(), fork.theirs), Contains("81 Tiles"));
}
