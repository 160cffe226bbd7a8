#include "stream/encoded_array.hpp"

#include <catch2/catch.hpp>

#include "base/error.hpp"
#include "base/random.hpp"

using namespace cityvc;

namespace {

template <class T>
std::vector<u8> encoded(const std::vector<T>& values) {
  StreamWriter out;
  encode_array<T>(out, values);
  return {out.bytes.view().begin(), out.bytes.view().end()};
}

template <class T>
std::vector<T> decoded(const std::vector<u8>& bytes, size_t count) {
  std::vector<T> values(count);
  StreamReader in(bytes);
  decode_array<T>(in, values);
  REQUIRE(in.left() == 0);
  return values;
}

}  // namespace

TEST_CASE("Zeros encode as the game's known runs") {
  CHECK(encoded(std::vector<u8>(25)) == std::vector<u8>{0x98});
  std::vector<u8> expected(2047, 0xFF);
  expected.push_back(0xFE);
  CHECK(encoded(std::vector<u8>(262143)) == expected);
  CHECK(encoded(std::vector<u32>()).empty());
}

TEST_CASE("Literal, close and repeat runs decode") {
  CHECK(decoded<u16>({0x00, 0x01, 0x00, 0x41, 0xFF, 0x02, 0x81}, 5) ==
        std::vector<u16>{256, 511, 768, 1025, 1282});
  CHECK(decoded<u8>({0x00, 0xFE, 0x81}, 3) == std::vector<u8>{254, 252, 250});
}

TEST_CASE("An array that ends early is an error") {
  std::vector<u32> values(10);
  const std::vector<u8> bytes{0x09, 1, 2, 3};
  StreamReader in(bytes);
  CHECK_THROWS_AS(decode_array<u32>(in, values), Error);
}

TEMPLATE_TEST_CASE("Random arrays come back as they were", "", u8, u16, u32, u64) {
  Random random(sizeof(TestType));
  for (int round = 0; round < 300; ++round) {
    std::vector<TestType> values;
    u64 value = 0;
    u64 step = 0;
    for (size_t stretch = random.below(12); stretch > 0; --stretch) {
      const u32 style = random.below(5);
      for (size_t left = random.below(random.one_in(2) ? 4 : 200); left > 0; --left) {
        if (style == 0) step = 0;
        if (style == 1) step += u64{random.below(260)} - 130;
        if (style == 2) step = random.next();
        if (style == 3) step = random.next() >> random.below(64);
        values.push_back(static_cast<TestType>(value += step));
      }
    }
    REQUIRE(decoded<TestType>(encoded(values), values.size()) == values);
  }
}

TEST_CASE("Float arrays come back within rounding") {
  const std::vector<float> values{1, 1, 1, 0.3F, 2.5F, 4.7F, 1, 0, 0, 0};
  CHECK_THAT(decoded<float>(encoded(values), values.size()), Catch::Approx(values).margin(1e-6F));
}

TEST_CASE("Text of every kind comes back as it was") {
  for (const NullableText& text : std::vector<NullableText>{std::nullopt, "", "Main Street", "Café", "Улица",
                                                            "東京 🚇", "lone \xED\xA0\xBD surrogate"}) {
    StreamWriter out;
    out.write_text(text);
    StreamReader in(out.bytes.view());
    CHECK(in.read_text() == text);
    CHECK(in.left() == 0);
  }
}
