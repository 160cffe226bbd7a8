#include "changelog/values.hpp"

#include <nettle/base64.h>

#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "city/paint.hpp"
#include "diff/identity.hpp"

namespace cityvc::changelog {
namespace {

/// Well beyond the map's edge, in metres.
constexpr float farthest = 1e5F;
constexpr std::array referable{Kind::node, Kind::segment, Kind::building, Kind::zone_block, Kind::tree,
                               Kind::prop, Kind::line,    Kind::district, Kind::park};

bool is_carried(const ColumnBase& column) {
  const bool is_unread_bytes =
      column.shape().scalar == Scalar::text && column.spec().role == Role::simulation;
  return column.stored() && column.shape().refers_to == Kind::none && !is_unread_bytes;
}

u64 all_bits(Shape shape) { return ~u64{0} >> (64 - 8 * shape.width); }

// Text stands for what JSON's numbers cannot hold: 64 bits, or the bits of a float that is not finite.
Json scalar_json(Shape shape, u64 bits) {
  if (shape.scalar == Scalar::real) {
    const auto real = std::bit_cast<float>(static_cast<u32>(bits));
    return std::isfinite(real) ? Json(real) : Json(std::to_string(bits));
  }
  if (shape.width == sizeof(u64)) return std::to_string(bits);
  const int unused = 64 - 8 * shape.width;
  return shape.scalar == Scalar::signed_number ? Json(static_cast<i64>(bits << unused) >> unused)
                                               : Json(bits);
}

}  // namespace

void Input::malformed(std::string_view problem) const {
  fail(ErrorCode::damaged, "{}: {}. Make the log again with \"cityvc diff --json\"", path_, problem);
}

Input Input::operator[](std::string_view key) const {
  if (!value_->is_object()) malformed("must be an object");
  const auto found = value_->find(key);
  if (found == value_->end()) malformed(fmt::format("lacks \"{}\"", key));
  return {*found, fmt::format("{}.{}", path_, key)};
}

std::vector<Input> Input::items(size_t most) const {
  if (!value_->is_array() || value_->size() > most)
    malformed(fmt::format("must be a list of at most {}", most));
  std::vector<Input> all;
  for (const Json& item : *value_) all.emplace_back(item, fmt::format("{}[{}]", path_, all.size()));
  return all;
}

std::vector<Input> Input::items_of(std::string_view key, size_t most) const {
  return has(key) ? (*this)[key].items(most) : std::vector<Input>();
}

std::string_view Input::text() const {
  if (!value_->is_string()) malformed("must be text");
  return value_->get_ref<const std::string&>();
}

u64 Input::whole(u64 most) const {
  u64 number = value_->is_number_unsigned() ? value_->get<u64>() : 0;
  bool is_whole = value_->is_number_unsigned();
  if (value_->is_string()) {
    const std::string_view digits = text();
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    is_whole = error == std::errc() && end == digits.data() + digits.size();
  }
  if (!is_whole || number > most) malformed(fmt::format("must be a whole number from 0 to {}", most));
  return number;
}

std::vector<u32> Input::wholes(u32 most) const {
  if (!value_->is_array()) malformed("must be a list");
  std::vector<u32> numbers;
  for (const Json& item : *value_) {
    if (!item.is_number_unsigned() || item.get<u64>() > most)
      malformed(fmt::format("item {} must be a whole number from 0 to {}", numbers.size(), most));
    numbers.push_back(item.get<u32>());
  }
  return numbers;
}

float Input::real() const {
  if (!value_->is_number() || std::abs(value_->get<float>()) > farthest)
    malformed(fmt::format("must be a number from -{0} to {0}", farthest));
  return value_->get<float>();
}

Reference Input::reference() const {
  const auto* kind = std::ranges::find(referable, (*this)["kind"].text(), kind_name);
  if (kind == referable.end()) (*this)["kind"].malformed("is no kind of object");
  Reference result{*kind};
  if (has("prefab")) result.prefab = (*this)["prefab"].text();
  if (has("mark")) result.mark = (*this)["mark"].whole();
  std::ranges::transform((*this)["at"].items(result.at.size()), result.at.begin(), &Input::real);
  return result;
}

std::string Input::base64() const {
  const std::string_view digits = text();
  std::string bytes(BASE64_DECODE_LENGTH(digits.size()), 0);
  size_t size = bytes.size();
  base64_decode_ctx state{};
  base64_decode_init(&state);
  if (base64_decode_update(&state, &size, reinterpret_cast<u8*>(bytes.data()), digits.size(),
                           digits.data()) == 0 ||
      base64_decode_final(&state) == 0)
    malformed("must be base64");
  bytes.resize(size);
  return bytes;
}

u64 Input::scalar(Shape shape) const {
  if (shape.scalar == Scalar::real && value_->is_number()) return std::bit_cast<u32>(value_->get<float>());
  if (shape.scalar != Scalar::signed_number || value_->is_string()) return whole(all_bits(shape));
  const u64 most = all_bits(shape) / 2;
  if (!value_->is_number_integer() || value_->is_number_unsigned()) return whole(most);
  if (value_->get<i64>() < -static_cast<i64>(most) - 1) malformed("is too low");
  return static_cast<u64>(value_->get<i64>());
}

void Input::read_value(ColumnBase& column, Row row) const {
  const Shape shape = column.shape();
  if (shape.scalar == Scalar::text) {
    column.set_number(row, 0, value_->is_null() ? 0 : column.pool().intern(std::string(text())));
    return;
  }
  const std::vector<Input> parts = shape.count == 1 ? std::vector{*this} : items(shape.count);
  if (parts.size() != shape.count) malformed(fmt::format("must hold {} numbers", shape.count));
  const bool is_geometry = column.name() == "position" || column.name().ends_with("direction");
  for (size_t i = 0; i < parts.size(); ++i) {
    if (is_geometry && shape.scalar == Scalar::real) parts[i].real();
    column.set_number(row, i, parts[i].scalar(shape));
  }
}

void Input::read_fields(Table& table, Row row) const {
  if (!value_->is_object()) malformed("must be an object");
  const std::vector<const ColumnBase*> columns = table.columns();
  for (const auto& field : value_->items()) {
    const auto known = std::ranges::find(columns, field.key(), &ColumnBase::name);
    if (known == columns.end() || (*known)->shape().refers_to != Kind::none)
      malformed(fmt::format("{} have no field \"{}\"", table.name(), printable(field.key())));
  }
  for (size_t i = 0; i < table.column_count(); ++i) {
    ColumnBase& column = table.column(i);
    if (!is_carried(column)) continue;
    std::memset(column.cell(row), 0, column.shape().size());
    if (has(column.name())) (*this)[column.name()].read_value(column, row);
  }
  if (table.kind() != Kind::none && table.column(0).number(row) == 0) malformed("lacks \"flags\"");
}

std::vector<u32> Input::cells(size_t grid_size) const {
  const std::vector<u32> runs = wholes(static_cast<u32>(grid_size));
  std::vector<u32> all;
  for (size_t i = 0; i < runs.size(); i += 2) {
    if (i + 1 == runs.size() || runs[i] + runs[i + 1] > grid_size || (!all.empty() && runs[i] <= all.back()))
      malformed("must be ascending pairs of a first cell and a count, within the grid");
    for (u32 step = 0; step < runs[i + 1]; ++step) all.push_back(runs[i] + step);
  }
  return all;
}

Json value_json(const ColumnBase& column, Row row) {
  const Shape shape = column.shape();
  if (shape.scalar == Scalar::text) {
    const NullableText& text = column.text(row);
    return text ? Json(*text) : Json();
  }
  if (shape.count == 1) return scalar_json(shape, column.number(row));
  Json list = Json::array();
  for (size_t i = 0; i < shape.count; ++i) list.push_back(scalar_json(shape, column.number(row, i)));
  return list;
}

Json fields_json(const Table& table, Row row) {
  Json fields = Json::object();
  for (size_t i = 0; i < table.column_count(); ++i) {
    const ColumnBase& column = table.column(i);
    // A lane's reservations are vehicles' slots.
    if (!is_carried(column) || (table.kind() == Kind::lane && column.spec().role == Role::simulation))
      continue;
    if (std::memcmp(column.cell(row), column.cell(Row{}), column.shape().size()) != 0)
      fields.emplace(column.name(), value_json(column, row));
  }
  return fields;
}

Json setting_json(const ColumnBase& column, Row row, u64 mask) {
  if (mask == ~u64{0}) return value_json(column, row);
  return std::to_string(column.player_bits(row) & mask);
}

Json reference_json(const Reference& reference) {
  std::vector<float> at(reference.at.begin(), reference.at.end());
  while (!at.empty() && at.back() == 0) at.pop_back();
  Json object{{"kind", kind_name(reference.kind)}, {"at", at}};
  if (!reference.prefab.empty()) object["prefab"] = reference.prefab;
  if (reference.mark != 0) object["mark"] = std::to_string(reference.mark);
  return object;
}

Json style_json(const Survey& survey, SegmentId segment) {
  const Style style(survey.network(), {segment, 0, 1, Reference::runs_backwards(survey.network(), segment)});
  return {{"prefabs", style.texts}, {"backwards", style.backwards}, {"stop_signs", style.yields}};
}

Json runs_json(const std::vector<u32>& cells) {
  std::vector<u32> runs;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (i == 0 || cells[i] != cells[i - 1] + 1) runs.insert(runs.end(), {cells[i], 0});
    ++runs.back();
  }
  return runs;
}

