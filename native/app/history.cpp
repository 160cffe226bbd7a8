#include "app/history.hpp"

#include <future>

#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "history/snapshot.hpp"
#include "report/history.hpp"

namespace cityvc {
namespace {

template <class Report>
Outcome outcome(const Session& session, const Report& report) {
  return {session.json ? report.json() : report.text()};
}

std::string branch_name(std::string_view ref) {
  return std::string(ref.starts_with(branch_prefix) ? ref.substr(branch_prefix.size()) : ref);
}

/// A commit made with git itself, or a damaged one, must not hide or block the versions around it.
Version version_of(const Repository& repository, const Commit& commit) {
  try {
    return {commit, read_manifest(repository, commit)};
  } catch (const Error& error) {
    if (error.code() != ErrorCode::invalid && error.code() != ErrorCode::damaged) throw;
    return {commit, {.damage = error.what()}};
  }
}

}  // namespace

Outcome init_history(const Session& session, const InitRequest& request) {
  std::string folder = request.folder.empty() ? session.folder : request.folder;
  if (!request.folder.empty() && session.folder != "." && !is_absolute(folder))
    folder = session.folder + "/" + folder;
  return outcome(session, InitReport{folder, Repository::create(folder)});
}

Outcome commit_file(const Session& session, const CommitRequest& request) {
  // libgit2 starts while the file is read.
  auto opening = std::async(std::launch::async, [&] { return Repository(session.folder); });
  const Snapshot snapshot = Snapshot::of(read_file(request.file), printable(request.file),
                                         request.force ? Damage::keep : Damage::refuse);
  const Repository repository = opening.get();

  Transaction transaction(repository);
  const std::string ref = repository.current_ref();
  const std::optional<ObjectId> tip = repository.find_ref(ref);
  CommitReport report{request.file, branch_name(ref)};
  std::vector<ObjectId> parents;
  if (tip) {
    report.version = version_of(repository, repository.commit(*tip));
    if (report.version.manifest.sha256 == snapshot.manifest.sha256) return outcome(session, report);
    parents.push_back(*tip);
  }
  const Signature author = repository.sign(request.author);
  transaction.add(snapshot.objects);
  const ObjectId id = transaction.add_commit(snapshot.tree, parents, author, request.message);
  transaction.move_ref(ref, tip, id);
  report.version = {{id, snapshot.tree, parents, author, request.message}, snapshot.manifest};
  report.added = true;
  return outcome(session, report);
}

Outcome list_versions(const Session& session, const LogRequest& request) {
  const Repository repository(session.folder);
  const std::string ref = repository.current_ref();
  LogReport report{branch_name(ref)};
  if (const auto tip =
          request.revision.empty() ? repository.find_ref(ref) : repository.resolve(request.revision)) {
    for (const Commit& commit :
         repository.history(std::array{*tip}, request.limit == 0 ? SIZE_MAX : request.limit)) {
      report.versions.push_back(version_of(repository, commit));
    }
  }
  return outcome(session, report);
}

Outcome restore_version(const Session& session, const RestoreRequest& request) {
  const Repository repository(session.folder);
  const Commit commit = repository.commit(repository.resolve(request.revision));
  write_file(request.output, read_version(repository, commit).view(),
             request.force ? Existing::replace : Existing::refuse);
  return outcome(session, RestoreReport{request.output, version_of(repository, commit)});
}

Outcome compact_history(const Session& session) {
  const Repository repository(session.folder);
  return outcome(session, GcReport{repack(Transaction(repository))});
}

}  // namespace cityvc
