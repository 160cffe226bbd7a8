// Fills every table with random rows, knowing nothing of the layouts but the lists below, and reads them
// back.

#include <catch2/catch.hpp>
#include <map>
#include <set>

#include "base/random.hpp"
#include "city/city.hpp"
#include "sections/events.hpp"

using namespace cityvc;

namespace {

using Names = std::set<std::string_view>;

/// Columns whose values must be below some number, in the oldest format tried.
u64 limit_of(const Table& table, const ColumnBase& column, Format format) {
  static const std::map<std::string_view, u64> limits{{"active", 2},
                                                      {"exclude", 2},
                                                      {"outgoing", 2},
                                                      {"supplied", 2},
                                                      {"temp_supplied", 2},
                                                      {"drained", 2},
                                                      {"temp_drained", 2},
                                                      {"anarchy", 2},
                                                      {"queue", 8},
                                                      {"reason", 128},
                                                      {"position_count", 15},
                                                      {"type", 16},
                                                      {"reason_count", 65},
                                                      {"pick_count", 65},
                                                      {"schedule_count", 5},
                                                      {"park", 128},
                                                      {"is_null", 1},
                                                      {"count", 40},
                                                      {"known_name", 1},
                                                      {"population", 1 << 24},
                                                      {"temp_population", 1 << 24},
                                                      {"renamed_count", 1 << 24},
                                                      {"prefab_number", 1 << 16}};
  const std::string_view name = column.name();
  const Shape shape = column.shape();
  if (const auto found = limits.find(name); found != limits.end()) return found->second;
  const bool is_id = shape.refers_to != Kind::none && shape.refers_to != Kind::instance;
  if (shape.width == 4 && (is_id || table.name() == "sources")) return 1 << 24;
  const bool is_grid_place = table.kind() == Kind::none && (name == "x" || name == "z");
  const bool is_one_byte = (is_grid_place && !table.name().starts_with("wide")) ||
                           (name == "age" && format < 113007) ||
                           (name == "traffic_light_states" && format < 115017) ||
                           (table.kind() == Kind::path && name == "flags" && format < 121011);
  if (is_one_byte) return 256;
  return name == "vehicle_types" && format < 113001 ? 65536 : ~u64{0};
}

/// These hold bytes of the stream, which random text is not.
bool holds_stream_bytes(const ColumnBase& column) {
  static const Names names{"guide", "object", "group", "year_reports", "history", "race"};
  const std::string_view name = column.name();
  return column.shape().scalar == Scalar::text &&
         (names.contains(name) || name.ends_with("guides") || name.starts_with("superseded"));
}

bool is_filled(const ColumnBase& column) {
  return column.stored() && !holds_stream_bytes(column) && column.name() != "unlimited_version" &&
         column.name() != "names_only_extras";
}

/// Whether the stream holds this column for only some rows.
bool is_conditional(const Table& table, const ColumnBase& column) {
  static const std::set<std::string> names{
      "units.segments",   "units.offsets",     "units.lanes",       "instances.colour",
      "events.seed",      "props.team_logo",   "props.event_logo",  "points.block_change",
      "points.pollution", "points.velocity_x", "points.velocity_z", "heating_groups.collect_pressure"};
  const std::vector<const ColumnBase*> columns = table.columns();
  const bool is_of_a_park_type =
      std::ranges::find(columns, "materials", &ColumnBase::name) <= std::ranges::find(columns, &column);
  return (table.kind() == Kind::park && is_of_a_park_type) || column.name().starts_with("hotel_") ||
         names.contains(std::string(table.name()) + "." + std::string(column.name()));
}

/// Lists that are empty in a new city and must stay so in this one.
bool stays_empty(const Table& table, Format format, const Names& keys) {
  const std::string_view name = table.name();
  if (name.starts_with("wide")) return !keys.contains("fakeEM") || name == "wide_nodes";
  if (name == "mod_burning") return !keys.contains("MoreTrees") && !keys.contains("TreeAnarchy");
  if (name.ends_with("vehicle_choices")) return format < 118011;
  return name == "schedules" || (name == "deliveries" && format < 115003);
}

void fill_row(Table& table, Row row, Format format, Random& random) {
  static const std::array<std::string, 4> texts{"Oak", "Basic Road", "Дуб", "1234567.Tall one_Data"};
  for (size_t i = 0; i < table.column_count(); ++i) {
    ColumnBase& column = table.column(i);
    const Shape shape = column.shape();
    const u64 limit = limit_of(table, column, format);
    for (size_t element = 0; is_filled(column) && element < shape.count; ++element) {
      u64 value = random.next() % limit;
      if (shape.scalar == Scalar::text) value = column.pool().intern(random.pick(texts));
      if (shape.scalar == Scalar::real) value = std::bit_cast<u32>(random.between(-100, 100));
      const bool must_not_be_zero = table.kind() != Kind::none && (i == 0 || column.name() == "segments");
      column.set_number(row, element, must_not_be_zero ? value | 1 : value);
    }
  }
}

/// Returns the slots or positions that it filled.
std::set<size_t> fill_table(Table& table, Format format, Random& random) {
  constexpr size_t rows = 100;
  std::set<size_t> filled;
  for (size_t i = 0; i < rows && table.capacity() > 0; ++i) {
    const size_t slot = i == 0 ? 0 : random.below(table.capacity());
    if (slot == 0 && !table.row_at(0) && table.kind() != Kind::cell) continue;
    fill_row(table, table.row_at(slot) ? table.row_at(slot) : table.insert_slot(slot), format, random);
    filled.insert(slot);
  }
  return filled;
}

std::vector<std::set<size_t>> fill_section(Section& section, Format format, const Names& keys,
                                           Random& random) {
  std::vector<std::set<size_t>> filled;
  for (Table* table : section.tables()) {
    if (table->kind() == Kind::none && table->size() == 0 && !stays_empty(*table, format, keys))
      static_cast<List*>(table)->resize(60);
    if (auto* events = dynamic_cast<EventSection*>(&section);
        events != nullptr && table == &events->schedules) {
      for (const Row row : events->routes.rows())
        events->schedules.resize(events->schedules.size() + events->routes.schedule_count[row]);
    }
    filled.push_back(fill_table(*table, format, random));
  }
  return filled;
}

std::unique_ptr<Section> through_stream(Section& section, const SectionType& type, const SaveContext& context,
                                        const Names& keys) {
  std::unique_ptr<Section> read = type.make();
  const auto pass = [&](auto run, bool has_tag) {
    const Provenance none;
    Codec writer = Codec::writer(context, none);
    run(writer, section);
    const size_t size = writer.out().bytes.size();
    if (has_tag) writer.out().write(u16{1});  // A layout may look for it.
    Codec reader = Codec::reader(writer.out().bytes.view(), context);
    run(reader, *read);
    REQUIRE(reader.in().position() == size);
  };
  pass([](Codec& io, Section& part) { io.run(part); }, true);
  for (const SideTable& side : section.side_tables()) {
    if (keys.contains(side.key)) pass(side.layout, false);
  }
  return read;
}

/// For each column tried, whether any value but zero came back.
using Survivors = std::map<std::string, bool>;

/// Clears in `table` what the stream rightly had no place for.
void compare(Table& table, const Table& meant, const Table& read, const std::set<size_t>& filled,
             const std::string& prefix, Survivors& survivors) {
  REQUIRE(read.size() == meant.size());
  for (size_t i = 0; i < table.column_count(); ++i) {
    const ColumnBase& column = meant.column(i);
    if (filled.empty() || !is_filled(column)) continue;
    const std::string name = prefix + std::string(column.name());
    bool& survived = survivors[name];
    for (const size_t slot : filled) {
      const Row row = meant.row_at(slot);
      const bool is_same = column.spec().rounds ? column.same_edit(row, read.column(i), read.row_at(slot))
                                                : column.same_value(row, read.column(i), read.row_at(slot));
      for (size_t element = 0; element < column.shape().count; ++element) {
        const u64 value = read.column(i).number(read.row_at(slot), element);
        survived = survived || value != 0;
        if (is_same || value == column.number(row, element)) continue;
        if (value != 0 || !is_conditional(meant, column)) FAIL(name << " differs in slot " << slot);
        table.column(i).set_number(table.row_at(slot), element, 0);
      }
    }
  }
}

void fill_and_save(const SaveContext& context, const Names& keys, Random& random, Survivors& survivors) {
  City city = City::blank("Town", context);
  for (const SectionType& type : section_types()) {
    CAPTURE(context.format, context.overrides, keys, type.tag);
    for (const SideTable& side : city.get(type.tag).side_tables()) {
      if (keys.contains(side.key)) city.add_side_table(type.tag, side.key);
    }
    Section& section = city.edit(type.tag);
    const auto filled = fill_section(section, context.format, keys, random);
    std::unique_ptr<Section> meant = section.settled();
    if (!meant) meant = type.copy(section);
    const std::unique_ptr<Section> read = through_stream(*meant, type, context, keys);
    for (size_t i = 0; i < filled.size(); ++i) {
      Table& table = *section.tables()[i];
      const std::string prefix = std::string(type.tag) + " " + std::string(table.name()) + ".";
      compare(table, *meant->tables()[i], *read->tables()[i], filled[i], prefix, survivors);
    }
  }
  // Saving throws unless every table reads back equal.
  const City saved = city.saved();
  for (const std::string_view key : keys) CHECK(saved.find_mod_data(key)->bytes->size() > 0);
}

}  // namespace

