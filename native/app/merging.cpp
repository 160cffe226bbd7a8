#include "app/merging.hpp"

#include "app/cities.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "report/branches.hpp"
#include "report/merge.hpp"

namespace cityvc {
namespace {

using Choices = std::map<size_t, Side>;

MergeJob waiting_merge(const Repository& repository) {
  std::optional<MergeJob> job = MergeJob::load(repository);
  if (!job) fail(ErrorCode::invalid, "no merge is in progress");
  return std::move(*job);
}

Outcome run_and_report(const Session& session, std::string_view command, Transaction& transaction,
                       const MergeJob& job) {
  const MergeProgress progress =
      run_merge(transaction, {transaction.repository(), open_catalogue(session)}, job);
  return outcome(session, MergeReport{command, job, progress},
                 progress.state == MergeProgress::State::conflicts);
}

Outcome abort_merge(const Session& session) {
  const Repository repository(session.folder);
  const Transaction transaction(repository);
  AbortReport report;
  try {
    report.side_branch = short_name(waiting_merge(repository).side_branch);
  } catch (const Error& error) {
    // This is the cure for a merge that cannot be read.
    if (error.code() == ErrorCode::invalid) throw;
  }
  MergeJob::forget(transaction);
  return outcome(session, report);
}

Outcome start(const Session& session, const MergeRequest& request, Origin origin) {
  const Repository repository(session.folder);
  Transaction transaction(repository);
  refuse_while_merging(repository);
  const ObjectId tip = repository.resolve("HEAD");
  const Commit theirs = repository.commit(repository.resolve(request.revision));
  MergeJob job{repository.current_ref(), tip, tip, {theirs.id}, {request.message, origin}, request.author};
  job.options = {.prefer = parse_side(request.prefer), .all_bulldozed = request.bulldozed};
  if (origin == Origin::revert && !is_ancestor(repository, theirs.id, tip))
    fail(ErrorCode::invalid, "{}: is not in the history of {}, so there is nothing to undo", request.revision,
         short_name(job.branch));
  if (origin == Origin::revert && Message::of(theirs).origin == Origin::catch_up) {
    fail(ErrorCode::refused,
         "{}: joins a committed save with the work that came before it. Say which to undo: {} for the save, "
         "or {} for the other work's latest version",
         request.revision, theirs.parents.front().abbreviated(), theirs.parents.back().abbreviated());
  }
  if (request.message.empty()) {
    job.message.text = origin == Origin::revert
                           ? fmt::format("Revert {}: {}", theirs.id.abbreviated(),
                                         theirs.message.substr(0, theirs.message.find('\n')))
                           : fmt::format("Merge {} into {}", request.revision, short_name(job.branch));
  }
  return run_and_report(session, origin_name(origin), transaction, job);
}

Choices typed_choices(const ResolveRequest& request, const std::vector<Conflict>& conflicts) {
  const std::optional<Side> side = parse_side(request.all ? request.conflict : request.side);
  if (!side || (request.all && !request.side.empty())) {
    fail(ErrorCode::invalid,
         "say which conflict, and ours, theirs or base: `cityvc resolve 1 theirs` or `cityvc resolve "
         "--all ours`. `cityvc status` lists the conflicts");
  }
  Choices choices;
  for (const Conflict& conflict : conflicts) {
    if (request.all ? !conflict.resolution : std::to_string(conflict.number) == request.conflict)
      choices[conflict.number] = *side;
  }
  if (choices.empty() && !request.all)
    fail(ErrorCode::not_found, "there is no conflict {}. `cityvc status` lists them", request.conflict);
  return choices;
}

Choices asked_choices(const ResolveRequest& request, const std::vector<Conflict>& conflicts) {
  Choices choices;
  for (const Conflict& conflict : conflicts) {
    if (request.conflict.empty() ? conflict.resolution.has_value()
                                 : std::to_string(conflict.number) != request.conflict)
      continue;
    for (std::string shown = conflict_text(conflict);; shown.clear()) {
      const std::string answer =
          request.ask(shown + "Keep [o]urs, [t]heirs or [b]ase (neither)? Enter decides later: ");
      if (answer.empty()) break;
      for (const Side side : {Side::ours, Side::theirs, Side::base}) {
        if (side_name(side).starts_with(answer)) choices[conflict.number] = side;
      }
      if (choices.contains(conflict.number)) break;
    }
  }
  return choices;
}

void remember(const Transaction& transaction, const std::vector<Conflict>& conflicts,
              const Choices& choices) {
  std::map<std::string, Side> by_key;
  for (const Conflict& conflict : conflicts) {
    if (conflict.kind == ConflictKind::mod_data && choices.contains(conflict.number))
      by_key[conflict.mod_key] = choices.at(conflict.number);
  }
  if (by_key.empty())
    fail(ErrorCode::invalid, "--remember is for conflicts over a mod's data, and this is none");
  by_key.merge(remembered_choices(transaction.repository()));
  remember_choices(transaction, by_key);
}

}  // namespace

void refuse_while_merging(const Repository& repository) {
  if (MergeJob::load(repository))
    fail(ErrorCode::refused,
         "a merge is in progress. Finish it with `cityvc resolve`, or drop it with `cityvc merge --abort`");
}

Outcome merge_revision(const Session& session, const MergeRequest& request) {
  if (request.abort == !request.revision.empty())
    fail(ErrorCode::invalid, "give either a version to merge or --abort");
  return request.abort ? abort_merge(session) : start(session, request, Origin::merge);
}

Outcome revert_revision(const Session& session, const MergeRequest& request) {
  return start(session, request, Origin::revert);
}

Outcome resolve_merge(const Session& session, const ResolveRequest& request) {
  const Repository repository(session.folder);
  const MergeJob shown = waiting_merge(repository);
  const std::vector<Conflict> conflicts =
      shown.attempt({repository, open_catalogue(session)}).result.conflicts;
  const bool asks =
      request.ask && !session.json && !request.all && request.side.empty() && !parse_side(request.conflict);
  const Choices choices = asks ? asked_choices(request, conflicts) : typed_choices(request, conflicts);

  // The lock is not held while a person thinks.
  Transaction transaction(repository);
  MergeJob job = waiting_merge(repository);
  if (job.ours != shown.ours || job.theirs != shown.theirs)
    fail(ErrorCode::refused, "the merge changed meanwhile. Look at `cityvc status`, and choose again");
  if (request.remember) remember(transaction, conflicts, choices);
  for (const auto& [number, side] : choices) job.options.choices[number] = side;
  return run_and_report(session, "resolve", transaction, job);
}

}  // namespace cityvc
