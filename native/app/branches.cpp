#include "app/branches.hpp"

#include "app/cities.hpp"
#include "app/merging.hpp"
#include "app/saves.hpp"
#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "history/autosaves.hpp"
#include "report/branches.hpp"

namespace cityvc {
namespace {

std::string_view noun_for(std::string_view prefix) { return prefix == tag_prefix ? "tag" : "branch"; }

Ref existing_ref(const Repository& repository, std::string_view prefix, const std::string& name) {
  for (const Ref& ref : repository.refs(prefix)) {
    if (short_name(ref.name) == name) return ref;
  }
  fail(ErrorCode::not_found, "there is no {0} \"{1}\". `cityvc {0}` lists them", noun_for(prefix), name);
}

void require_removable(const Repository& repository, const Ref& ref, bool force) {
  const std::string name = short_name(ref.name);
  if (ref.name == repository.current_ref())
    fail(ErrorCode::refused, "{} is the current branch. Switch to another first", name);
  if (const auto merge = MergeJob::load(repository);
      merge && (merge->side_branch == ref.name || merge->branch == ref.name))
    fail(ErrorCode::refused, "{} is part of the merge in progress. Finish it, or run `cityvc merge --abort`",
         name);
  std::vector<Ref> others = repository.refs("refs/");
  std::erase_if(others, [&](const Ref& other) { return other.name == ref.name; });
  if (!force && !ancestry(repository, commits_of(others)).contains(ref.commit))
    fail(ErrorCode::refused, "{} has versions that no other branch has. Merge it first, or add --force",
         name);
}

Outcome manage_refs(const Session& session, const RefRequest& request, std::string_view prefix) {
  const Repository repository(session.folder);
  if (request.name.empty() && !request.remove) {
    RefListReport report{noun_for(prefix)};
    for (const Ref& ref : repository.refs(prefix))
      report.refs.push_back(
          {short_name(ref.name), ref.name == repository.current_ref(), version_of(repository, ref.commit)});
    return outcome(session, report);
  }
  Transaction transaction(repository);
  if (request.remove) {
    const Ref ref = existing_ref(repository, prefix, request.name);
    require_removable(repository, ref, request.force);
    transaction.move_ref(ref.name, repository.find_ref(ref.name), std::nullopt);
    return outcome(session,
                   RefReport{noun_for(prefix), RefReport::Action::deleted, request.name, ref.commit});
  }
  const std::string name = new_ref_name(repository, prefix, request.name);
  const ObjectId commit = repository.resolve(request.revision);
  transaction.move_ref(name, std::nullopt, commit);
  return outcome(session, RefReport{noun_for(prefix), RefReport::Action::created, request.name, commit});
}

SaveStatus status_of(const Cities& cities, const std::string& file, const std::optional<Version>& tip,
                     const std::string& author) {
  const Snapshot save = Snapshot::of(read_file(file), printable(file), Damage::refuse);
  SaveStatus status{file};
  if (!tip) return status;
  if (is_other_city(tip->manifest, save.manifest)) {
    status.placing = Placing::other_city;
    return status;
  }
  if (tip->manifest.sha256 == save.manifest.sha256) return {file, Placing::unchanged, tip->commit.id};
  const Lineage lineage = trace_lineage(cities, save, *tip, cities.repository.sign(author));
  status.played_from = lineage.played_from;
  if (lineage.abandons) status.placing = Placing::reloaded;
  if (!lineage.incoming.empty())
    status.placing = lineage.played_from ? Placing::merged : Placing::side_branch;
  if (!save.city || !tip->manifest.city) return status;

  const City before = cities.at(lineage.played_from.value_or(tip->commit.id));
  City after = *save.city;
  after.use_catalogue(cities.catalogue);
  const Changes changes(before, after);
  status.edits = tell(changes, select_edits(changes, {}));
  status.lost_assets =
      find_lost_assets(changes, {.bulldozed = bulldozed_in(cities.repository, std::array{tip->commit.id})});
  return status;
}

u64 folder_size(const std::string& folder) {
  u64 size = 0;
  for (const FolderItem& item : list_folder(folder)) {
    const std::string path = folder + "/" + item.name;
    size += path_kind(path) == PathKind::folder ? folder_size(path) : item.size;
  }
  return size;
}

}  // namespace

Outcome manage_branches(const Session& session, const RefRequest& request) {
  return manage_refs(session, request, branch_prefix);
}

Outcome manage_tags(const Session& session, const RefRequest& request) {
  return manage_refs(session, request, tag_prefix);
}

Outcome switch_branch(const Session& session, const SwitchRequest& request) {
  const Repository repository(session.folder);
  Transaction transaction(repository);
  refuse_while_merging(repository);
  if (request.create)
    transaction.move_ref(new_ref_name(repository, branch_prefix, request.name), std::nullopt,
                         repository.resolve("HEAD"));
  const Ref ref = existing_ref(repository, branch_prefix, request.name);
  transaction.set_current_ref(ref.name);
  return outcome(session, RefReport{"switch", RefReport::Action::switched, request.name, ref.commit});
}

Outcome show_status(const Session& session, const StatusRequest& request) {
  const Repository repository(session.folder);
  const Cities cities{repository, open_catalogue(session)};
  StatusReport report{short_name(repository.current_ref())};
  if (const auto tip = repository.find_ref(repository.current_ref()))
    report.tip = version_of(repository, *tip);
  report.autosaves = repository.refs(autosave_prefix).size();
  if (const auto job = MergeJob::load(repository)) report.merge = {*job, job->attempt(cities).result};
  if (!request.file.empty())
    report.save = status_of(cities, locate_save(session, request.file), report.tip, request.author);
  return outcome(session, report, report.merge || (report.save && !report.save->edits.empty()));
}

Outcome show_size(const Session& session) {
  const Repository repository(session.folder);
  SizeReport report{.autosaves = repository.refs(autosave_prefix).size(),
                    .bytes_on_disk = folder_size(repository.path())};
  for (const Commit& commit : repository.history(commits_of(repository.refs("refs/")))) {
    ++report.versions;
    report.bytes_as_files += version_of(repository, commit).manifest.size;
  }
  return outcome(session, report);
}

}  // namespace cityvc
