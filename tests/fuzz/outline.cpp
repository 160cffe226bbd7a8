// The sections of an outline that parses lie within the stream, and its start can be written.

#include "sections/outline.hpp"

#include "fuzzer.hpp"

using namespace cityvc;

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
  const SharedBytes input = SharedBytes::copy_of({data, size});
  Outline outline;
  if (!fuzz::accepts([&] { outline = Outline::parse(input); })) return 0;
  size_t total = 0;
  for (const SectionSpan& span : outline.sections) total += span.opening.size() + span.body.size();
  fuzz::expect(total <= size, "sections overlap");
  StreamWriter out;
  outline.write_start(out);
  return 0;
}
