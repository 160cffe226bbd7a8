#include "scene/value.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"

namespace cityvc {
namespace {

template <class Whole>
std::optional<Whole> parsed(std::string_view digits, int base = 10) {
  Whole value{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

template <class Whole>
Whole whole(const SceneValue& value, Whole lowest, Whole highest) {
  std::optional<Whole> found;
  if (value.type == SceneValue::Type::text) found = parsed<Whole>(value.text);
  if (value.type == SceneValue::Type::number && value.number == std::floor(value.number) &&
      value.number >= static_cast<double>(lowest) && value.number <= static_cast<double>(highest)) {
    if (std::abs(value.number) >= exact_integer_end)
      value.refuse("is too large to be exact as a number. Write its digits in quotes");
    found = static_cast<Whole>(value.number);
  }
  if (!found || *found < lowest || *found > highest)
    value.refuse(fmt::format("must be a whole number from {} to {}", lowest, highest));
  return *found;
}

template <class Real, class Bits>
Real real(const SceneValue& value, Real number) {
  if (value.type == SceneValue::Type::number) {
    if (!std::isfinite(number)) value.refuse("is too large");
    return number;
  }
  if (value.text == "Infinity") return std::numeric_limits<Real>::infinity();
  if (value.text == "-Infinity") return -std::numeric_limits<Real>::infinity();
  if (value.text == "NaN") return std::numeric_limits<Real>::quiet_NaN();
  if (value.text.starts_with("NaN:")) {
    const auto found = std::bit_cast<Real>(parsed<Bits>(value.text.substr(4), 16).value_or(0));
    if (std::isnan(found)) return found;
  }
  value.refuse("must be a number");
}

}  // namespace

const SceneValue* SceneValue::find(std::string_view name) const {
  if (type != Type::object) return nullptr;
  const auto found = std::ranges::find(items, name, &SceneValue::key);
  return found == items.end() ? nullptr : &*found;
}

bool SceneValue::operator==(const SceneValue& other) const {
  if (type != other.type || truth != other.truth || text != other.text ||
      std::bit_cast<u64>(number) != std::bit_cast<u64>(other.number) || items.size() != other.items.size()) {
    return false;
  }
  for (size_t i = 0; i < items.size(); ++i) {
    const bool in_place = type == Type::list || items[i].key == other.items[i].key;
    const SceneValue* twin = in_place ? &other.items[i] : other.find(items[i].key);
    if (twin == nullptr || !(items[i] == *twin)) return false;
  }
  return true;
}

void SceneValue::refuse(std::string_view problem) const {
  fail(ErrorCode::invalid, "field \"{}\": {}", printable(key), problem);
}

const SceneValue& SceneValue::at(std::string_view name) const {
  if (type != Type::object) refuse("must be an object");
  const SceneValue* found = find(name);
  if (found == nullptr) fail(ErrorCode::invalid, "field \"{}\": is missing", printable(name));
  return *found;
}

bool SceneValue::as_boolean() const {
  if (type != Type::boolean) refuse("must be true or false");
  return truth;
}

const std::string& SceneValue::as_text() const {
  if (type != Type::text) refuse("must be text");
  return text;
}

i64 SceneValue::as_integer(i64 lowest, i64 highest) const { return whole(*this, lowest, highest); }
u64 SceneValue::as_natural(u64 highest) const { return whole(*this, u64{0}, highest); }
float SceneValue::as_float() const { return real<float, u32>(*this, single); }
double SceneValue::as_double() const { return real<double, u64>(*this, number); }

const std::vector<SceneValue>& SceneValue::as_list() const {
  if (type != Type::list) refuse("must be a list");
  return items;
}

const std::vector<SceneValue>& SceneValue::as_list(size_t size) const {
  if (type != Type::list || items.size() != size) refuse(fmt::format("must be a list of {}", size));
  return items;
}

}  // namespace cityvc
