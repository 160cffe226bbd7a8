// Where `commit` puts a save, and how saves get in and out of the game's folders.

#include "base/system.hpp"
#include "city/own_data.hpp"
#include "history/fixtures.hpp"
#include "sections/buildings.hpp"
#include "support/repo.hpp"
#include "support/town.hpp"

using namespace cityvc;
using namespace cityvc::test;
using Catch::Contains;

namespace {

constexpr Vec2 anns{1000, 0};
constexpr Vec2 bobs{1000, 500};
constexpr Vec2 later{1000, 1000};
constexpr Vec2 mistake{1000, 1500};
constexpr std::string_view asset = "123456789.Kiosk_Data";

struct Started : Repo {
  Started() { save(town(), "Ann"); }
  /// With a stamp or without: the rules hold either way.
  City load(bool stamped) const { return stamped ? checked_out() : at("HEAD"); }
};

City with_trees(const City& city, float z) {
  return played(city, [&](Editor& editor) { plant(editor, "Conifer", {2000, z}); });
}

size_t kiosks(const City& city) {
  const Buildings& buildings = city.get<BuildingSection>().buildings;
  size_t count = 0;
  for (const Row row : buildings.rows()) count += buildings.prefab[row] == asset ? 1 : 0;
  return count;
}

City with_kiosks(const City& city) {
  return played(city, [](Editor& editor) {
    for (const float x : {0.F, 50.F, 100.F, 150.F, 200.F, 250.F})
      place_building(editor, asset, {{x, 800}, 0, 2, 2});
  });
}

City without_kiosks(const City& city) {
  return played(city, [&](Editor& editor) {
    for (const float x : {0.F, 50.F, 100.F, 150.F, 200.F, 250.F})
      bulldoze(editor, building_at(city, {x, 800}));
  });
}

}  // namespace

TEST_CASE("A save played from the tip becomes the tip, whoever made that") {
  const bool stamped = GENERATE(false, true);
  const Started box;
  CHECK_THAT(box.save(with_road(box.load(stamped), anns), "Ann"), has("placing", "tip"));
  const City save = with_road(box.load(stamped), bobs);
  CHECK_THAT(box.save(save, "Bob"), has("placing", "tip"));
  CHECK_THAT(box.save(with_trees(save, 0), "Bob"), has("placing", "tip"));
  CHECK(same_bytes(box.at("HEAD~").file().view(), save.file().view()));
}

TEST_CASE("Playing on from an old save never undoes a friend's work") {
  const bool stamped = GENERATE(false, true);
  const Started box;
  const std::string first = box.id("HEAD");
  City game = box.load(stamped);
  box.save(with_road(game, bobs), "Bob");
  // Both now have the same clock, counter and slots.
  game = with_road(game, anns);
  box.write("next.crp", game.file().view());
  CHECK_THAT(
      box.ends(1, {"status", "next.crp", "--author", "Ann"}),
      Contains("played from " + first.substr(0, 8)) && Contains("would merge") && Contains("Basic Road"));
  CHECK_THAT(box.save(game, "Ann"), has("placing", "merged") && has("played_from", first));
  CHECK(same_bytes(box.at("HEAD^1").file().view(), game.file().view()));
  CHECK_THAT(box.save(game, "Ann"), has("placing", "unchanged"));
  const std::string own = box.id("HEAD^1");
  CHECK_THAT(box.save(with_road(game, later), "Ann"), has("placing", "merged") && has("played_from", own));
  const City tip = box.at("HEAD");
  for (const Vec2 place : {anns, bobs, later}) CHECK(nodes_at(tip, place) == 1);
  CHECK_THAT(box.ok({"branch"}), !Contains("save-by"));
  CHECK_THAT(box.save(with_trees(box.load(stamped), 0), "Ann"), has("placing", "tip"));
  check_with_git(box);
}

TEST_CASE("Work in a paused game, which moves no clock or counter, is told apart too") {
  const Started box;
  City bob = town();
  for (int i = 0; i < 6; ++i) box.save(bob = with_trees(bob, static_cast<float>(20 * i)), "Bob");
  CHECK_THAT(box.save(with_trees(town(), 500), "Ann"), has("placing", "merged"));
  CHECK(box.at("HEAD").table_of(Kind::tree)->size() == town().table_of(Kind::tree)->size() + 7);
}

