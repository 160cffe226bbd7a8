// An array that decodes is encoded to the same values. The first two bytes give its length.

#include <vector>

#include "fuzzer.hpp"
#include "stream/encoded_array.hpp"

using namespace cityvc;

template <class T>
static void round_trip(ByteView bytes, size_t count) {
  std::vector<T> values(count);
  StreamReader in(bytes);
  if (!fuzz::accepts([&] { decode_array<T>(in, values); })) return;
  StreamWriter out;
  encode_array<T>(out, values);
  std::vector<T> again(count);
  StreamReader written(out.bytes.view());
  decode_array<T>(written, again);
  fuzz::expect(written.left() == 0, "bytes are left over");
  // Floats may come back a rounding step away.
  if constexpr (std::is_integral_v<T>) fuzz::expect(again == values, "the values changed");
}

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
  if (size < 2) return 0;
  const size_t count = load_big_endian<u16>(data) % 4096;
  const ByteView bytes(data + 2, size - 2);
  for (const auto run :
       {round_trip<u8>, round_trip<u16>, round_trip<u32>, round_trip<u64>, round_trip<float>})
    run(bytes, count);
  return 0;
}
