#include "city/summary.hpp"

#include <catch2/catch.hpp>

#include "sections/trees.hpp"

using namespace cityvc;

TEST_CASE("Workshop assets are gathered by item, from the metadata and from prefabs in use") {
  City city = City::blank("Town", {});
  Metadata metadata = city.metadata();
  metadata.set("assets", std::vector<ModInfo>{{"Local"}, {"Tree Pack", 900000002}, {"Unused", 900000003}});
  city.set_metadata(metadata);
  Trees& trees = city.edit<TreeSection>().trees;
  for (const char* prefab : {"900000002.Oak_Data", "900000002.Elm_Data", "900000001.Fir_Data", "Beech",
                             "2020.Pine_Data", "900000005x.Ash", "900000004.Felled_Data"}) {
    const auto id = TreeId::of(trees.size() + 1);
    trees.flags.at(trees.insert(id)) = created_flag;
    trees.prefab.set(id, prefab);
  }
  trees.erase(TreeId{7});
  city = city.saved();

  CHECK(required_content(city).assets == std::vector<RequiredAsset>{{900000001, "Fir", 1},
                                                                    {900000002, "Tree Pack", 2},
                                                                    {900000003, "Unused", 0},
                                                                    {ModInfo::no_workshop_id, "Local", 0}});
  CHECK(listed_content(city.package()).assets.size() == 3);
  const std::vector<ObjectCount> counts = object_counts(city);
  const auto found = std::ranges::find(counts, Kind::tree, &ObjectCount::kind);
  REQUIRE(found != counts.end());
  CHECK(found->count == 6);
  CHECK(found->limit == 262143);
}

TEST_CASE("A count is near its limit from 90% on") {
  CHECK(ObjectCount{Kind::line, 90, 100}.is_near_limit());
  CHECK_FALSE(ObjectCount{Kind::line, 89, 100}.is_near_limit());
  CHECK_FALSE(ObjectCount{Kind::event, 5, 0}.is_near_limit());
}
