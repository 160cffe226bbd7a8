// The input is paths that replace or join those of a blank city's document. It is refused, or gives a city.

#include <set>

#include "fuzzer.hpp"
#include "scene/cities.hpp"

using namespace cityvc;

static std::string overlaid(ByteView patch, const City& city) {
  std::string document;
  SceneWriter out([&](ByteView bytes) { document += as_text(bytes); });
  std::set<std::string> written;
  const VisitPath copy = [&](const std::string& path, SceneValue& components) {
    if (written.insert(path).second) out.object(path, components);
  };
  read_scene(patch, "patch", copy);
  Buffer whole;
  write_city_scene(city, false, [&](ByteView bytes) { whole.append(bytes); });
  read_scene(whole.view(), "city", copy);
  out.finish();
  return document;
}

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
  static const City city = [] {
    City blank = City::blank("Seed", {});
    blank.edit_game().city_id.assign("seed");
    return blank.saved();
  }();
  Imported imported;
  if (!fuzz::accepts([&] {
        imported = import_city_scene(as_bytes(overlaid({data, size}, city)), "input", city);
      }))
    return 0;
  fuzz::expect(fuzz::accepts([&] { City(imported.file, "result").package().verify("result"); }),
               "the result is damaged");
  return 0;
}