Json base64_json(ByteView bytes) {
  std::string digits(BASE64_ENCODE_RAW_LENGTH(bytes.size()), 0);
  base64_encode_raw(digits.data(), bytes.size(), bytes.data());
  return digits;
}

std::string blob_digest(const ModData* data) {
  if (data == nullptr) return "absent";
  return data->bytes ? std::to_string(Key::of(as_text(data->bytes->view()))) : "null";
}

std::string cells_digest(const ColumnBase& column, const std::vector<u32>& cells) {
  u64 digest = 0;
  for (const u32 cell : cells) digest = Key::of(digest, column.number(Row{cell + 1}));
  return std::to_string(digest);
}

std::string paint_digest(const Survey& survey, Kind kind, const std::vector<u32>& cells) {
  u64 digest = 0;
  const auto fold = [&](const auto& paint) {
    for (const u32 cell : cells) {
      const auto held = paint.at(cell);
      const u64 seed = Reference::to(survey, InstanceId::of(held.areas[0])).mark;
      digest = Key::of(digest, seed, held.areas[0] ? held.strengths[0] : 0);
    }
  };
  const auto& section = survey.city.get<DistrictSection>();
  kind == Kind::park ? fold(Paint<ParkId>(section)) : fold(Paint<DistrictId>(section));
  return std::to_string(digest);
}

}  // namespace cityvc::changelog
