// Two players edit one area at random, on the same free slots, while the simulation churns.
// CITYVC_SESSIONS=FIRST:COUNT plays other seeds, and CITYVC_KEEP_SESSIONS=FOLDER keeps the last saves.

#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "base/system.hpp"
#include "city/ground.hpp"
#include "city/paint.hpp"
#include "merge/merge.hpp"
#include "sample/generate.hpp"
#include "sample/player.hpp"
#include "sample/time.hpp"
#include "support/real_files.hpp"

using namespace cityvc;

namespace {

std::pair<u64, u64> seeds(u64 usual_count) {
  const char* setting = std::getenv("CITYVC_SESSIONS");
  if (setting == nullptr) return {1, usual_count};
  const std::string text = setting;
  return {std::stoull(text), std::stoull(text.substr(text.find(':') + 1))};
}

City play_session(const City& base, u64 slot_seed, Random& random, const Box& area, std::string& diary) {
  City city = base;
  Editor editor(city, slot_seed);
  diary = fmt::to_string(
      fmt::join(play_at_random(editor, random, area, 1 + random.below(14), {.city_wide = true}), "; "));
  if (random.one_in(2)) let_time_pass(editor, random, random.between(1, 30));
  return city.saved();
}

std::string describe(const Edit& edit) {
  return fmt::format("{} {} {} '{}' of {:x} at {:.0f},{:.0f}", subject_name(edit.subject),
                     action_name(edit.action), edit.what, edit.now, edit.before.value, edit.area.centre().x,
                     edit.area.centre().z);
}

/// Whether two edits since one base are the same, in terms that are free of the later saves' slots.
bool is_alike(const Edit& a, const Edit& b) {
  if (a.is_scenery() && a.subject == b.subject && a.action != Action::changed) {
    return a.before ? a.before == b.before : b.after && b.area.grown(0.01F).contains(a.area.centre());
  }
  if (a.subject != b.subject || a.action != b.action || a.before != b.before || a.now != b.now) return false;
  // A junction and an upgrade of one road may come from different sides.
  if (a.action == Action::split) return distance(a.area.centre(), b.area.centre()) < 0.01F;
  return a.what == b.what &&
         (a.before || a.subject == Subject::district || distance(a.area.centre(), b.area.centre()) < 1.5F);
}

bool has_patch(const Changes& side, const Edit& edit, const Changes& merged) {
  if (edit.subject == Subject::terrain) {
    const auto height = [](const Changes& changes, size_t cell) {
      return changes.after.city.get<TerrainSection>().points.height[cell];
    };
    return std::ranges::all_of(edit.patch->cells,
                               [&](u32 cell) { return height(side, cell) == height(merged, cell); });
  }
  if (edit.subject == Subject::zoning) {
    const ZoneBlocks& blocks = merged.after.city.get<ZoneSection>().blocks;
    return std::ranges::all_of(edit.patch->zoned, [&](const ZonedCell& painted) {
      const ZoneCell cell = merged.after.zone_map()->cell_at(painted.position);
      // The other side's road may have covered the cell or laid its own blocks over it.
      return !cell || distance(BlockFrame(blocks, cell.block).centre(cell), painted.position) > 0.01F ||
             zone_of(blocks, cell) == painted.now;
    });
  }
  if (edit.subject == Subject::district && edit.what == "painted" && edit.after.kind() == Kind::district) {
    const Paint<DistrictId> paint(merged.after.city.get<DistrictSection>());
    return std::ranges::all_of(edit.patch->cells,
                               [&](u32 cell) { return static_cast<bool>(paint.at(cell).areas[0]); });
  }
  return std::ranges::any_of(merged.edits,
                             [&](const Edit& other) {
                               return other.subject == edit.subject && other.area.meets(edit.area);
                             }) ||
         edit.what == "erased";
}

/// Whether some edit of `all` accounts for this one. A segment that is rebuilt between the same nodes reads
/// as an upgrade, and what one side removed in part the other may have removed whole.
bool is_among(const Edit& edit, const Changes& all) {
  return std::ranges::any_of(all.edits, [&](const Edit& other) {
    const bool on_removed_road = edit.subject == Subject::network && edit.action == Action::split &&
                                 other.action == Action::removed && other.before == edit.before;
    const bool on_upgraded_road =
        edit.what == "direction" && other.action == Action::upgraded && other.before == edit.before;
    // A line that lost its number and most of its stops is past recognising.
    const bool same_line = edit.subject == Subject::line && other.subject == Subject::line &&
                           (edit.action == Action::moved || other.action == Action::moved) &&
                           (edit.before == other.before || edit.area.meets(other.area));
    const bool on_reopened_line = edit.before.kind() == Kind::line && edit.action == Action::changed &&
                                  other.subject == Subject::line && other.action == Action::added &&
                                  other.area.centre() == edit.area.centre();
    return is_alike(edit, other) || same_line || on_reopened_line ||
           (edit.is_scenery() && is_alike(other, edit)) || on_removed_road || on_upgraded_road;
  });
}

std::set<EditIndex> edits_that_lost(const MergeResult& result, Side side) {
  std::set<EditIndex> lost;
  for (const Conflict& conflict : result.conflicts) {
    if (conflict.resolution == side) continue;
    for (const Sentence& sentence : side == Side::ours ? conflict.ours : conflict.theirs)
      lost.insert(sentence.edits.begin(), sentence.edits.end());
  }
  return lost;
}

/// Pairs of roads and buildings in an area that plainly run into each other: narrowed, and not at a shared
/// node.
std::set<std::string> collisions(const City& city, const Box& area) {
  struct Thing {
    Footprint footprint;
    Box box;
    std::array<NodeId, 2> ends;
    bool is_road;
  };
  std::vector<Thing> things;
  const Survey survey(city);
  const Network& network = survey.network();
  for (const SegmentId id : network.segments.ids()) {
    if (!area.contains(network.nodes.position[network.segments.start_node[id]].flat()) ||
        !network.info(id).is_solid())
      continue;
    const Footprint centre_line = Footprint::along(network.curve(id), 1.5F, 0.1F, 0.9F);
    things.push_back({centre_line, centre_line.bounds(), network.ends(id), true});
  }
  for (const BuildingId id : survey.roles().buildings.ids()) {
    if (!area.contains(survey.roles().buildings.position[id].flat()) || survey.roles().parent(id)) continue;
    Footprint lot = lot_of(survey.roles().buildings, id);
    lot.slabs[0].half_length -= 1;
    lot.slabs[0].half_width -= 1;
    things.push_back({lot, lot.bounds(), {}, false});
  }
  std::set<std::string> found;
  SpatialIndex<const Thing*> earlier;
  for (const Thing& thing : things) {
    earlier.query(thing.box, [&](const Thing* other) {
      const bool joined =
          thing.is_road && std::ranges::find_first_of(thing.ends, other->ends) != thing.ends.end();
      if (joined || !thing.footprint.overlaps(other->footprint)) return;
      const Vec2 place = (thing.box.centre() + other->box.centre()) * 0.5F;
      found.insert(fmt::format("{} roads collide at {:.0f},{:.0f}",
                               (thing.is_road ? 1 : 0) + (other->is_road ? 1 : 0), place.x, place.z));
    });
    earlier.insert(thing.box, &thing);
  }
  return found;
}

/// What is wrong with a result, judged only by comparing it with the base.
std::vector<std::string> problems_of(const MergeResult& result, const Changes& ours, const Changes& theirs) {
  std::vector<std::string> problems = result.old_faults;
  const Changes merged(ours.before.city, *result.city, true);
  Box area;
  for (const Edit& edit : merged.edits)
    area.add(edit.subject == Subject::network || edit.subject == Subject::building ? edit.area.grown(100)
                                                                                   : Box());
  const std::set<std::string> found = collisions(*result.city, area);
  if (!found.empty() && found.size() > std::max(collisions(ours.after.city, area).size(),
                                                collisions(theirs.after.city, area).size())) {
    problems.insert(problems.end(), found.begin(), found.end());
  }
  for (const auto& [side, changes] : {std::pair(Side::ours, &ours), std::pair(Side::theirs, &theirs)}) {
    const std::set<EditIndex> lost = edits_that_lost(result, side);
    for (EditIndex index = 0; index < changes->edits.size(); ++index) {
      const Edit& edit = changes->edits[index];
      if (edit.accompanies || lost.contains(index)) continue;
      if (!(edit.patch != nullptr ? has_patch(*changes, edit, merged) : is_among(edit, merged))) {
        problems.push_back(fmt::format("missing from {}: {}", side_name(side), describe(edit)));
      }
    }
  }
  for (const Edit& edit : merged.edits) {
    // A house is told as placed once the other side's edit has taken the zoning from under it.
    const bool is_house = edit.subject == Subject::building &&
                          merged.after.city.catalogue().building(edit.what).placement == Placement::zoned;
    if (edit.patch == nullptr && !edit.accompanies && !is_house && !is_among(edit, ours) &&
        !is_among(edit, theirs)) {
      problems.push_back("from neither side: " + describe(edit));
    }
  }
  return problems;
}

std::vector<std::string> summary_of(const MergeResult& result, bool swapped) {
  std::vector<std::string> all;
  for (const Conflict& conflict : result.conflicts) {
    std::string text = fmt::format("{} at {:.0f},{:.0f}", conflict_kind_name(conflict.kind),
                                   conflict.area.centre().x, conflict.area.centre().z);
    for (const auto* sentences :
         {swapped ? &conflict.theirs : &conflict.ours, swapped ? &conflict.ours : &conflict.theirs}) {
      for (const Sentence& sentence : *sentences) text += " | " + sentence.text;
    }
    all.push_back(text);
  }
  std::ranges::sort(all);
  return all;
}

/// Where two saves differ; empty if they have the same bytes.
std::string differences(const City& a, const City& b) {
  if (same_bytes(a.file().view(), b.file().view())) return {};
  std::string found = "bytes";
  for (const SectionType& type : section_types()) {
    const std::vector<const Table*> tables = a.get(type.tag).tables();
    for (size_t i = 0; i < tables.size(); ++i) {
      const std::string_view field = tables[i]->first_difference(*b.get(type.tag).tables()[i]);
      if (!field.empty()) found += fmt::format(" {}.{}", tables[i]->name(), field);
    }
  }
  return found;
}

/// Returns the number of conflicts.
size_t check_sessions(const City& base, const Box& area, u64 seed) {
  Random random(seed);
  std::string our_diary;
  std::string their_diary;
  const City ours = play_session(base, seed, random, area, our_diary);
  const City theirs = play_session(base, seed, random, area, their_diary);
  CAPTURE(base.label(), seed, our_diary, their_diary);
  const Changes our_changes(base, ours, true);
  const Changes their_changes(base, theirs, true);
  const std::vector<std::string> none;

  try {
    const MergeResult result = merge_cities(base, ours, theirs, {.prefer = Side::ours});
    CHECK(problems_of(result, our_changes, their_changes) == none);
    const MergeResult swapped = merge_cities(base, theirs, ours, {.prefer = Side::theirs});
    CHECK(problems_of(swapped, their_changes, our_changes) == none);
    CHECK(summary_of(result, false) == summary_of(swapped, true));

    const MergeResult again = merge_cities(base, *result.city, theirs, {.prefer = Side::ours});
    CHECK_THAT(differences(*again.city, *result.city), Catch::Equals(""));
    if (const char* folder = std::getenv("CITYVC_KEEP_SESSIONS")) {
      for (const auto& [name, city] :
           {std::pair("base", &base), std::pair("ours", &ours), std::pair("theirs", &theirs)}) {
        write_file(fmt::format("{}/{}.crp", folder, name), city->file().view(), Existing::replace);
      }
    }
    if (!result.conflicts.empty()) {
      MergeOptions mixed;
      for (const Conflict& conflict : result.conflicts)
        mixed.choices[conflict.number] = seed % 2 == 0 ? Side::theirs : static_cast<Side>(random.below(3));
      CHECK(problems_of(merge_cities(base, ours, theirs, mixed), our_changes, their_changes) == none);
    }
    return result.conflicts.size();
  } catch (const Error& error) {
    FAIL_CHECK(error.what());
    return 0;
  }
}

/// Around a random road, and small enough that the players often meet.
Box busy_area(const City& city, u64 seed) {
  const Network network(city);
  std::vector<NodeId> nodes;
  for (const NodeId node : network.nodes.ids()) {
    const Vec2 place = network.nodes.position[node].flat();
    if (network.info(node).type == NetType::road && length(place) < 4000) nodes.push_back(node);
  }
  Random random(~seed);
  return Box::around(network.nodes.position[random.pick(nodes)].flat(), random.between(80, 300));
}

void check_many(const std::vector<City>& bases, u64 usual_count) {
  const auto [first, count] = seeds(usual_count);
  size_t with_conflicts = 0;
  for (u64 seed = first; seed < first + count; ++seed) {
    const City& base = bases[seed % bases.size()];
    with_conflicts += check_sessions(base, busy_area(base, seed), seed) > 0 ? 1 : 0;
  }
  fmt::print("{} pairs of sessions, {} with conflicts\n", count, with_conflicts);
  CHECK((count < 10 || with_conflicts > 0));
}

}  // namespace

TEST_CASE("Random sessions on generated cities merge soundly") {
  check_many({generate_city(SampleSize::tiny, 1), generate_city(SampleSize::tiny, 2)}, 16);
}

TEST_CASE("A house gives way to a building that fitted only because it had regrown smaller") {
  constexpr u64 seed = 12874;
  const City base = generate_city(SampleSize::tiny, 1);
  check_sessions(base, busy_area(base, seed), seed);
}

TEST_CASE("A street keeps its new name when the junction that split it is dropped") {
  constexpr u64 seed = 13259;
  const std::vector<std::string> maps = test::real_maps();
  if (maps.empty()) return;
  const City base = load_city(maps.back());
  check_sessions(base, busy_area(base, seed), seed);
}

TEST_CASE("Random sessions on the real maps merge soundly") {
  std::vector<City> maps;
  for (const std::string& path : test::real_maps()) maps.push_back(load_city(path));
  if (!maps.empty()) check_many(maps, 10);
}