TEST_CASE("Reloading after a mistake never brings the mistake back") {
  const bool stamped = GENERATE(false, true);
  const bool friend_worked = GENERATE(false, true);
  const Started box;
  const City start = box.load(stamped);
  const City good = with_road(start, anns);
  box.save(good, "Ann");
  box.save(with_road(good, mistake), "Ann");
  if (friend_worked) box.save(with_road(start, bobs), "Bob");
  const std::string left = box.id("HEAD");
  // She has played further than the first time, so the clock alone cannot tell.
  CHECK_THAT(box.save(with_road(with_road(good, later), {2000, 0}), "Ann"),
             has("placing", friend_worked ? "merged" : "reloaded"));
  const City tip = box.at("HEAD");
  CHECK(nodes_at(tip, mistake) == 0);
  CHECK(nodes_at(tip, later) == 1);
  CHECK(nodes_at(tip, bobs) == (friend_worked ? 1 : 0));
  CHECK(box.id("abandoned-" + left.substr(0, 8)) == left);
}

TEST_CASE("A friend who had loaded the mistake does not bring it back either") {
  const Started box;
  const City start = box.checked_out();
  box.save(with_road(start, mistake), "Ann");
  box.save(with_road(start, bobs), "Bob");
  const City loaded_by_bob = box.checked_out();
  box.save(with_road(with_road(start, anns), {2000, 0}), "Ann");
  REQUIRE(nodes_at(box.at("HEAD"), mistake) == 0);
  CHECK_THAT(box.save(with_road(loaded_by_bob, later), "Bob"), has("placing", "merged"));
  const City tip = box.at("HEAD");
  CHECK(nodes_at(tip, mistake) == 0);
  for (const Vec2 road : {anns, bobs, later}) CHECK(nodes_at(tip, road) == 1);
}

TEST_CASE("Merging a save of unknown descent does not roll a friend's work back") {
  const Repo box;
  box.save(with_road(town(), anns), "Ann");
  const std::string tip = box.id("HEAD");
  CHECK_THAT(box.save(with_road(town(), bobs), "Bob"), has("placing", "side_branch"));
  CHECK_THAT(box.refusal({"merge", "save-by-Bob"}), Contains("unknown descent"));
  CHECK(box.id("HEAD") == tip);
}

TEST_CASE("Reverting the merge that a commit made asks whose work to undo") {
  const Started box;
  box.save(with_road(town(), anns), "Ann");
  box.save(with_road(town(), bobs), "Bob");
  CHECK_THAT(box.refusal({"revert", "HEAD"}), Contains("Say which to undo"));
}

TEST_CASE("What two sides mined apart is no painting") {
  const Repo box;
  box.ok({"sample", "s"});
  CHECK_THAT(box.ends(1, {"diff", "s/ours.crp", "s/theirs.crp"}), !Contains(" ore") && !Contains(" oil"));
}

TEST_CASE("No document or sample is written over a save") {
  const Repo box;
  box.save(town(), "Ann");
  box.ok({"restore", "HEAD", "-o", "base.crp"});
  box.ok({"restore", "HEAD", "-o", "backup"});
  box.ok({"export", "HEAD", "-o", "city.json"});
  for (const char* output : {"base.crp", "backup", "new.CRP"}) {
    CHECK_THAT(box.refusal({"export", "base.crp", "-f", "-o", output}), Contains("game file"));
    CHECK_THAT(box.refusal({"merge-file", "city.json", "city.json", "city.json", "-f", "-o", output}),
               Contains("game file"));
  }
  CHECK_THAT(box.refusal({"sample", ".", "--from", "base.crp", "-f"}), Contains("--from reads"));
}

TEST_CASE("Bulldozing all that one has just built is no reload") {
  const Started box;
  const City built = with_road(town(), anns);
  box.save(built, "Ann");
  const std::string tip = box.id("HEAD");
  const City cleared = played(built, [&](Editor& editor) { bulldoze(editor, segment_at(built, anns)); });
  CHECK_THAT(box.save(with_road(cleared, later), "Ann"), has("placing", "tip") && has("played_from", tip));
}

TEST_CASE("One's own version that was shared is not abandoned") {
  const Started box;
  box.save(with_road(town(), anns), "Ann");
  box.run({"git", "update-ref", "refs/remotes/origin/main", "HEAD"});
  CHECK_THAT(box.save(with_road(town(), later), "Ann"), has("placing", "merged"));
  CHECK(nodes_at(box.at("HEAD"), anns) == 1);
}

