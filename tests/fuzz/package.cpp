// A package or metadata entry that parses is written back to the same content.

#include "package/package.hpp"

#include "fuzzer.hpp"
#include "package/metadata.hpp"

using namespace cityvc;

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
  const SharedBytes input = SharedBytes::copy_of({data, size});
  if (Package package; fuzz::accepts([&] { package = Package::parse(input, "input"); })) {
    fuzz::accepts([&] { package.verify("input"); });
    const SharedBytes written = package.to_bytes();
    fuzz::expect(same_bytes(Package::parse(written, "written").to_bytes().view(), written.view()),
                 "the package changed");
  }
  if (Metadata metadata; fuzz::accepts([&] { metadata = Metadata::parse(input.view()); })) {
    const SharedBytes written = metadata.to_bytes();
    fuzz::expect(same_bytes(Metadata::parse(written.view()).to_bytes().view(), written.view()),
                 "the metadata changed");
  }
  return 0;
}
