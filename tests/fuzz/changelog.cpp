// Any text is replayed onto a blank city or turned down.

#include "changelog/changelog.hpp"

#include "fuzzer.hpp"

using namespace cityvc;

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
  static const City blank = City::blank("Seed", {}).saved();
  if (Replay replay; fuzz::accepts([&] { replay = apply_change_log(as_text({data, size}), "input", blank); }))
    fuzz::expect(replay.city.has_value() == replay.refusals.empty(), "a city and refusals, or neither");
  return 0;
}
