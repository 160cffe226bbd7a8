#include "app/info.hpp"

#include "app/cities.hpp"
#include "app/outputs.hpp"
#include "app/source.hpp"
#include "app/version.hpp"
#include "base/error.hpp"
#include "base/system.hpp"
#include "report/info.hpp"

namespace cityvc {
namespace {

/// Checks no checksum. Only a package whose index cannot be read is an error.
FileInfo inspect(const SharedBytes& bytes, const std::string& label) {
  FileInfo file{bytes.size(), Package::parse(bytes, label)};
  const Entry* data = file.package.city_data();
  if (data == nullptr) return file;
  try {
    file.city.emplace(bytes, label);
  } catch (const Error&) {
    // The outline's own error gives the bare cause, without the names of the file and its entries.
    try {
      Outline::parse(data->bytes);
    } catch (const Error& cause) {
      file.problem = cause.what();
    }
  }
  return file;
}

Outcome write_report(const Session& session, const std::string& save, const std::string& output, bool force) {
  const SharedBytes bytes = open_source(session, save).bytes;
  FileInfo file{bytes.size()};
  try {
    file = inspect(bytes, "the file");
  } catch (const Error& error) {
    // Cut before any quoted name of an entry.
    const std::string_view cause = error.what();
    file.problem = cause.substr(0, cause.find(" \""));
  }
  if (path_kind(output) == PathKind::file && same_bytes(map_file(output).view(), bytes.view()))
    fail(ErrorCode::refused, "{}: is a game file, which a report never replaces. Choose another name",
         output);
  write_file(output, as_bytes(support_report(file, cityvc_version())), text_output(output, force));
  return {support_report_notice(output, session.json)};
}

}  // namespace

Outcome info(const Session& session, const InfoRequest& request) {
  if (!request.report.empty()) {
    return request.file.empty()
               ? write_report(session, request.report, request.report + ".report.json", request.force)
               : write_report(session, request.file, request.report, request.force);
  }
  if (request.file.empty()) fail(ErrorCode::invalid, "info needs a file: cityvc info FILE");
  const Source source = open_source(session, request.file);
  FileInfo file = inspect(source.bytes, source.label);
  if (file.city) {
    file.city->use_catalogue(open_catalogue(session));
    std::vector<std::string_view> tags;
    for (const SectionSpan& span : file.city->spans()) tags.emplace_back(span.tag);
    load_cities(std::array{&std::as_const(*file.city)}, tags);
  } else {
    file.package.verify(source.label);
  }
  return {session.json ? info_json(file) : info_text(file)};
}

}  // namespace cityvc
