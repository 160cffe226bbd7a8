#include "history/fixtures.hpp"
#include "sections/buildings.hpp"
#include "sections/economy.hpp"
#include "support/repo.hpp"
#include "support/town.hpp"

using namespace cityvc;
using namespace cityvc::test;
using Catch::Contains;

namespace {

struct Branches : Repo {
  Branches() {
    save(town(), "Ann");
    ok({"branch", "bob"});
  }
  void play(const std::string& branch, const Play& edits) const {
    ok({"switch", branch});
    REQUIRE_THAT(save(played(at("HEAD"), edits), branch), test::has("placing", "tip"));
  }
  void build(const std::string& branch, Vec2 place) const {
    ok({"switch", branch});
    save(with_road(at("HEAD"), place), branch);
  }
  /// Two conflicts wait on main: at z = 0 and at z = 600.
  void collide() const {
    play("bob", [](Editor& editor) {
      for (const float z : {0.F, 600.F}) road(editor, {{1040, z - 40}, {1040, z + 40}});
    });
    play("main", [](Editor& editor) {
      for (const float z : {0.F, 600.F}) road(editor, {{1000, z}, {1080, z}});
    });
    CHECK_THAT(ends(1, {"merge", "bob"}), Contains("Conflict 1") && Contains("Conflict 2"));
  }
};

Play set_blob(const std::string& text) {
  return [=](Editor& editor) {
    editor.city().set_mod_data({"Some mod", SharedBytes::copy_of(as_bytes(text))});
  };
}

}  // namespace

TEST_CASE("Branches and tags are made, listed and deleted safely") {
  const Branches box;
  for (const char* name :
       {"two words", "a..b", "-x", "HEAD", "bob", "BOB", "bob/inner", "x.lock", "../up", "a/", "a@{1}"})
    CHECK_THAT(box.refusal({"branch", "--", name}), Contains("cannot name") || Contains("already"));
  box.ok({"switch", "-c", "идеи/мост"});
  box.build("идеи/мост", {1000, 0});
  CHECK_THAT(box.ok({"branch"}), Contains("* идеи/мост") && Contains("  main"));
  CHECK_THAT(box.refusal({"branch", "-d", "идеи/мост"}), Contains("current"));
  box.ok({"switch", "main"});
  CHECK_THAT(box.refusal({"branch", "-d", "идеи/мост"}), Contains("--force"));
  box.ok({"tag", "v1", "идеи/мост"});
  box.ok({"branch", "-d", "идеи/мост"});
  CHECK_THAT(box.refusal({"tag", "-d", "v1"}), Contains("--force"));
  CHECK_THAT(box.ok({"tag", "--json"}), has("name", "v1"));
  CHECK_THAT(box.refusal({"switch", "v1"}), Contains("no branch"));
  CHECK_THAT(box.ok({"size", "--json"}), Contains("\"versions\": 2"));
  CHECK_THAT(box.ok({"status", "--json"}), has("branch", "main"));
  check_with_git(box);
}

TEST_CASE("Merging moves forward where it can, and says when there is nothing to do") {
  const Branches box;
  box.build("bob", {1000, 0});
  box.ok({"switch", "main"});
  CHECK_THAT(box.ok({"merge", "bob", "--json"}), has("state", "fast_forward"));
  CHECK(box.id("main") == box.id("bob"));
  box.build("bob", {1000, 300});
  box.build("main", {1000, 600});
  CHECK_THAT(box.ok({"merge", "bob"}), Contains("Merged") && Contains("From theirs"));
  CHECK_THAT(box.ok({"merge", "bob"}), Contains("Already merged"));
  CHECK_THAT(box.ok({"log", "--graph"}),
             Contains("Merge bob into main  (main)\n|-.\n") && Contains("|-'\n*  ") && !Contains("Cityvc-"));
  check_with_git(box);
}