TEST_CASE("Random rows in every table read back, in every format and with every mod") {
  Random random(3);
  Survivors survivors;
  const auto context = [](Format format) {
    return SaveContext{.format = format, .game_version = 0x0D400000};
  };
  for (const Format format : {112029, 112031, 113007, 114012, 115023, 116020, 117005, 117013, 118011, 121034})
    fill_and_save(context(format), {}, random, survivors);

  SaveContext resized = context(newest_format);
  resized.overrides = {"User/More Vehicles", "User/More CitizenUnits x2", "User/More PathUnits x2",
                       "User/MoreNetworkCapacity/64K-v1"};
  fill_and_save(resized, {"fakeGAM", "fakeDM", "fakeEM", "fakeWM"}, random, survivors);
  for (const Names& keys : {Names{"MoreTrees", "TreeSnapping", "TreeScaling", "TreeControlAnarchyFlags",
                                  "PropSnapping", "PropPrecision", "PropScaling"},
                            Names{"TreeAnarchy", "EManagers/PropAnarchy", "PropPrecision"},
                            Names{"mabako/unlimiter", "TreeSnapping"}}) {
    fill_and_save(context(118011), keys, random, survivors);
  }

  std::vector<std::string> never_stored;
  for (const auto& [name, survived] : survivors) {
    if (!survived && !name.ends_with("known_name")) never_stored.push_back(name);
  }
  CHECK(never_stored == std::vector<std::string>{"MessageManager values.is_null",
                                                 "WaterManager heating_groups.collect_pressure"});
}
