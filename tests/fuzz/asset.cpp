// Whatever its entries hold, a package's document imports to the same package.

#include "scene/asset.hpp"

#include "fuzzer.hpp"

using namespace cityvc;

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
  if (size < 1) return 0;
  // The input is one entry after its package format, so that mutations need not keep an index right.
  const Package package{
      .format = data[0],
      .entries = {Entry::make("entry", EntryType::object, SharedBytes::copy_of({data + 1, size - 1}))}};
  const Asset asset(package.to_bytes(), "input");
  Buffer document;
  asset.scene.write([&](ByteView bytes) { document.append(bytes); });
  fuzz::expect(same_bytes(import_asset(document.view(), "document", asset).file.view(), asset.file.view()),
               "the package changed");
  return 0;
}
