#include "app/import.hpp"

#include "app/cities.hpp"
#include "app/outputs.hpp"
#include "app/source.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "report/scene.hpp"
#include "scene/asset.hpp"
#include "scene/cities.hpp"
#include "scene/document.hpp"

namespace cityvc {
namespace {

Imported import_assets(const Source& document, const Source& onto) {
  return import_asset(document.bytes.view(), document.label, Asset(onto.bytes, onto.label));
}

Imported import_city(const Session& session, const Source& document, const Source& onto, bool any_save) {
  City city(onto.bytes, onto.label);
  city.use_catalogue(open_catalogue(session));
  city.package().verify(city.label());
  return import_city_scene(document.bytes.view(), document.label, city, any_save);
}

}  // namespace

Outcome import_file(const Session& session, const ImportRequest& request) {
  const Source document{map_file(request.document), printable(request.document)};
  const Source onto = open_source(session, request.onto);
  const Imported result = holds_city(onto) ? import_city(session, document, onto, request.any_save)
                                           : import_assets(document, onto);
  write_file(request.output, result.file.view(), replace_if(request.force));
  return outcome(session, ImportReport{request.output, result.changed, result.added, result.removed});
}

}  // namespace cityvc
