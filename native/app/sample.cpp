#include "app/sample.hpp"

#include "app/cities.hpp"
#include "app/outputs.hpp"
#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "report/sample.hpp"
#include "sample/generate.hpp"
#include "sample/sides.hpp"

namespace cityvc {
namespace {

City base_city(const Session& session, const SampleRequest& request) {
  if (request.from.empty())
    return generate_city(request.size == "large" ? SampleSize::large : SampleSize::small, request.seed);
  City city = open_cities(session, {request.from}).front();
  load_cities(std::array{&std::as_const(city)}, {});
  return city;
}

}  // namespace

Outcome sample(const Session& session, const SampleRequest& request) {
  if (!request.size.empty() && request.size != "small" && request.size != "large")
    fail(ErrorCode::invalid, "--size: \"{}\" is not small or large", printable(request.size));
  if (!request.size.empty() && !request.from.empty())
    fail(ErrorCode::invalid,
         "--size is for a generated city, and --from uses an existing one. Give one of them");
  SampleReport report{.from = request.from, .seed = request.seed};
  for (const std::string name : {"base", "ours", "theirs"}) {
    const std::string path = fmt::format("{}/{}.crp", request.folder, name);
    if (!request.force && path_kind(path) != PathKind::absent)
      fail(ErrorCode::refused, "{}: it already exists. Choose another folder, or replace it with --force",
           printable(path));
    if (path_kind(path) == PathKind::file && path_kind(request.from) == PathKind::file &&
        real_path(path) == real_path(request.from))
      fail(ErrorCode::refused, "{}: is the city that --from reads. Choose another folder", printable(path));
    report.files.push_back({name, path});
  }

  const City base = base_city(session, request);
  const auto [ours, theirs] = make_sides(base, request.seed);
  std::tie(report.files[1].neighbourhood, report.files[1].place) = std::tie(ours.neighbourhood, ours.place);
  std::tie(report.files[2].neighbourhood, report.files[2].place) =
      std::tie(theirs.neighbourhood, theirs.place);
  make_folder(request.folder);
  const std::array cities{&base, &ours.city, &theirs.city};
  for (size_t i = 0; i < cities.size(); ++i) {
    report.files[i].size = cities.at(i)->file().size();
    write_file(report.files[i].path, cities.at(i)->file().view(), replace_if(request.force));
  }
  return {session.json ? sample_json(report) : sample_text(report)};
}

}  // namespace cityvc