TEST_CASE("A merge waits between commands until its last conflict is resolved") {
  const Branches box;
  box.collide();
  const std::string tip = box.id("HEAD");
  CHECK_THAT(box.refusal({"switch", "bob"}), Contains("in progress"));
  CHECK_THAT(box.refusal({"merge", "bob"}), Contains("in progress"));
  CHECK_THAT(box.refusal({"resolve"}), Contains("ours, theirs or base"));
  CHECK_THAT(box.refusal({"resolve", "3", "ours"}), Contains("no conflict 3"));
  box.ends(1, {"resolve", "1", "theirs"});
  box.ok({"gc"});
  CHECK_THAT(box.ends(1, {"status"}), Contains("theirs stand") && Contains("1 conflict is unresolved"));
  CHECK(box.id("HEAD") == tip);
  SECTION("by a choice for the rest") {
    box.ok({"resolve", "--all", "base"});
    const City city = box.at("HEAD");
    CHECK(nodes_at(city, {1040, 40}) + nodes_at(city, {1040, 640}) == 1);
    CHECK(nodes_at(city, {1000, 0}) + nodes_at(city, {1000, 600}) == 0);
    CHECK(box.id("HEAD^2") == box.id("bob"));
  }
  SECTION("on a terminal") {
    CHECK_THAT(box.on_terminal("resolve", "what\no\n"), Contains("[o]urs") && Contains("Merged"));
  }
  SECTION("or by giving up") {
    box.ok({"merge", "--abort"});
    CHECK(box.id("HEAD") == tip);
  }
  SECTION("with a save committed meanwhile") {
    CHECK_THAT(box.save(with_road(box.at("HEAD"), {2000, 0}), "main", {}, 1), Contains("\"unresolved\": 2"));
    box.ok({"resolve", "--all", "ours"});
    CHECK(nodes_at(box.at("HEAD"), {2000, 0}) == 1);
  }
  SECTION("or when its record is damaged") {
    box.write(".git/cityvc-merge.cbor", as_bytes("?"));
    CHECK_THAT(box.refusal({"status"}), Contains("--abort"));
    box.ok({"merge", "--abort"});
  }
  box.ok({"status"});
  CHECK_THAT(box.refusal({"merge", "--abort"}), Contains("no merge"));
  check_with_git(box);
}

TEST_CASE("A choice for a mod's data can be remembered") {
  const Branches box;
  box.play("bob", set_blob("b1"));
  box.play("main", set_blob("a1"));
  box.ends(1, {"merge", "bob"});
  box.ok({"resolve", "1", "theirs", "--remember"});
  box.play("bob", set_blob("b2"));
  box.play("main", set_blob("a2"));
  box.ok({"merge", "bob"});
  CHECK(as_text(box.at("HEAD").find_mod_data("Some mod")->bytes.value_or(SharedBytes()).view()) == "b2");
}

TEST_CASE("After criss-cross merges, what either side removed stays removed") {
  const Branches box;
  box.build("bob", {1000, 0});
  box.build("main", {1000, 300});
  box.ok({"merge", "bob"});
  box.ok({"switch", "bob"});
  box.ok({"merge", "main^1"});
  // Either base alone lacks one of these roads, and would take the other side's copy for a new one.
  box.play("bob", [](Editor& editor) { bulldoze(editor, segment_at(editor.city(), {1040, 300})); });
  box.play("main", [](Editor& editor) { bulldoze(editor, segment_at(editor.city(), {1040, 0})); });
  REQUIRE(box.run({"git", "merge-base", "--all", "main", "bob"}).out.size() == 82);
  box.ok({"merge", "bob"});
  CHECK(told(town(), box.at("HEAD")).empty());
}

TEST_CASE("Revert undoes one version's edits, and neither later work, houses nor cash") {
  const Branches box;
  box.play("main", [](Editor& editor) {
    road(editor, {{1000, 0}, {1080, 0}});
    bulldoze(editor, building_at(editor.city(), {48, 48}));
    remove_building(editor, building_at(editor.city(), {24, -24}));
    grow_house(editor, {120, -24});
    *editor.edit<EconomySection>().cash += 500'000;
    *editor.city().edit_clock().frame += 5000;
  });
  box.build("main", {1000, 300});
  const City before = box.at("HEAD");
  CHECK_THAT(box.ok({"revert", "HEAD~"}), Contains("Reverted"));
  const City city = box.at("HEAD");
  CHECK(nodes_at(city, {1000, 0}) == 0);
  CHECK(nodes_at(city, {1000, 300}) == 1);
  CHECK_NOTHROW(building_at(city, {48, 48}));
  CHECK_NOTHROW(building_at(city, {120, -24}));
  CHECK_THROWS(building_at(city, {24, -24}));
  CHECK(*city.get<EconomySection>().cash == *before.get<EconomySection>().cash);
  CHECK_THAT(box.ok({"revert", "HEAD~2"}), Contains("Nothing to undo"));
  CHECK_THAT(box.refusal({"revert", "bob"}), Contains("first version"));
  // The game is still running, with the road in it.
  box.save(with_road(before, {1000, 600}), "main");
  CHECK(nodes_at(box.at("HEAD"), {1000, 0}) == 0);
}

