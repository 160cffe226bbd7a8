#include "history/merging.hpp"

#include "base/error.hpp"
#include "city/own_data.hpp"
#include "edit/buildings.hpp"
#include "history/snapshot.hpp"
#include "sections/economy.hpp"

namespace cityvc {
namespace {

/// Where the bases conflict, neither's edit stands, so that two different resolutions conflict again.
City common_base(const Cities& cities, std::span<const ObjectId> ours, const ObjectId& theirs) {
  std::vector<ObjectId> bases;
  for (const ObjectId& one : ours) {
    for (const ObjectId& base : cities.repository.merge_bases(one, theirs)) {
      const auto covers = [&](const ObjectId& other) { return is_ancestor(cities.repository, base, other); };
      if (std::ranges::any_of(bases, covers)) continue;
      std::erase_if(bases,
                    [&](const ObjectId& other) { return is_ancestor(cities.repository, other, base); });
      bases.push_back(base);
    }
  }
  if (bases.empty()) {
    fail(ErrorCode::refused,
         "{} and {} have no version in common, so they cannot be merged. They may be different cities, or "
         "one may be a save of unknown descent: `cityvc merge-file` takes a base of your choice",
         ours.front().abbreviated(), theirs.abbreviated());
  }
  std::ranges::sort(bases);
  City merged = cities.at(bases.front());
  for (size_t i = 1; i < bases.size(); ++i) {
    const City base = common_base(cities, std::span(bases).first(i), bases[i]);
    City next = cities.at(bases[i]);
    if (next.format() > merged.format()) std::swap(next, merged);
    merged = merge_cities(base, merged, next, {.prefer = Side::base, .all_bulldozed = true}).city.value();
  }
  return merged;
}

void add_lost(std::vector<std::string>& prefabs, const City& before, const City& after) {
  for (LostAsset& lost : find_lost_assets(Changes(before, after), {}))
    prefabs.push_back(std::move(lost.prefab));
}

/// The earlier city, less what time alone would seem to bring back when going from the later one to it.
City without_churn(const City& earlier, const City& later) {
  City city = earlier;
  Editor editor(city);
  const Changes backwards(later, earlier);
  for (const BuildingId house : backwards.grown) remove_building(editor, house);
  if (const auto* economy = later.find<EconomySection>();
      economy != nullptr && city.find<EconomySection>() != nullptr) {
    auto& kept = editor.edit<EconomySection>();
    *kept.cash = *economy->cash;
    for (const Row row : economy->loans.rows()) {
      if (row.value <= kept.loans.size()) kept.loans.copy_row(row, economy->loans, row);
    }
  }
  editor.finish();
  return city.saved();
}

/// Commits the merged city on top of ours.
ObjectId commit_result(Transaction& transaction, const MergeJob& job, const VersionMerge& merge) {
  std::vector<ObjectId> parents{job.ours};
  if (job.message.origin != Origin::revert) parents.push_back(job.theirs.front());
  Message message = job.message;
  message.bulldozed = merge.bulldozed;
  return add_made_version(transaction, merge.result.city.value(), parents,
                          transaction.repository().sign(job.author), message);
}

}  // namespace

City Cities::at(const ObjectId& version) const {
  City city(read_version(repository, repository.commit(version)), version.abbreviated());
  city.use_catalogue(catalogue);
  return city;
}

ObjectId add_made_version(Transaction& transaction, City city, std::span<const ObjectId> parents,
                          const Signature& author, const Message& message) {
  // It cannot hold its own id, so its parents' stand in.
  OwnData own = OwnData::of(city);
  own.version = origin_name(message.origin);
  for (const ObjectId& parent : parents) own.version += " " + parent.hex();
  own.store_in(city);
  const Snapshot snapshot = Snapshot::of(city.saved().file(), "the merged city", Damage::refuse);
  transaction.add(snapshot.objects);
  return transaction.add_commit(snapshot.tree, parents, author, message.with_trailers());
}

std::set<std::string, std::less<>> bulldozed_in(const Repository& repository,
                                                std::span<const ObjectId> tips) {
  std::set<std::string, std::less<>> prefabs;
  for (const Commit& commit : repository.history(tips)) {
    const Message message = Message::of(commit);
    prefabs.insert(message.bulldozed.begin(), message.bulldozed.end());
  }
  return prefabs;
}

VersionMerge merge_versions(const Cities& cities, const ObjectId& ours, const ObjectId& theirs,
                            MergeOptions options, const std::optional<ObjectId>& known_base) {
  const City base = known_base ? cities.at(*known_base) : common_base(cities, std::array{ours}, theirs);
  const City our_city = cities.at(ours);
  const City their_city = cities.at(theirs);
  load_for_merge(base, our_city, their_city);
  options.bulldozed.merge(bulldozed_in(cities.repository, std::array{ours, theirs}));
  VersionMerge merge{merge_cities(base, our_city, their_city, options)};
  if (options.all_bulldozed) {
    for (const City* side : {&our_city, &their_city}) add_lost(merge.bulldozed, base, *side);
  }
  return merge;
}

VersionMerge revert_version(const Cities& cities, const ObjectId& ours, const ObjectId& undone,
                            MergeOptions options) {
  const std::vector<ObjectId> parents = cities.repository.commit(undone).parents;
  if (parents.empty())
    fail(ErrorCode::refused, "{} is the first version, so there is nothing before it to go back to",
         undone.abbreviated());
  const City base = cities.at(undone);
  const City our_city = cities.at(ours);
  const City before = cities.at(parents.front());
  load_for_merge(base, our_city, before);
  // Undoing the version that brought in an asset removes all its uses, on purpose.
  options.all_bulldozed = true;
  VersionMerge merge{merge_cities(base, our_city, without_churn(before, base), options)};
  if (merge.result.city) add_lost(merge.bulldozed, our_city, *merge.result.city);
  return merge;
}

VersionMerge MergeJob::attempt(const Cities& cities) const {
  MergeOptions all = options;
  all.mod_choices = remembered_choices(cities.repository);
  return message.origin == Origin::revert ? revert_version(cities, ours, theirs.front(), all)
                                          : merge_versions(cities, ours, theirs.front(), all, base);
}

MergeProgress run_merge(Transaction& transaction, const Cities& cities, MergeJob job) {
  using State = MergeProgress::State;
  const Repository& repository = transaction.repository();
  const bool reverting = job.message.origin == Origin::revert;
  MergeProgress progress{State::up_to_date, job.tip};
  for (; !job.theirs.empty(); job.theirs.erase(job.theirs.begin()), job.options.choices.clear()) {
    ObjectId next = job.theirs.front();
    if (!reverting && is_ancestor(repository, next, job.ours)) continue;
    if (!reverting && is_ancestor(repository, job.ours, next)) {
      progress.state = State::fast_forward;
    } else {
      const VersionMerge merge = job.attempt(cities);
      progress.result = merge.result;
      if (!merge.result.city) {
        job.store(transaction);
        progress.state = State::conflicts;
        return progress;
      }
      if (reverting && merge.result.theirs.empty() && merge.result.conflicts.empty()) continue;
      next = commit_result(transaction, job, merge);
      progress.state = State::merged;
    }
    if (!job.side_branch.empty()) transaction.move_ref(job.side_branch, job.ours, next);
    job.ours = next;
  }
  if (job.ours != job.tip) transaction.move_ref(job.branch, job.tip, job.ours);
  MergeJob::forget(transaction);
  if (!job.side_branch.empty()) transaction.move_ref(job.side_branch, job.ours, std::nullopt);
  progress.tip = job.ours;
  return progress;
}

}  // namespace cityvc
