#include "support/by_hand.hpp"

#include <catch2/catch.hpp>
#include <iterator>
#include <sstream>

namespace cityvc::test {
namespace {

std::vector<std::string> words(std::string_view list) {
  std::istringstream in{std::string(list)};
  return {std::istream_iterator<std::string>(in), {}};
}

template <class T>
void encode_as(StreamWriter& out, const std::vector<u64>& values) {
  std::vector<T> narrow;
  narrow.reserve(values.size());
  for (const u64 value : values) narrow.push_back(std::bit_cast<T>(static_cast<Unsigned<sizeof(T)>>(value)));
  encode_array<T>(out, narrow);
}

template <class Range>
auto named(const Range& all, const std::string& name) {
  const auto found = std::ranges::find_if(all, [&](const auto* item) { return item->name() == name; });
  if (found == all.end()) FAIL("nothing is called " << name);
  return *found;
}

}  // namespace

StreamWriter& ByHand::out() { return parts_.back().second; }

ByHand& ByHand::on(const std::string& table, std::vector<size_t> slots) {
  table_ = table;
  slots_[table] = std::move(slots);
  return *this;
}

std::vector<ByHand::Place> ByHand::places(const std::string& column) const {
  const size_t dot = column.find('.');
  const std::string table = dot == std::string::npos ? table_ : column.substr(0, dot);
  std::vector<Place> all;
  for (const size_t slot : slots_.at(table)) all.push_back({table, column.substr(dot + 1), slot});
  return all;
}

u64 ByHand::fresh(int width) {
  if (width == real) return std::bit_cast<u32>(static_cast<float>(++counter_));
  u64 value = 0;
  // Odd bytes, so that no flags word is dead; a prime count of them, so that no stride meets itself.
  for (int i = 0; i < width; ++i) value = value << 8 | (1 + 2 * (++counter_ * 37 % 113));
  return value;
}

u64 ByHand::next(const Place& place, int width) {
  const auto fixed = fixed_.find(place);
  const u64 value = fixed != fixed_.end() ? fixed->second : fresh(width);
  expected_[place].numbers.push_back({width, value});
  return value;
}

ByHand& ByHand::fix(const std::string& column, const std::vector<u64>& values) {
  const std::vector<Place> all = places(column);
  for (size_t i = 0; i < all.size(); ++i) fixed_[all[i]] = values.at(i);
  return *this;
}

ByHand& ByHand::expect(const std::string& column, int width, u64 value) {
  expected_[places(column).front()].numbers.push_back({width, value});
  return *this;
}

ByHand& ByHand::array(int width, const std::vector<u64>& values) {
  switch (width) {
    case real: encode_as<float>(out(), values); break;
    case 1: encode_as<u8>(out(), values); break;
    case 2: encode_as<u16>(out(), values); break;
    case 4: encode_as<u32>(out(), values); break;
    default: encode_as<u64>(out(), values);
  }
  return *this;
}

ByHand& ByHand::arrays(int width, std::string_view columns) {
  for (const std::string& column : words(columns)) by_column(width, column);
  return *this;
}

ByHand& ByHand::by_slot(int width, std::string_view columns) {
  std::vector<u64> values;
  for (const size_t slot : slots_[table_]) {
    for (const std::string& column : words(columns)) values.push_back(next({table_, column, slot}, width));
  }
  return array(width, values);
}

ByHand& ByHand::by_column(int width, std::string_view columns) {
  std::vector<u64> values;
  for (const std::string& column : words(columns)) {
    for (const Place& place : places(column)) values.push_back(next(place, width));
  }
  return array(width, values);
}

ByHand& ByHand::buffer(int width, size_t first, size_t end, std::string_view columns, bool paired) {
  const std::vector<std::string> names = words(columns);
  std::vector<u64> values(names.size() * (end - first));
  for (size_t i = 0; i < names.size(); ++i) {
    for (const Place& place : places(names[i])) {
      const size_t index = place.slot - first;
      values.at(paired ? index * names.size() + i : i * (end - first) + index) = next(place, width);
    }
  }
  return array(width, values);
}

ByHand& ByHand::bits(std::string_view columns) {
  for (const std::string& column : words(columns)) {
    const std::vector<Place> all = places(column);
    // Successive columns count upward, so no two neighbours are alike.
    const u64 packed = ++counter_ % (u64{1} << all.size());
    for (size_t i = 0; i < all.size(); ++i) expected_[all[i]].numbers.push_back({1, packed >> i & 1});
    array(1, {packed});
  }
  return *this;
}

ByHand& ByHand::prefabs(std::string_view columns) {
  // The game's tables have a null for each prefab that is loaded but not in use.
  std::vector<NullableText> names{std::nullopt};
  std::vector<u64> numbers;
  for (const std::string& column : words(columns)) {
    for (const Place& place : places(column)) {
      numbers.push_back(names.size());
      names.push_back(expected_[place].text = "Prefab " + std::to_string(++counter_));
    }
  }
  array(2, numbers).number(2, names.size());
  for (const NullableText& name : names) text(name);
  return *this;
}

void ByHand::field(size_t slot, const std::string& description) {
  const size_t colon = description.find(':');
  const size_t mark = description.find_first_of("*=");
  const Place place{table_, description.substr(0, colon), slot};
  const std::string widths = description.substr(colon + 1, mark - colon - 1);
  if (widths == "t") {
    text(expected_[place].text = "Text " + std::to_string(++counter_));
    return;
  }
  const char sign = mark == std::string::npos ? ' ' : description[mark];
  const u64 argument = sign == ' ' ? 0 : std::stoull(description.substr(mark + 1));
  for (u64 round = 0; round < (sign == '*' ? argument : 1); ++round) {
    for (const char digit : widths) {
      const int width = digit - '0';
      const u64 value = sign == '=' ? argument : fresh(width);
      if (!place.column.empty()) expected_[place].numbers.push_back({width, value});
      number(width, value);
    }
  }
}

ByHand& ByHand::records(std::string_view fields) {
  for (const size_t slot : slots_[table_]) {
    for (const std::string& description : words(fields)) field(slot, description);
  }
  return *this;
}

ByHand& ByHand::number(int width, u64 value) {
  while (width-- > 0) out().write(static_cast<u8>(value >> (8 * width)));
  return *this;
}

ByHand& ByHand::text(const NullableText& value) {
  out().write_text(value);
  return *this;
}

ByHand& ByHand::nulls(size_t count) {
  for (size_t i = 0; i < count; ++i) number(1, 0xFF);
  return *this;
}

ByHand& ByHand::blob(std::string key) {
  parts_.emplace_back(std::move(key), StreamWriter{});
  return *this;
}

ByHand& ByHand::blob(std::string key, u32 version) {
  return blob(std::move(key)).number(4, version).number(2, 0xFEFE).text("A mod's type");
}

void ByHand::compare(const Section& section, const Place& place, const Expected& expected) {
  CAPTURE(place.table, place.column, place.slot);
  const Table& table = *named(section.tables(), place.table);
  const ColumnBase& column = *named(table.columns(), place.column);
  const Row row = table.row_at(place.slot);
  if (column.shape().scalar == Scalar::text) {
    CHECK(column.text(row) == expected.text);
    return;
  }
  std::vector<u64> wanted;
  for (auto [width, value] : expected.numbers) {
    // A column of bytes holds wider numbers as the stream has them.
    for (; column.shape().width == 1 && width > 1; --width)
      wanted.push_back(value >> (8 * (width - 1)) & 0xFF);
    wanted.push_back(column.shape().width == 1 ? value & 0xFF : value);
  }
  wanted.resize(std::max<size_t>(wanted.size(), column.shape().count));
  std::vector<u64> held(column.shape().count);
  for (size_t i = 0; i < held.size(); ++i) held[i] = column.number(row, i);
  CHECK(held == wanted);
}

void ByHand::check(std::string_view tag) {
  CAPTURE(tag, context.format);
  const std::unique_ptr<Section> section = find_section_type(tag)->make();
  const auto run = [&](Codec& io, const std::string& key) {
    if (key.empty()) {
      io.run(*section);
    } else {
      std::ranges::find(section->side_tables(), key, &SideTable::key)->layout(io, *section);
    }
  };
  constexpr size_t closing_tag = 2;
  parts_.front().second.write(u16{1});
  for (const auto& [key, part] : parts_) {
    Codec reader = Codec::reader(part.bytes.view(), context);
    run(reader, key);
    REQUIRE(reader.in().left() == (key.empty() ? closing_tag : 0));
  }
  for (const auto& [place, expected] : expected_) compare(*section, place, expected);
  for (const auto& [key, part] : parts_) {
    const Provenance none;
    Codec writer = Codec::writer(context, none);
    run(writer, key);
    if (key.empty()) writer.out().write(u16{1});
    CAPTURE(key);
    CHECK(same_bytes(writer.out().bytes.view(), part.bytes.view()));
  }
}

}  // namespace cityvc::test
