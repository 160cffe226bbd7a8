// A dump that is accepted gives a document that reads back with the same objects, each under its own key.

#include "fuzzer.hpp"
#include "scene/compare.hpp"
#include "scene/live.hpp"

using namespace cityvc;

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
  SceneTree scene;
  if (!fuzz::accepts([&] { scene = scene_of_dump({data, size}, "input", true); })) return 0;
  Buffer document;
  scene.write([&](ByteView bytes) { document.append(bytes); });
  fuzz::expect(diff_scenes(scene, SceneTree::read(document.view(), "document")).empty(), "the scene changed");
  return 0;
}