TEST_CASE("A save that cannot be traced is the tip only if nobody else could lose") {
  const Repo box;
  box.save(with_road(town(), anns), "Ann");
  const std::string tip = box.id("HEAD");
  CHECK_THAT(box.save(with_road(town(), bobs), "Bob"),
             has("placing", "side_branch") && has("branch", "save-by-Bob"));
  CHECK(box.id("HEAD") == tip);
  CHECK_THAT(box.save(town(), "Ann"), has("placing", "tip"));
  CHECK_THAT(box.save(with_road(town(), bobs), "Bob", {"--replace"}), has("placing", "tip"));
  CHECK(nodes_at(box.at("HEAD"), anns) == 0);
}

TEST_CASE("A conflict never keeps a save from being stored") {
  const Started box;
  box.save(with_road(town(), anns), "Bob");
  const std::string tip = box.id("HEAD");
  const City crossing = played(town(), [](Editor& editor) { road(editor, {{1040, -40}, {1040, 40}}); });
  CHECK_THAT(box.save(crossing, "Ann", {}, 1), has("placing", "conflicts"));
  CHECK(box.id("HEAD") == tip);
  CHECK(same_bytes(box.at("save-by-Ann").file().view(), crossing.file().view()));
  SECTION("and play goes on") {
    box.save(with_road(crossing, later), "Ann", {}, 1);
    box.ok({"resolve", "1", "theirs"});
    CHECK(nodes_at(box.at("HEAD"), later) == 1);
    CHECK(nodes_at(box.at("HEAD"), anns) == 1);
    CHECK_THAT(box.ok({"branch"}), !Contains("save-by"));
  }
  SECTION("or the merge is dropped") {
    CHECK_THAT(box.ok({"merge", "--abort"}), Contains("stays on the branch save-by-Ann"));
    CHECK(nodes_at(box.at("save-by-Ann"), {1040, 40}) == 1);
  }
}

TEST_CASE("A different city gets a branch of its own") {
  const Started box;
  const std::string tip = box.id("HEAD");
  const City other =
      played(town(), [](Editor& editor) { editor.city().edit_game().city_id.assign("other"); });
  CHECK_THAT(box.save(other, "Ann"), has("placing", "other_city") && has("branch", "Town"));
  CHECK_THAT(box.save(with_road(other, anns), "Ann"), has("placing", "other_city") && has("branch", "Town"));
  CHECK(box.id("HEAD") == tip);
  CHECK_THAT(box.refusal({"merge", "Town"}), Contains("no version in common"));
}

TEST_CASE("Objects whose asset a player lacks are kept for the others") {
  const Started box;
  box.save(with_kiosks(town()), "Ann");
  CHECK_THAT(box.run({"git", "show", "HEAD:needs.json"}).out, Contains("123456789"));
  box.ok({"branch", "old"});
  const City lacking = with_road(without_kiosks(box.checked_out()), bobs);
  SECTION("by default, also in later saves") {
    CHECK_THAT(box.save(lacking, "Bob"), has("prefab", std::string(asset)));
    CHECK(same_bytes(box.at("HEAD~").file().view(), lacking.file().view()));
    CHECK(kiosks(box.at("HEAD")) == 6);
    box.save(with_road(lacking, later), "Bob");
    CHECK(kiosks(box.at("HEAD")) == 6);
    CHECK(nodes_at(box.at("HEAD"), later) == 1);
  }
  SECTION("unless they were bulldozed, which later merges honour") {
    if (GENERATE(false, true)) {
      box.save(lacking, "Bob", {"--bulldozed"});
    } else {
      box.write("a.crp", lacking.file().view());
      CHECK_THAT(box.on_terminal("commit a.crp --author Bob", "n\n"), Contains("Keep them for the others?"));
    }
    CHECK(kiosks(box.at("HEAD")) == 0);
    box.ok({"switch", "old"});
    box.save(with_road(box.at("HEAD"), anns), "Ann");
    box.ok({"merge", "main"});
    CHECK(kiosks(box.at("HEAD")) == 0);
  }
  check_with_git(box);
}

