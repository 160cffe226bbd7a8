#include <catch2/catch.hpp>

#include "city/city.hpp"
#include "report/json.hpp"
#include "support/program.hpp"
#include "support/real_files.hpp"

using namespace cityvc;
using Catch::Contains;

namespace {

City town() {
  City city = City::blank("Hometown", {});
  Metadata metadata = city.metadata();
  metadata.set("mods", std::vector<ModInfo>{{"Move It", 1619685021}});
  city.set_metadata(metadata);
  city.set_mod_data({"Notes", SharedBytes::copy_of(as_bytes("secret"))});
  return city.saved();
}

std::string flipped(const City& city) {
  std::string bytes(as_text(city.file().view()));
  bytes[bytes.size() / 2] ^= 1;
  return bytes;
}

Json info_of(const test::Sandbox& box, const std::string& file) {
  const test::Ran ran = box.cityvc({"info", file, "--json"});
  REQUIRE(ran.exit_code == 0);
  return Json::parse(ran.out);
}

}  // namespace

TEST_CASE("info gives the counts of the real maps") {
  const test::Sandbox box;
  const std::vector<std::vector<size_t>> expected{{553, 550, 2592, 0, 12, 8681, 0},
                                                  {2547, 2608, 15777, 6008, 0, 0, 2608}};
  const std::vector<std::string> maps = test::real_maps();
  for (size_t i = 0; i < maps.size(); ++i) {
    Json info = info_of(box, maps[i]);
    std::vector<size_t> counts;
    for (const char* key :
         {"nodes", "segments", "lanes", "zone_blocks", "buildings", "trees", "custom_names"})
      counts.push_back(info["counts"][key].get<size_t>());
    CHECK(counts == expected[i]);
  }
}

TEST_CASE("info opens every real package, and notes a wrong checksum in an asset") {
  const test::Sandbox box;
  for (const std::string& path : test::real_packages()) {
    CAPTURE(path);
    Json info = info_of(box, path);
    CHECK((info["kind"] == "map") == (path.find("/maps/") != std::string::npos));
    if (path.ends_with("wrong-checksum.crp"))
      CHECK_THAT(box.cityvc({"info", path}).out, Contains("(wrong checksum)"));
  }
}

TEST_CASE("info lists mods with links, and mod data") {
  const test::Sandbox box;
  box.write("a.crp", town().file().view());
  CHECK_THAT(box.cityvc({"info", "a.crp"}).out, Contains("Hometown (save") &&
                                                    Contains("filedetails/?id=1619685021") &&
                                                    Contains("6 bytes  Notes"));
  CHECK(info_of(box, "a.crp")["opaque"] == Json::array());
}

TEST_CASE("info warns at 90% of a limit, and does not count the whole city as a district") {
  const test::Sandbox box;
  City city = town();
  const auto add = [&](Kind kind, size_t slot) {
    Table& table = city.edit_table_of(kind);
    if (!table.slot_row(slot)) table.column(0).set_number(table.insert_slot(slot), 0, 1);
  };
  for (size_t slot = 1; slot <= 230; ++slot) add(Kind::line, slot);
  for (size_t slot = 0; slot <= 2; ++slot) add(Kind::district, slot);
  box.write("a.crp", city.saved().file().view());
  Json info = info_of(box, "a.crp");
  CHECK(info["near_limit"] == Json::array({"transit_lines"}));
  CHECK(info["counts"]["districts"] == 2);
  CHECK_THAT(box.cityvc({"info", "a.crp"}).out, Contains("90%  near the limit"));
}

TEST_CASE("info names a section that does not decode, says where, and does the rest") {
  const test::Sandbox box;
  const City city = town();
  Package package = city.package();
  std::string stream(as_text(package.city_data()->bytes.view()));
  const std::string opening = opening_tag("TreeManager");
  stream.erase(stream.find(opening) + opening.size(), 100);
  package.replace(*package.city_data(), SharedBytes::copy_of(as_bytes(stream)));
  box.write("a.crp", package.to_bytes().view());
  Json info = info_of(box, "a.crp");
  CHECK(info["opaque"] == Json::array({"TreeManager"}));
  CHECK_THAT(info["opaque_details"][0]["reason"].get<std::string>(), Contains("decoding stopped at trees."));
  CHECK_FALSE(info["counts"].contains("trees"));
  CHECK(info["counts"]["nodes"] == 0);
}

TEST_CASE("info says what it can of a save in an unknown format") {
  const test::Sandbox box;
  Package package = town().package();
  package.replace(*package.city_data(), SharedBytes::copy_of(as_bytes("from a later game")));
  box.write("a.crp", package.to_bytes().view());
  Json info = info_of(box, "a.crp");
  CHECK(info["opaque"] == Json::array({"Hometown_Data"}));
  CHECK(info["mods"][0]["name"] == "Move It");
}

TEST_CASE("info refuses a damaged file, and reports on it without its content") {
  const test::Sandbox box;
  const std::vector<std::pair<std::string, std::string>> cases{{"", "empty"},
                                                               {"hello", "not a Cities"},
                                                               {flipped(town()), "checksum"},
                                                               {flipped(town()).substr(0, 900), "cut short"}};
  for (const auto& [bytes, cause] : cases) {
    box.write("bad.crp", as_bytes(bytes));
    const test::Ran ran = box.cityvc({"info", "bad.crp"});
    CHECK(ran.exit_code == 2);
    CHECK_THAT(ran.err, Contains("bad.crp") && Contains(cause));
    CHECK(box.cityvc({"info", "bad.crp", "--report", "r.json", "--force"}).exit_code == 0);
    CHECK_THAT(box.read("r.json"),
               Contains(cause) && !Contains("Hometown") && !Contains("secret") && !Contains("bad.crp"));
  }
}

TEST_CASE("A report replaces a file only with --force, and never a save") {
  const test::Sandbox box;
  box.write("a.crp", town().file().view());
  CHECK(box.cityvc({"info", "--report", "a.crp"}).exit_code == 0);
  CHECK_THAT(box.read("a.crp.report.json"), Contains("NetManager"));
  CHECK(box.cityvc({"info", "--report", "a.crp"}).exit_code == 2);
  CHECK(box.cityvc({"info", "a.crp", "--report", "a.crp", "--force"}).exit_code == 2);
  CHECK(box.read("a.crp") == as_text(town().file().view()));
}
