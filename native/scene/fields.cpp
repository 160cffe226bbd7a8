#include "scene/fields.hpp"

#include <fmt/core.h>
#include <nettle/base16.h>
#include <utf8.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "city/ground.hpp"
#include "scene/flag_names.hpp"

namespace cityvc {
namespace {

constexpr float angle_step = pi / 32768;
/// A letter for each value of `Zone`.
constexpr std::string_view zone_letters = ".1rRcCIO89stuvwx";
constexpr size_t zone_rows = 8;
constexpr size_t zone_columns = 4;

void write_hex(JsonWriter& out, std::string_view bytes) {
  std::string digits(2 * bytes.size() + 2, '"');
  base16_encode_update(&digits[1], bytes.size(), as_bytes(bytes).data());
  out.raw(digits);
}

std::string read_hex(const SceneValue& value) {
  const std::string& digits = value.as_text();
  size_t size = BASE16_DECODE_LENGTH(digits.size());
  std::string bytes(size, 0);
  base16_decode_ctx state{};
  base16_decode_init(&state);
  if (base16_decode_update(&state, &size, reinterpret_cast<u8*>(bytes.data()), digits.size(),
                           digits.data()) == 0 ||
      base16_decode_final(&state) == 0) {
    value.refuse("must be pairs of hex digits");
  }
  bytes.resize(size);
  return bytes;
}

size_t zone_byte(size_t row, size_t column) { return column / 2 * zone_rows + row; }

void write_zones(JsonWriter& out, const u8* cell) {
  out.open('[');
  for (size_t row = 0; row < zone_rows; ++row) {
    std::array<char, zone_columns + 2> letters{'"', 0, 0, 0, 0, '"'};
    for (size_t column = 0; column < zone_columns; ++column)
      letters[column + 1] = zone_letters[cell[zone_byte(row, column)] >> (column % 2 * 4) & 0xF];
    out.raw({letters.data(), letters.size()});
  }
  out.close(']');
}

void read_zones(const SceneValue& value, u8* cell) {
  for (size_t row = 0; row < zone_rows; ++row) {
    const std::string& letters = value.as_list(zone_rows)[row].as_text();
    if (letters.size() != zone_columns || letters.find_first_not_of(zone_letters) != std::string::npos)
      value.refuse(fmt::format("\"{}\" is not four of the letters . r R c C I O", printable(letters)));
    for (size_t column = 0; column < zone_columns; ++column)
      cell[zone_byte(row, column)] |= static_cast<u8>(zone_letters.find(letters[column]) << (column % 2 * 4));
  }
}

u64 read_steps(const SceneValue& value, float step, i64 lowest, i64 highest) {
  const double steps = std::round(double{value.as_float()} / step);
  if (!(steps >= static_cast<double>(lowest) && steps <= static_cast<double>(highest))) {
    value.refuse(fmt::format("must be from {} to {}", static_cast<float>(lowest) * step,
                             static_cast<float>(highest) * step));
  }
  return static_cast<u64>(static_cast<i64>(steps));
}

}  // namespace

void write_text(JsonWriter& out, const NullableText& text) {
  if (!text) {
    out.null();
  } else if (utf8::is_valid(text->begin(), text->end()) && text->find('\0') == std::string::npos) {
    out.text(*text);
  } else {
    write_hex(out.open('{').key("hex"), *text);
    out.close('}');
  }
}

NullableText read_text(const SceneValue& value) {
  if (value.type == SceneValue::Type::null) return std::nullopt;
  const SceneValue* hex = value.find("hex");
  return hex != nullptr && value.items.size() == 1 ? read_hex(*hex) : value.as_text();
}

Field::Field(const Table& table, size_t index, bool all)
    : column_(&table.column(index)),
      index_(index),
      all_(all),
      name_(column_->name()),
      bit_names_(bit_names(table, *column_)) {
  const Shape shape = column_->shape();
  const bool scenery = table.kind() == Kind::tree || table.kind() == Kind::prop;
  if (shape.scalar == Scalar::text) form_ = Form::text;
  if (shape.scalar == Scalar::unsigned_number && shape.width == 1 && shape.count > 4 &&
      shape.refers_to == Kind::none)
    form_ = Form::hex;
  if (!bit_names_.empty()) form_ = Form::flags;
  if (scenery && (name_ == "x" || name_ == "z")) form_ = Form::metres;
  if (scenery && name_ == "angle") form_ = Form::radians;
  if (table.kind() == Kind::zone_block && name_ == "zones") form_ = Form::zones;

  // A component uses these two keys itself.
  if (name_ == "type" || name_ == "name") name_ = "own_" + name_;
  key_json_ = json_string([&](JsonWriter& out) { out.key(name_); });
  for (const std::string& bit : bit_names_)
    json_.push_back(json_string([&](JsonWriter& out) { out.text(bit); }));
  for (u32 code = 0; form_ == Form::text && code < column_->pool().size(); ++code)
    json_.push_back(json_string([&](JsonWriter& out) { write_text(out, column_->pool()[code]); }));
}

u64 Field::shown_bits(u64 flags) const {
  const FieldSpec& spec = column_->spec();
  return all_ ? ~u64{0} : spec.player_bits | ((flags & spec.condition) != 0 ? spec.conditional_bits : 0);
}

void Field::write_scalar(JsonWriter& out, u64 bits) const {
  const Shape shape = column_->shape();
  const int spare = 64 - 8 * shape.width;
  if (shape.scalar == Scalar::signed_number) {
    out.integer(static_cast<i64>(bits << spare) >> spare);
  } else if (shape.scalar != Scalar::real) {
    out.natural(bits);
  } else if (shape.width == sizeof(float)) {
    out.real(std::bit_cast<float>(static_cast<u32>(bits)));
  } else {
    out.real(std::bit_cast<double>(bits));
  }
}

u64 Field::read_scalar(const SceneValue& value) const {
  const Shape shape = column_->shape();
  const u64 highest = ~u64{0} >> (64 - 8 * shape.width);
  const auto half = static_cast<i64>(highest / 2);
  if (shape.scalar == Scalar::signed_number) return static_cast<u64>(value.as_integer(-half - 1, half));
  if (shape.scalar != Scalar::real) return value.as_natural(highest);
  return shape.width == sizeof(float) ? std::bit_cast<u32>(value.as_float())
                                      : std::bit_cast<u64>(value.as_double());
}

void Field::write_flags(JsonWriter& out, u64 bits) const {
  out.open('[');
  for (bits &= shown_bits(bits); bits != 0; bits &= bits - 1) out.raw(json_[std::countr_zero(bits)]);
  out.close(']');
}

u64 Field::read_flags(const SceneValue& value, u64 old) const {
  u64 bits = 0;
  for (const SceneValue& item : value.as_list()) {
    const size_t bit = std::ranges::find(bit_names_, item.as_text()) - bit_names_.begin();
    if (bit == bit_names_.size()) value.refuse(fmt::format("there is no flag \"{}\"", printable(item.text)));
    bits |= u64{1} << bit;
  }
  if (const u64 hidden = bits & ~shown_bits(bits); hidden != 0) {
    value.refuse(fmt::format("the game sets \"{}\". To change it, export with --all",
                             bit_names_[std::countr_zero(hidden)]));
  }
  return bits | (old & ~shown_bits(bits));
}

void Field::write(JsonWriter& out, Row row) const {
  out.raw_key(key_json_);
  const Shape shape = column_->shape();
  const u64 first = column_->number(row);
  switch (form_) {
    case Form::text: out.raw(json_[first]); return;
    case Form::hex: write_hex(out, as_text({column_->cell(row), shape.size()})); return;
    case Form::flags: write_flags(out, first); return;
    case Form::metres: out.real(static_cast<float>(static_cast<i16>(first)) * scenery_step); return;
    case Form::radians: out.real(static_cast<float>(first) * angle_step); return;
    case Form::zones: write_zones(out, column_->cell(row)); return;
    case Form::numbers: break;
  }
  if (shape.count > 1) out.open('[');
  for (size_t i = 0; i < shape.count; ++i) write_scalar(out, column_->number(row, i));
  if (shape.count > 1) out.close(']');
}

Cells Field::read(const SceneValue& value, Row row, const Resolve& resolve) const {
  if (form_ == Form::text) return {{}, read_text(value)};
  const Shape shape = column_->shape();
  Cells cells{std::vector<u8>(shape.size())};
  const auto set = [&](size_t i, u64 bits) {
    std::memcpy(&cells.bytes[i * shape.width], &bits, shape.width);
  };
  if (form_ == Form::hex) {
    const std::string bytes = read_hex(value);
    if (bytes.size() != shape.size()) value.refuse(fmt::format("must be {} hex digits", 2 * shape.size()));
    std::memcpy(cells.bytes.data(), bytes.data(), bytes.size());
  }
  if (form_ == Form::flags) set(0, read_flags(value, column_->number(row)));
  if (form_ == Form::metres) set(0, read_steps(value, scenery_step, -32768, 32767));
  if (form_ == Form::radians) set(0, read_steps(value, angle_step, -65536, 65536));
  if (form_ == Form::zones) read_zones(value, cells.bytes.data());
  for (size_t i = 0; form_ == Form::numbers && i < shape.count; ++i) {
    const SceneValue& item = shape.count == 1 ? value : value.as_list(shape.count)[i];
    const bool is_path = shape.refers_to != Kind::none && item.type == SceneValue::Type::text;
    const u64 bits = is_path ? 0 : read_scalar(item);
    // What the save holds already may dangle.
    const bool checked = shape.refers_to != Kind::none && bits != 0 && bits != column_->number(row, i);
    set(i, is_path || checked ? resolve(shape.refers_to, item) : bits);
  }
  return cells;
}

void Field::write_runs(JsonWriter& out, Row first, size_t count) const {
  constexpr size_t shortest_run = 3;
  out.raw_key(key_json_).open('[');
  const size_t total = count * column_->shape().count;
  for (size_t start = 0, end = 0; start < total; start = end) {
    const u64 bits = column_->number(first, start);
    for (end = start + 1; end < total && column_->number(first, end) == bits;) ++end;
    if (end - start < shortest_run) {
      for (size_t i = start; i < end; ++i) write_scalar(out, bits);
      continue;
    }
    write_scalar(out.open('['), bits);
    out.natural(end - start).close(']');
  }
  out.close(']');
}

Cells Field::read_runs(const SceneValue& value, size_t count) const {
  const Shape shape = column_->shape();
  const size_t total = count * shape.count;
  Cells cells{std::vector<u8>(count * shape.size())};
  size_t filled = 0;
  for (const SceneValue& item : value.as_list()) {
    const bool is_run = item.type == SceneValue::Type::list;
    const u64 bits = read_scalar(is_run ? item.as_list(2)[0] : item);
    const size_t end = filled + (is_run ? item.items[1].as_natural(total) : 1);
    for (size_t i = filled; i < std::min(end, total); ++i)
      std::memcpy(&cells.bytes[i * shape.width], &bits, shape.width);
    filled = end;
  }
  if (filled != total) value.refuse(fmt::format("holds {} values, and must hold {}", filled, total));
  return cells;
}

bool Field::holds(Row first, const Cells& cells) const {
  if (form_ == Form::text) return column_->text(first) == cells.text;
  return same_bytes({column_->cell(first), cells.bytes.size()}, cells.bytes);
}

void Field::store(Table& table, Row first, const Cells& cells) const {
  ColumnBase& column = table.column(index_);
  if (form_ == Form::text) {
    column.set_number(first, 0, column.pool().intern(cells.text));
  } else {
    std::ranges::copy(cells.bytes, column.cell(first));
  }
}

}  // namespace cityvc