TEST_CASE("Autosaves stay off the branch, and gc thins out the old ones") {
  const Started box;
  const std::string tip = box.id("HEAD");
  // Only git can date a commit in the past.
  std::vector<std::string> old;
  for (int i = 1; i <= 4; ++i) {
    box.save(with_trees(town(), static_cast<float>(-100 * i)), "Ann", {"--autosave"});
    const std::string ref = "refs/autosaves/0000000" + std::to_string(i);
    old.push_back(
        box.run({"env", "GIT_AUTHOR_DATE=2020-01-01T12:00:0" + std::to_string(i), "git", "-c", "user.name=A",
                 "-c", "user.email=a@b", "commit-tree", "-m", "Old", ref + "^{tree}"})
            .out.substr(0, 40));
    box.run({"git", "update-ref", ref, old.back()});
  }
  box.run({"git", "gc", "-q", "--prune=now"});
  const std::string manifest = box.id(old[1] + ":cityvc.json");
  box.ok({"tag", "dear", old[0]});
  for (int i = 0; i < 10; ++i) {
    box.write("AutoSave.crp", with_trees(town(), static_cast<float>(100 * i)).file().view());
    CHECK_THAT(box.ok({"commit", "AutoSave.crp"}), Contains("private autosave"));
  }
  CHECK(box.id("HEAD") == tip);
  CHECK_THAT(box.ok({"gc"}), Contains("2 old autosaves"));
  CHECK(box.run({"git", "cat-file", "-e", manifest}).exit_code != 0);
  CHECK_THAT(box.ok({"log", "--autosaves"}), Contains(old[3].substr(0, 8)) && !Contains(old[2].substr(0, 8)));
  CHECK(same_bytes(box.at("autosave").file().view(), as_bytes(box.read("AutoSave.crp"))));
  CHECK(told(town(), box.at("dear")).size() == 1);
  CHECK_THAT(box.ok({"commit", "AutoSave.crp", "--keep", "--author", "Ann"}), Contains("on main"));
  check_with_git(box);
}

TEST_CASE("Saves are found by name in the game's folders") {
  const std::string folder =
      GENERATE(".local/share/Colossal Order/Cities_Skylines/Saves",
               "Library/Application Support/Colossal Order/Cities_Skylines/Saves",
               "AppData/Colossal Order/Cities_Skylines/Saves", ".local/share/Steam/userdata/77/255710/remote",
               "disk/steamapps/compatdata/255710/pfx/drive_c/users/steamuser/AppData/Local/Colossal "
               "Order/Cities_Skylines/Saves");
  const Sandbox box;
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"env", "LOCALAPPDATA=" + box.path("AppData"), program_path()});
    return box.run(arguments);
  };
  box.write(".local/share/Steam/steamapps/libraryfolders.vdf",
            as_bytes("\"1\"\n{\n\t\"path\"\t\t\"" + box.path("disk") + "\"\n}"));
  box.write(folder + "/Река Town.CRP", town().file().view());
  CHECK_THAT(run({"init", "река town.crp"}).out, Contains("Started") && Contains("Committed"));
  CHECK(run({"diff", "HEAD", "РЕКА TOWN"}).exit_code == 0);
  CHECK_THAT(run({"commit", "река town"}).out, Contains("identical"));
  box.write(".local/share/Steam/userdata/88/255710/remote/Река town.crp", town().file().view());
  CHECK_THAT(run({"info", "река town"}).err, Contains(folder) && Contains("userdata/88"));
}

TEST_CASE("Checkout writes a new, stamped save under the name that the load list shows") {
  const Started box;
  CHECK_THAT(box.refusal({"checkout"}), Contains("--saves"));
  const std::string folder = ".local/share/Colossal Order/Cities_Skylines/Saves/";
  const std::string name = "Town " + box.id("HEAD").substr(0, 8);
  box.write(folder + name + ".crp", as_bytes("precious"));
  box.ok({"checkout"});
  CHECK(box.read(folder + name + ".crp") == "precious");
  const City city = box.city_in(folder + name + " (2).crp");
  CHECK_NOTHROW(city.package().verify(name));
  for (const std::string& shown : {city.package().name, city.package().main_entry,
                                   city.package().city_metadata()->name, city.metadata().name})
    CHECK(shown == name + " (2)");
  CHECK(city.metadata().text("assetRef") == city.package().city_data()->checksum);
  CHECK(OwnData::of(city).version == box.id("HEAD"));
  CHECK(told(town(), city).empty());
  box.ok({"checkout", "--name", "../out"});
  CHECK(box.has(folder + "___out.crp"));
}
