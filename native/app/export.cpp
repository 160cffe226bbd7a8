#include "app/export.hpp"

#include "app/source.hpp"
#include "base/error.hpp"
#include "base/streaming.hpp"
#include "package/package.hpp"
#include "report/scene.hpp"

namespace cityvc {
namespace {

void export_assets(const Source& source, const ExportRequest& /*request*/, const ByteSink& /*sink*/) {
  fail(ErrorCode::unsupported, "{}: holds no city", source.label);
}

void export_city(const Session& /*session*/, const Source& source, const ExportRequest& /*request*/,
                 const ByteSink& /*sink*/) {
  fail(ErrorCode::unsupported, "{}: cities cannot be exported", source.label);
}

}  // namespace

Outcome export_file(const Session& session, const ExportRequest& request) {
  const Source source = open_source(session, request.input);
  const bool holds_city = Package::parse(source.bytes, source.label).city_data() != nullptr;
  ExportReport report{request.output, request.format};
  stream_file(request.output, request.force ? Existing::replace : Existing::refuse,
              [&](const ByteSink& file) {
                const ByteSink sink = [&](ByteView bytes) {
                  report.size += bytes.size();
                  file(bytes);
                };
                if (holds_city) {
                  export_city(session, source, request, sink);
                } else {
                  export_assets(source, request, sink);
                }
              });
  return outcome(session, report);
}

}  // namespace cityvc
