#include "base/md5.hpp"
#include "scene/cities.hpp"
#include "scene/contents.hpp"

namespace cityvc {

void write_city_scene(const City& city, bool all, const ByteSink& sink) {
  const Contents contents(city, all);
  SceneWriter out(sink);
  write_text(out.header("city").key("city"), std::string(*city.game().city_id));
  out.key("checksum").text(city.package().city_data()->checksum);
  out.key("all").boolean(all);
  for (const Sheet& sheet : contents.sheets) {
    std::string path = sheet.path + '/';
    const size_t parent_size = path.size();
    for (size_t number = 0, end = sheet.end(); number < end; ++number) {
      if (!contents.lists(sheet, number)) continue;
      path.resize(parent_size);
      path += std::to_string(number);
      contents.write(out.path(sheet.table_index == 0 ? sheet.path : path).component(sheet.type), sheet,
                     number);
    }
  }
  for (const OpaquePart& part : contents.opaque) {
    out.path(part.path).component("Opaque").key("size").natural(part.bytes.size());
    out.key("checksum").text(md5_hex(part.bytes));
  }
  out.finish();
}

}  // namespace cityvc
