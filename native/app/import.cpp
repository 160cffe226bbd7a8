#include "app/import.hpp"

#include "app/source.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "package/package.hpp"
#include "report/scene.hpp"
#include "scene/document.hpp"

namespace cityvc {
namespace {

Imported import_assets(const Source& /*document*/, const Source& onto) {
  fail(ErrorCode::unsupported, "{}: holds no city", onto.label);
}

Imported import_city(const Session& /*session*/, const Source& /*document*/, const Source& onto) {
  fail(ErrorCode::unsupported, "{}: cities cannot be imported", onto.label);
}

}  // namespace

Outcome import_file(const Session& session, const ImportRequest& request) {
  const Source document{map_file(request.document), printable(request.document)};
  const Source onto = open_source(session, request.onto);
  const bool holds_city = Package::parse(onto.bytes, onto.label).city_data() != nullptr;
  const Imported result = holds_city ? import_city(session, document, onto) : import_assets(document, onto);
  write_file(request.output, result.file.view(), request.force ? Existing::replace : Existing::refuse);
  return outcome(session, ImportReport{request.output, result.changed, result.added, result.removed});
}

}  // namespace cityvc
