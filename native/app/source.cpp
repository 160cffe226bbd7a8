#include "app/source.hpp"

#include "app/saves.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "history/snapshot.hpp"
#include "package/package.hpp"
#include "scene/document.hpp"

namespace cityvc {

bool holds_city(const Source& source) {
  return !looks_like_scene(source.bytes.view()) &&
         Package::parse(source.bytes, source.label).city_data() != nullptr;
}

Source open_source(const Session& session, const std::string& file_or_revision) {
  const std::string label = printable(file_or_revision);
  const PathKind kind = path_kind(file_or_revision);
  if (kind == PathKind::file) return {map_file(file_or_revision), label};

  const std::string_view not_a_file = kind == PathKind::folder ? "is a folder" : "no such file";
  std::optional<Repository> repository;
  Commit version;
  try {
    repository.emplace(session.folder);
    version = repository->commit(repository->resolve(file_or_revision));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found) throw;
    if (const auto save = find_save(session, file_or_revision)) return {read_file(*save), printable(*save)};
    if (repository)
      fail(ErrorCode::not_found, "{}: {}, and no such version. `cityvc log` lists them", label, not_a_file);
    fail(ErrorCode::not_found, "{}: {}. If it is a version: {}", label, not_a_file, error.what());
  }
  return {read_version(*repository, version), label};
}

std::vector<Source> open_sources(const Session& session, const std::vector<std::string>& names) {
  std::vector<Source> sources(names.size());
  run_in_batches(names.size(), 1,
                 [&](size_t i, size_t /*end*/) { sources[i] = open_source(session, names[i]); });
  return sources;
}

}  // namespace cityvc
