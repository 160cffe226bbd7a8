#include "app/history.hpp"

#include <future>

#include "app/cities.hpp"
#include "app/outputs.hpp"
#include "app/saves.hpp"
#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "history/autosaves.hpp"
#include "report/history.hpp"

namespace cityvc {
namespace {

Snapshot snapshot_of(const std::string& file, bool force) {
  return Snapshot::of(read_file(file), printable(file), force ? Damage::keep : Damage::refuse);
}

std::vector<std::string> which_bulldozed(const Session& session, const CommitRequest& request,
                                         const std::vector<LostAsset>& lost) {
  std::vector<std::string> prefabs;
  for (const LostAsset& asset : lost) {
    const auto says_so = [&] {
      const std::string answer = lower_case(request.ask(lost_asset_question(asset)));
      return answer == "n" || answer == "no";
    };
    if (request.bulldozed || (request.ask && !session.json && says_so())) prefabs.push_back(asset.prefab);
  }
  return prefabs;
}

CommitReport store(const Session& session, const Repository& repository, const Snapshot& snapshot,
                   const CommitRequest& request) {
  Transaction transaction(repository);
  CommitReport report{request.file, short_name(repository.current_ref())};
  if (request.autosave) {
    const auto [id, added] =
        add_autosave(transaction, snapshot, repository.sign(request.author), request.message);
    report.done = {added ? Placing::autosave : Placing::unchanged, id, "", id};
  } else {
    report.done = commit_save(
        transaction, {repository, open_catalogue(session)}, snapshot,
        {request.message, request.author, request.replace,
         [&](const std::vector<LostAsset>& lost) { return which_bulldozed(session, request, lost); }});
  }
  report.version = {repository.commit(report.done.version), snapshot.manifest};
  return report;
}

}  // namespace

Outcome init_history(const Session& session, const InitRequest& request) {
  if (lower_case(request.folder).ends_with(".crp") && path_kind(request.folder) != PathKind::folder) {
    const CommitRequest first{locate_save(session, request.folder), "Start the history", request.author};
    const Snapshot snapshot = snapshot_of(first.file, false);
    InitReport report{session.folder, Repository::create(session.folder)};
    report.commit = store(session, Repository(session.folder), snapshot, first);
    if (snapshot.city) report.needs = required_content(snapshot.city->package(), snapshot.prefabs);
    return outcome(session, report, report.commit->done.placing == Placing::conflicts);
  }
  std::string folder = request.folder.empty() ? session.folder : request.folder;
  if (!request.folder.empty() && session.folder != "." && !is_absolute(folder))
    folder = session.folder + "/" + folder;
  return outcome(session, InitReport{folder, Repository::create(folder)});
}

Outcome commit_file(const Session& session, const CommitRequest& request) {
  CommitRequest located = request;
  located.file = locate_save(session, request.file);
  located.autosave =
      request.autosave || (is_autosave_name(located.file) && !request.keep && !request.replace);
  if (request.autosave && (request.keep || request.replace))
    fail(ErrorCode::invalid, "--autosave does not go with --keep or --replace");
  if (request.message.empty()) located.message = file_name_of(located.file);
  // libgit2 starts while the file is read.
  auto opening = std::async(std::launch::async, [&] { return Repository(session.folder); });
  const Snapshot snapshot = snapshot_of(located.file, request.force);
  const CommitReport report = store(session, opening.get(), snapshot, located);
  return outcome(session, report, report.done.placing == Placing::conflicts);
}

Outcome restore_version(const Session& session, const RestoreRequest& request) {
  const Repository repository(session.folder);
  const Commit commit = repository.commit(repository.resolve(request.revision));
  write_file(request.output, read_version(repository, commit).view(), replace_if(request.force));
  return outcome(session, RestoreReport{request.output, version_of(repository, commit)});
}

Outcome compact_history(const Session& session) {
  const Repository repository(session.folder);
  Transaction transaction(repository);
  const Thinned thinned = thin_autosaves(transaction, repository.sign("").time);
  return outcome(session, GcReport{repack(transaction, thinned.objects), thinned.autosaves});
}

}  // namespace cityvc
