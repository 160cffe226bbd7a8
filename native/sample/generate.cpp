#include "sample/generate.hpp"

#include <fmt/core.h>

#include "edit/districts.hpp"
#include "edit/residents.hpp"
#include "sample/facilities.hpp"
#include "sample/growth.hpp"
#include "sample/land.hpp"
#include "sample/people.hpp"
#include "sample/place_names.hpp"
#include "sample/readings.hpp"
#include "sample/routes.hpp"
#include "sample/time.hpp"
#include "sample/town_plan.hpp"
#include "sample/traffic.hpp"
#include "sections/areas.hpp"
#include "sections/audio.hpp"
#include "sections/bookkeeping.hpp"
#include "sections/citizens.hpp"
#include "sections/disasters.hpp"
#include "sections/economy.hpp"
#include "sections/events.hpp"

namespace cityvc {
namespace {

struct Recipe {
  TownSize town;
  size_t buildings = 0;
  /// Blocks of flats and offices are crowded until there are this many.
  size_t citizens = 0;
  size_t units = 0;
  TrafficCounts traffic;
  size_t trees = 0;
  size_t props = 0;
  size_t lines = 0;
  size_t districts = 0;
  size_t mod_bytes = 0;
};

constexpr std::array recipes{
    Recipe{{2, 1, 2, 1000}, 260, 0, 0, {40, 60, 60}, 1500, 100, 2, 2, 3000},
    Recipe{{5, 4, 3, 2050}, 3000, 0, 0, {900, 2500, 2000}, 45000, 2000, 8, 12, 120'000},
    Recipe{{17, 17, 10, 31700, false},
           41500,
           905'000,
           440'000,
           {14200, 57000, 28500},
           228'000,
           57000,
           222,
           112,
           2'400'000}};

/// 1.21.1-f9.
constexpr u32 game_version = 1U << 27 | 21U << 22 | 1U << 17 | 15U << 13 | 9U << 8;
constexpr Facility corner_park{"9000000001.Corner Park_Data", 5, 5, 1500};

void place_services(Site& site, const TownPlan& plan, Random& random) {
  const std::vector<Neighbourhood>& areas = plan.neighbourhoods();
  const auto place = [&](const Facility& facility, const Neighbourhood& area) {
    const Vec2 spot{random.between(2, 12), random.between(2, 12)};
    return place_facility(site, facility, plan.place(area, spot.x, spot.z), 600, random);
  };
  // Each neighbourhood has half of the local services, and the next one the rest.
  for (size_t number = 0; number < areas.size(); ++number) {
    for (size_t i = number % 2; i < local_facilities.size(); i += 2)
      place(local_facilities.at(i), areas[number]);
    place(corner_park, areas[number]);
  }
  constexpr std::array dirty{Facility{"Landfill Site", 10, 8}, Facility{"Coal Power Plant", 6, 6},
                             Facility{"Combustion Plant", 6, 5}, Facility{"Water Treatment Plant", 5, 5},
                             Facility{"Bus Depot", 8, 6}};
  constexpr std::array grand{Facility{"Hospital", 8, 6}, Facility{"University", 10, 6},
                             Facility{"Crematory", 3, 3}};
  for (size_t number = 0; number < areas.size(); number += 8) {
    for (const Facility& facility : grand) place(facility, areas[number]);
  }
  bool placed = false;
  for (size_t number = 0; number < areas.size(); ++number) {
    // The last neighbourhood may be the only place for them, and a big city needs some away from its works.
    const bool hosts = areas[number].layout == Layout::works || (number + 1) % 20 == 0 ||
                       (number + 1 == areas.size() && !placed);
    if (!hosts) continue;
    placed = true;
    for (const Facility& facility : dirty) place(facility, areas[number]);
  }
}

void crowd(Site& site, const Recipe& recipe, Random& random) {
  std::vector<BuildingId> flats, workplaces;
  for (const BuildingId id : site.buildings.ids()) {
    const BuildingInfo info = site.info(id);
    if (info.sub_service == "ResidentialHigh") flats.push_back(id);
    if (info.placement == Placement::zoned && info.service != "Residential") workplaces.push_back(id);
  }
  Editor& editor = site.editor;
  while (editor.table(Kind::citizen).size() < recipe.citizens)
    add_household(editor, random.pick(flats), random);
  while (editor.table(Kind::citizen_unit).size() < recipe.units)
    add_unit(editor, random.pick(workplaces), CitizenUnitFlag::work);
}

void open_lines(Site& site, const TownPlan& plan, size_t count, Random& random) {
  Router router(site.network);
  const Table& lines = site.editor.table(Kind::line);
  for (size_t tries = 0; lines.size() < count && tries < 4 * count; ++tries) {
    const Neighbourhood& area = plan.neighbourhoods()[tries % plan.neighbourhoods().size()];
    const std::array points{plan.place(area, 4.5F, 0), plan.place(area, 14, 5.5F), plan.place(area, 9.5F, 14),
                            plan.place(area, 7, 8.5F)};
    const std::vector<PlannedStop> stops = plan_round(site, router, points);
    if (!stops.empty()) colour_line(site.editor, add_line(site.editor, "Bus", stops), random);
  }
}

void draw_districts(Editor& editor, const TownPlan& plan, size_t count, Random& random) {
  auto& section = editor.edit<DistrictSection>();
  std::vector<Naming> names;
  const size_t first_name = random.below(1000);
  for (size_t number = 0; number < std::min(count, plan.neighbourhoods().size()); ++number) {
    const auto id = add_area<DistrictId>(editor, random.next());
    names.push_back({InstanceId::of(id), district_name(first_name + number)});
    section.districts.service_policies.at(id) = 1U << random.below(9);
    if (random.one_in(3)) section.districts.planning_policies.at(id) = 1U << random.below(5);
    constexpr int dabs = 2 * TownPlan::mesh;
    for (int dab = 0; dab < dabs * dabs; ++dab) {
      const Vec2 spot = GridPoint{dab % dabs, dab / dabs}.as_vector() * 0.5F + Vec2{0.25F, 0.25F};
      const Neighbourhood& area = plan.neighbourhoods()[number];
      // The ring layout leaves the corners of its mesh to fewer points.
      paint_area(editor, id,
                 Box::around(plan.place(area, spot.x, spot.z), area.layout == Layout::rings ? 30 : 18));
    }
  }
  const auto park = add_area<ParkId>(editor, random.next());
  section.parks.type.at(park) = static_cast<u8>(ParkType::nature_reserve);
  section.parks.ticket_price.at(park) = 1000;
  paint_area(editor, park, Box::around({plan.bounds().low.x + 300, plan.bounds().high.z - 100}, 130));
  names.push_back({InstanceId::of(park), "Heron Woods"});
  rename(editor, names);
}

void buy_tiles(Editor& editor, const Box& town) {
  auto& section = editor.edit<AreaSection>();
  const GridShape grid = Tiles::game_shape;
  *section.start_tile = static_cast<u8>(grid.cell_at({}));
  section.unlock(*section.start_tile);
  for (size_t tile = 0; tile < grid.cell_count(); ++tile) {
    if (Box::around(grid.centre_of(tile), grid.cell_size / 2).meets(town.grown(150))) section.unlock(tile);
  }
}

void open_accounts(Site& site) {
  auto& economy = site.editor.edit<EconomySection>();
  const auto buildings = static_cast<i64>(site.buildings.size());
  *economy.start_money = 7'000'000;
  *economy.cash = *economy.shown_cash = 60'000'000 + 20'000 * buildings;
  *economy.shown_cash_change = 400 * buildings;
  Loans& loans = economy.loans;
  const Row row = loans.list_row(1);
  std::tie(loans.taken.at(row), loans.left.at(row)) = std::pair(6'000'000, 4'200'000);
  std::tie(loans.interest_rate.at(row), loans.weeks.at(row)) = std::pair<i16, i16>(1000, 260);
}

void set_clock(City& city, Random& random) {
  constexpr i64 first_day = 739'616;  // 1 January 2026.
  constexpr u32 weeks_played = 300;
  GameSection& game = city.edit_game();
  const u64 id = random.next();
  game.city_id.assign(fmt::format("{:08x}-0000-4000-8000-{:012x}", id >> 32, id & 0xFFFF'FFFF'FFFF));
  game.environment.assign("Sunny");
  game.map_name.assign("Generated map");
  *game.start_date = first_day * ticks_per_day;
  *game.date = (first_day + 7 * weeks_played) * ticks_per_day;
  *game.hour = 12;
  *game.left_hand_traffic = 1;
  *game.achievements_disabled = 2;
  *game.map_game_version = *game.first_game_version = game_version;
  ClockSection& clock = city.edit_clock();
  *clock.frame = *clock.tick = weeks_played * frames_per_week;
  *clock.random_seed = random.next();
  *clock.build_index = 1;
}

void add_mods(City& city, size_t bytes, Random& random) {
  std::vector<ModInfo> mods;
  for (const std::string name : {"Sample Lane Rules", "Sample Timetables", "Sample Colours"}) {
    mods.push_back({name, 9'000'000'100 + mods.size()});
    // Records of small numbers, which compress about as well as mods' data does.
    std::vector<u8> blob(bytes / 3);
    for (size_t i = 0; i < blob.size(); ++i)
      blob[i] = static_cast<u8>(i % 8 < 3 ? random.below(256) : i % 8 / 7);
    city.set_mod_data({name, SharedBytes::copy_of(blob)});
  }
  Metadata metadata = city.metadata();
  metadata.set("mods", mods);
  metadata.set("assets", std::vector<ModInfo>{{"Corner Park", 9'000'000'001},
                                              {"Cast Iron Lamp", 9'000'000'002},
                                              {"Old Linden", 9'000'000'003},
                                              {"City Runabout", 9'000'000'004}});
  city.set_metadata(metadata);
}

/// A little in each of the sections that only keep books.
void fill_bookkeeping(Site& site, Random& random) {
  Editor& editor = site.editor;
  const u32 frame = *editor.city().clock().frame;
  *editor.edit<InfoSection>().visited = random.below(1U << 20);
  *editor.edit<StatisticsSection>().start_frame = frames_per_week;
  MessageFrames& messages = editor.edit<MessageSection>().last_sent;
  const size_t message = messages.append();
  messages.key.set(message, "CHIRP_RANDOM");
  messages.frame.at(message) = frame - 100;
  editor.edit<AudioSection>().channels.prefab.set(editor.create<RadioChannelId>(), "Default");

  const auto storm = editor.create<DisasterId>();
  Disasters& disasters = editor.edit<DisasterSection>().disasters;
  disasters.prefab.set(storm, "Thunderstorm");
  disasters.target.at(storm) = {-6000, 80, -6000};
  disasters.start_frame.at(storm) = frame - 10 * frames_per_week;

  const auto year = editor.create<EventId>();
  Events& events = editor.edit<EventSection>().events;
  events.prefab.set(year, "Academic Year");
  events.start_frame.at(year) = frame - frames_per_week;
  for (const BuildingId id : site.buildings.ids()) {
    if (site.buildings.prefab[id] == "University") events.building.at(year) = id;
  }
}

void build_city(Editor& editor, const Recipe& recipe, Random& random) {
  TownPlan plan(recipe.town, random);
  shape_land(editor, random, plan.bounds(), plan.river_x());
  Site site(editor);
  plan.build(site, random);
  place_services(site, plan, random);
  editor.finish();

  std::vector<ZoneBlockId> blocks;
  for (const ZoneBlockId id : site.blocks.ids()) blocks.push_back(id);
  Growables(site).grow(std::move(blocks), recipe.buildings, 5, random);
  crowd(site, recipe, random);
  find_jobs(editor, random);
  open_lines(site, plan, recipe.lines, random);
  draw_districts(editor, plan, recipe.districts, random);
  buy_tiles(editor, plan.bounds());
  plant_forests(site, random, plan.bounds().grown(std::min(plan.bounds().high.x * 0.7F, 1800.0F)),
                recipe.trees);
  furnish_streets(site, random, recipe.props);
  editor.finish();

  open_accounts(site);
  fill_bookkeeping(site, random);
  fill_traffic(site, random, recipe.traffic);
  take_readings(site, random);
}

}  // namespace

void update_load_list(City& city) {
  Metadata metadata = city.metadata();
  const u32 population = city.get<DistrictSection>().districts.population[DistrictId{}];
  if (metadata.set("population", std::to_string(population)) &&
      metadata.set("cash", std::to_string(*city.get<EconomySection>().cash / 100)))
    city.set_metadata(metadata);
}

City generate_city(SampleSize size, u64 seed) {
  const Recipe& recipe = recipes.at(static_cast<size_t>(size));
  Random random(seed);
  City city = City::blank("Generated sample (not for the game)", {.game_version = game_version});
  set_clock(city, random);
  add_mods(city, recipe.mod_bytes, random);
  Editor editor(city, random.next());
  build_city(editor, recipe, random);
  update_load_list(city);
  return city.saved();
}

}  // namespace cityvc
