#include "stream/stream.hpp"

#include <utf8.h>

#include <algorithm>

#include "base/error.hpp"

namespace cityvc {
namespace {

constexpr u32 narrow_text_bit = 0x800000;
// Characters are stored as differences, the first from this value.
constexpr u16 text_origin = 0x80;

std::string to_utf8(const std::u16string& units) {
  std::string text;
  for (size_t i = 0; i < units.size(); ++i) {
    u32 code = units[i];
    if ((code & 0xFC00) == 0xD800 && i + 1 < units.size() && (units[i + 1] & 0xFC00) == 0xDC00) {
      code = 0x10000 + ((code & 0x3FF) << 10) + (units[++i] & 0x3FF);
    }
    utf8::unchecked::append(code, std::back_inserter(text));
  }
  return text;
}

}  // namespace

void StreamReader::ends_early(size_t wanted) const {
  fail(ErrorCode::damaged, "it needs {} more bytes, and {} are left", wanted, left());
}

NullableText StreamReader::read_text() {
  if (peek() == null_marker) {
    take(1);
    return std::nullopt;
  }
  const u32 header = read_u24();
  const bool narrow = (header & narrow_text_bit) != 0;
  const size_t length = header & ~narrow_text_bit;
  const u8* steps = take(narrow ? length : 2 * length);
  std::u16string units(length, 0);
  u16 unit = text_origin;
  for (size_t i = 0; i < length; ++i) {
    unit = narrow ? static_cast<u8>(unit + steps[i])
                  : static_cast<u16>(unit + load_big_endian<u16>(steps + 2 * i));
    units[i] = unit;
  }
  return to_utf8(units);
}

void StreamWriter::write_text(const NullableText& text) {
  if (!text) {
    write(null_marker);
    return;
  }
  // Padded, because the unchecked decoder (which lets lone surrogates through) trusts a lead byte.
  const std::string padded = *text + std::string(3, '\0');
  std::u16string units;
  utf8::unchecked::utf8to16(padded.begin(), padded.end() - 3, std::back_inserter(units));
  if (units.size() > (max_array_length & ~narrow_text_bit))
    fail(ErrorCode::refused, "a text is too long to save");

  const bool narrow = std::ranges::all_of(units, [](char16_t unit) { return unit <= 0xFF; });
  write_u24(static_cast<u32>(units.size()) | (narrow ? narrow_text_bit : 0));
  u16 previous = text_origin;
  for (const char16_t unit : units) {
    const auto step = static_cast<u16>(unit - previous);
    narrow ? write(static_cast<u8>(step)) : write(step);
    previous = unit;
  }
}

}  // namespace cityvc
