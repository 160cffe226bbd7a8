#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "changelog/changelog.hpp"
#include "sample/generate.hpp"
#include "sample/player.hpp"
#include "sample/time.hpp"
#include "support/real_files.hpp"
#include "support/schema.hpp"
#include "support/town.hpp"

using namespace cityvc;
using namespace cityvc::test;
using Catch::Contains;

namespace {

City session(const City& base, u64 seed, u64 slot_seed, const Box& area, bool time_passes) {
  City city = base;
  Editor editor(city, slot_seed);
  Random random(seed);
  play_at_random(editor, random, area, 4 + random.below(20), {.city_wide = true});
  if (time_passes) let_time_pass(editor, random, random.between(1, 30));
  return city.saved();
}

std::string log_of(const City& before, const City& after) { return change_log(Changes(before, after)); }

City replayed(const std::string& log, const City& onto) {
  const Replay replay = apply_change_log(log, "log", onto, {.take_mod_data = true});
  for (const Refusal& refusal : replay.refusals)
    FAIL(refusal.kind << " " << refusal.action << ": " << refusal.cause);
  return replay.city.value();
}

void replay_sessions(const City& base, const Box& area, u64 count) {
  for (u64 seed = 1; seed <= count; ++seed) {
    DYNAMIC_SECTION(base.name() << " " << seed) {
      const City first = session(base, seed, 1, area, false);
      const City second = session(first, 1000 + seed, 2, area, seed % 2 == 0);
      const std::string log = log_of(first, second);
      if (seed <= 3) CHECK_THAT(schema_errors("diff", log), Catch::Equals(Told{}));
      const City result = replayed(log, first);
      CHECK_THAT(told(second, result), Catch::Equals(Told{}));
      // Whatever the first session built has other slots here.
      const City renumbered = replayed(log_of(base, first), base);
      CHECK_THAT(told(first, renumbered), Catch::Equals(Told{}));
      CHECK_THAT(told(second, replayed(log, renumbered)), Catch::Equals(Told{}));
      const Replay again = apply_change_log(log, "log", result);
      if (again.city) CHECK_THAT(told(result, *again.city), Catch::Equals(Told{}));
    }
  }
}

City with_street() {
  return played(town(), [](Editor& editor) { road(editor, {{384, 0}, {480, 0}}); });
}

}  // namespace

TEST_CASE("The log of random edits to the town replays, whatever the slots") {
  replay_sessions(town(), Box::around({192, 96}, 300), 24);
}

TEST_CASE("The log of random edits to a played city replays, whatever the slots") {
  static const City tiny = generate_city(SampleSize::tiny, 1);
  const Network network(tiny);
  replay_sessions(tiny, Box::around(network.nodes.position[*network.nodes.ids()].flat(), 400), 12);
}

TEST_CASE("The log of random edits to a real map replays, whatever the slots") {
  for (const std::string& path : real_maps()) {
    const City map = load_city(path);
    const Network network(map);
    replay_sessions(map, Box::around(network.nodes.position[*network.nodes.ids()].flat(), 400), 3);
  }
}

TEST_CASE("A station is replayed with its parts and tracks, and so is its removal") {
  const City built = played(town(), [](Editor& editor) { place_station(editor, {700, 700}); });
  const City result = replayed(log_of(town(), built), town());
  CHECK_THAT(told(built, result), Catch::Equals(Told{}));
  CHECK_THAT(told(town(), replayed(log_of(built, town()), result)), Catch::Equals(Told{}));
}

TEST_CASE("An operation that does not fit is refused with its place and cause") {
  const City built = with_street();
  const Replay twice = apply_change_log(log_of(town(), built), "log", built);
  CHECK_FALSE(twice.city);
  REQUIRE(twice.refusals.size() == 1);
  CHECK(twice.refusals[0].position.value().x == Approx(432).margin(1));
  CHECK_THAT(twice.refusals[0].cause, Contains("already there"));
  const Replay missing = apply_change_log(log_of(built, town()), "log", town());
  REQUIRE(missing.refusals.size() == 1);
  CHECK_THAT(missing.refusals[0].cause, Contains("no such segment \"Basic Road\""));
}

TEST_CASE("A malformed log is refused with the position or field") {
  const std::string log = log_of(town(), with_street());
  const auto with = [&](std::string_view from, std::string_view to) {
    return std::string(log).replace(log.find(from), from.size(), to);
  };
  CHECK_THAT(told(with_street(), replayed("\xEF\xBB\xBF" + with("\n", "\r\n"), town())),
             Catch::Equals(Told{}));
  CHECK_THROWS_WITH(replayed(log.substr(0, log.size() - 9), town()), Contains("line "));
  CHECK_THROWS_WITH(replayed(with("\"arms\":", "\"arms\":-"), town()),
                    Contains("$.changes[0].now.") && Contains(".arms"));
  CHECK_THROWS_WITH(replayed(with("start_direction", "heading"), town()), Contains("no field \"heading\""));
  CHECK_THROWS_WITH(replayed(with("diff/1", "diff/2"), town()), Contains("$.schema"));
  CHECK_THROWS_WITH(replayed(with("\"city\": \"", "\"city\": \"x"), town()), Contains("another city"));
}

TEST_CASE("A mod's data is carried, but not onto objects that are numbered otherwise") {
  const auto with_data = [](City city) {
    city.set_mod_data({"Lanes", SharedBytes::copy_of(as_bytes(std::string_view("\xFF\0\1", 3)))});
    Metadata metadata = city.metadata();
    REQUIRE(metadata.set("mods", std::vector<ModInfo>{{"Lane tools", 76561198000000001}}));
    city.set_metadata(metadata);
    return city.saved();
  };
  const City later = with_data(town());
  const std::string log = log_of(town(), later);
  CHECK_THAT(schema_errors("diff", log), Catch::Equals(Told{}));
  const City result = apply_change_log(log, "log", town()).city.value();
  CHECK_THAT(told(later, result), Catch::Equals(Told{}));
  CHECK(result.metadata().list("mods") == later.metadata().list("mods"));
  CHECK(apply_change_log(log, "log", result).refusals.size() == 1);

  const Replay elsewhere = apply_change_log(log, "log", with_street());
  CHECK(elsewhere.city.value().find_mod_data("Lanes") == nullptr);
  CHECK_THAT(elsewhere.notes.at(0), Contains("--take-mod-data"));
}

TEST_CASE("A log with a wrong digit is replayed or turned down with an error") {
  const std::string log = log_of(town(), session(town(), 5, 1, Box::around({192, 96}, 300), true));
  Random random(1);
  size_t turned_down = 0;
  for (size_t round = 0; round < 40; ++round) {
    std::string changed = log;
    for (size_t i = 0; i < 3; ++i) {
      const size_t at = changed.find_first_of("0123456789", random.below(static_cast<u32>(log.size())));
      if (at != std::string::npos) changed[at] = static_cast<char>('1' + random.below(9));
    }
    try {
      turned_down += apply_change_log(changed, "log", town()).city ? 0 : 1;
    } catch (const Error&) {
      ++turned_down;
    }
  }
  CHECK(turned_down > 0);
}

TEST_CASE("A log says what it leaves out for lack of a readable section") {
  const City later = with_unknown_field(with_street(), ZoneSection::tag);
  const Replay replay = apply_change_log(log_of(town(), later), "log", town());
  CHECK_THAT(replay.notes.at(0), Contains("leaves out") && Contains("cannot be read"));
}