TEST_CASE("The log tells who changed a place") {
  const Branches box;
  box.play("bob", [](Editor& editor) { place_building(editor, "Fire Station", {{240, 48}, 0, 4, 4}); });
  box.build("main", {1000, 0});
  box.ok({"merge", "bob"});
  CHECK_THAT(box.ok({"log", "--at", "Harbour"}),
             Contains("Work of bob") && Contains("Fire Station") && !Contains("main"));
  CHECK_THAT(box.ok({"log", "--at", "1000,0,50", "--json"}), has("author", "main") && !has("author", "bob"));
  CHECK_THAT(box.ok({"log", "--at", "-5000,0"}), Contains("No version changed"));
  CHECK_THAT(box.refusal({"log", "--at", "Atlantis"}), Contains("Atlantis"));
}

TEST_CASE("A time names the latest version that is at least so old") {
  const Branches box;
  const std::string old = box.run({"env", "GIT_AUTHOR_DATE=2020-01-01T12:00:00", "git", "-c", "user.name=A",
                                   "-c", "user.email=a@b", "commit-tree", "-m", "Old", "HEAD^{tree}"})
                              .out.substr(0, 40);
  box.run({"git", "update-ref", "HEAD", old});
  box.build("main", {1000, 0});
  for (const char* time : {"yesterday", "3 hours ago", "1 week ago"})
    CHECK(nodes_at(box.at(time), {1000, 0}) == 0);
  CHECK(nodes_at(box.at("0 minutes ago"), {1000, 0}) == 1);
  CHECK_THAT(box.refusal({"log", "99999 weeks ago"}), Contains("no such version"));
}

TEST_CASE("Three collaborators edit and merge for 30 rounds, and lose and duplicate nothing") {
  const Branches box;
  box.ok({"branch", "cat"});
  const std::array<std::string, 3> players{"main", "bob", "cat"};
  std::vector<Vec2> standing;
  Random random(4 + Catch::rngSeed());
  size_t renumbering_merges = 0;
  for (int round = 0; round < 30; ++round) {
    for (size_t who = 0; who < players.size(); ++who) {
      const Vec2 place{-1000 - 200 * static_cast<float>(who), 150 * static_cast<float>(round)};
      box.play(players.at(who), [&](Editor& editor) {
        *editor.city().edit_clock().frame += 1000;
        // Anyone's road may go, which frees slots for the next.
        if (const size_t pick = random.below(2 * standing.size() + 1);
            pick < standing.size() && nodes_at(editor.city(), standing[pick]) == 1) {
          const Vec2 old = standing[pick];
          bulldoze(editor, segment_at(editor.city(), old + Vec2{40, 0}));
          bulldoze(editor, building_at(editor.city(), old + Vec2{40, 70}));
          std::erase(standing, old);
        }
        road(editor, {place, place + Vec2{80, 0}});
        place_building(editor, "Fire Station", {place + Vec2{40, 70}, 0, 2, 2});
      });
      standing.push_back(place);
    }
    // One merges. Every fifth round all do, each what another had before, which makes criss-crosses.
    const std::array tips{box.id(players[0]), box.id(players[1]), box.id(players[2])};
    for (size_t who = 0; who < players.size(); ++who) {
      if (round % 5 != 4 && who != round % players.size()) continue;
      box.ok({"switch", players.at(who)});
      if (box.ok({"merge", tips.at((who + 1 + random.below(2)) % 3)}).find("Renumbered") != std::string::npos)
        ++renumbering_merges;
    }
  }
  box.ok({"merge", "main"});
  box.ok({"merge", "bob"});
  const City city = box.at("HEAD");
  for (const Vec2 place : standing) CHECK(nodes_at(city, place) == 1);
  for (const auto& [kind, each] : {std::pair{Kind::node, 2}, {Kind::segment, 1}, {Kind::building, 1}})
    CHECK(city.table_of(kind)->size() == town().table_of(kind)->size() + each * standing.size());
  CHECK(renumbering_merges > 20);
  CHECK(standing.size() < 80);
  check_with_git(box);
}
