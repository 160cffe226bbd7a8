#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/document.hpp"

namespace cityvc {

JsonWriter::JsonWriter(ByteSink sink) : sink_(std::move(sink)), buffer_(256) {}

void JsonWriter::flush() {
  sink_(as_bytes({buffer_.data(), used_}));
  used_ = 0;
}

void JsonWriter::make_room(size_t size) {
  constexpr size_t usual_size = size_t{1} << 18;
  flush();
  buffer_.resize(std::max({size, buffer_.size(), std::min(usual_size, 4 * buffer_.size())}));
}

void JsonWriter::put(std::string_view characters) {
  ended(std::copy(characters.begin(), characters.end(), room(characters.size())), after_item_);
}

JsonWriter& JsonWriter::open(char bracket) {
  char* at = begin_item(1);
  *at = bracket;
  return ended(at + 1, false);
}

JsonWriter& JsonWriter::close(char bracket) {
  char* at = room(1);
  *at = bracket;
  return ended(at + 1);
}

JsonWriter& JsonWriter::new_line() { return raw_key("\n"); }

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name).put(":");
  after_item_ = false;
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  const auto is_plain = [](u8 byte) { return byte >= 0x20 && byte < 0x80 && byte != '"' && byte != '\\'; };
  if (std::ranges::all_of(value, is_plain)) {
    char* at = begin_item(value.size() + 2);
    *at = '"';
    at = std::copy(value.begin(), value.end(), at + 1);
    *at = '"';
    return ended(at + 1);
  }
  std::string mended;
  if (!utf8::is_valid(value.begin(), value.end())) {
    mended = utf8::replace_invalid(std::string(value) + ' ');  // The space ends a cut sequence.
    value = std::string_view(mended).substr(0, mended.size() - 1);
  }
  char* at = begin_item(6 * value.size() + 2);
  *at++ = '"';
  for (const char character : value) {
    if (static_cast<u8>(character) < 0x20) {
      at = fmt::format_to(at, "\\u{:04x}", static_cast<u8>(character));
      continue;
    }
    if (character == '"' || character == '\\') *at++ = '\\';
    *at++ = character;
  }
  *at = '"';
  return ended(at + 1);
}

template <class Number>
JsonWriter& JsonWriter::digits(Number value) {
  constexpr size_t longest = 32;
  char* at = begin_item(longest);
  return ended(std::to_chars(at, at + longest, value).ptr);
}

JsonWriter& JsonWriter::integer(i64 value) {
  return value > -exact_integer_end && value < exact_integer_end ? digits(value)
                                                                 : text(std::to_string(value));
}

JsonWriter& JsonWriter::natural(u64 value) {
  return value < u64{exact_integer_end} ? digits(value) : text(std::to_string(value));
}

template <class Real>
JsonWriter& JsonWriter::any_real(Real value) {
  if (std::isfinite(value)) return digits(value);
  if (std::isinf(value)) return text(value > 0 ? "Infinity" : "-Infinity");
  return text(fmt::format("NaN:{:x}", std::bit_cast<std::conditional_t<sizeof(Real) == 4, u32, u64>>(value)));
}

JsonWriter& JsonWriter::real(float value) { return any_real(value); }
JsonWriter& JsonWriter::real(double value) { return any_real(value); }

JsonWriter& JsonWriter::value(const SceneValue& value) {
  using Type = SceneValue::Type;
  switch (value.type) {
    case Type::null: return null();
    case Type::boolean: return boolean(value.truth);
    case Type::text: return text(value.text);
    case Type::number: {
      const bool is_whole = value.number == std::floor(value.number) && value.number != 0 &&
                            std::abs(value.number) < exact_integer_end;
      return is_whole ? integer(static_cast<i64>(value.number)) : real(value.number);
    }
    default: break;
  }
  open(value.type == Type::list ? '[' : '{');
  for (const SceneValue& item : value.items) (value.type == Type::list ? *this : key(item.key)).value(item);
  return close(value.type == Type::list ? ']' : '}');
}

std::string json_string(const std::function<void(JsonWriter&)>& write) {
  std::string json;
  JsonWriter writer([&](ByteView bytes) { json += as_text(bytes); });
  write(writer);
  writer.flush();
  return json;
}

SceneWriter::SceneWriter(ByteSink sink) : JsonWriter(std::move(sink)) { open('{'); }

SceneWriter& SceneWriter::header(std::string_view source) {
  path(header_path).component("Scene").key("schema").text(scene_schema).key("source").text(source);
  return *this;
}

void SceneWriter::end_path() {
  if (std::exchange(in_component_, false)) close('}');
  if (std::exchange(in_path_, false)) close(']');
}

SceneWriter& SceneWriter::path(std::string_view path) {
  end_path();
  new_line().key(path).open('[');
  in_path_ = true;
  return *this;
}

SceneWriter& SceneWriter::component(std::string_view type) {
  if (std::exchange(in_component_, true)) close('}');
  raw_key("{\"type\":").text(type);
  return *this;
}

void SceneWriter::object(std::string_view path, const SceneValue& components) {
  end_path();
  new_line().key(path).value(components);
}

void SceneWriter::finish() {
  end_path();
  put("\n}\n");
  flush();
}

}  // namespace cityvc
