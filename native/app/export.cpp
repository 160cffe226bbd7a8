#include "app/export.hpp"

#include "app/cities.hpp"
#include "app/outputs.hpp"
#include "app/source.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/streaming.hpp"
#include "report/scene.hpp"
#include "scene/asset.hpp"
#include "scene/cities.hpp"
#include "scene/live.hpp"

namespace cityvc {
namespace {

void export_assets(const Source& source, const ExportRequest& request, const ByteSink& sink) {
  const ByteView bytes = source.bytes.view();
  if (request.format != "scene")
    fail(ErrorCode::invalid, "{}: holds no city, so it has no {}", source.label, request.format);
  if (!looks_like_scene(bytes)) {
    Asset(source.bytes, source.label).scene.write(sink);
  } else if (is_dump(bytes)) {
    scene_of_dump(bytes, source.label, request.all).write(sink);
  } else {
    fail(ErrorCode::invalid, "{}: is a scene document already", source.label);
  }
}

void export_city(const Session& session, const Source& source, const ExportRequest& request,
                 const ByteSink& sink) {
  City city(source.bytes, source.label);
  city.use_catalogue(open_catalogue(session));
  const auto write = request.format == "geojson" ? write_geojson : write_city_scene;
  // What was written is thrown away if a checksum fails.
  run_parallel({[&] { city.package().verify(city.label()); }, [&] { write(city, request.all, sink); }});
}

}  // namespace

Outcome export_file(const Session& session, const ExportRequest& request) {
  const Source source = open_source(session, request.input);
  const bool is_city = holds_city(source);
  ExportReport report{request.output, request.format};
  stream_file(request.output, text_output(request.output, request.force), [&](const ByteSink& file) {
    const ByteSink sink = [&](ByteView bytes) {
      report.size += bytes.size();
      file(bytes);
    };
    if (is_city) {
      export_city(session, source, request, sink);
    } else {
      export_assets(source, request, sink);
    }
  });
  return outcome(session, report);
}

}  // namespace cityvc
