#include "history/committing.hpp"

#include "base/error.hpp"
#include "city/catalogue.hpp"

namespace cityvc {
namespace {

/// Whether a prefab that is not the base game's has gone out of use. It decodes nothing.
bool may_have_lost_assets(const Repository& repository, const ObjectId& parent, const Snapshot& save) {
  const std::vector<TreeEntry> files = repository.tree(repository.commit(parent).tree);
  const auto list = std::ranges::find(files, prefabs_file_name, &TreeEntry::name);
  if (list == files.end() || !save.city) return false;
  const std::string text = repository.text(list->id);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view prefab = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), prefab.size() + 1));
    if (save.prefabs.contains(prefab)) continue;
    const BuildingInfo building = Catalogue::built_in()->building(prefab);
    if (workshop_id_of(prefab) != ModInfo::no_workshop_id ||
        (building.guessed && building.placement != Placement::zoned &&
         Catalogue::built_in()->net(prefab).guessed))
      return true;
  }
  return false;
}

class Committer {
 public:
  Committer(Transaction& transaction, const Cities& cities, const Snapshot& save,
            const CommitOptions& options)
      : transaction_(transaction),
        repository_(cities.repository),
        cities_(cities),
        save_(save),
        options_(options),
        author_(repository_.sign(options.author)),
        message_{options.message} {}

  Committed run() {
    done_.branch = repository_.current_ref();
    std::optional<ObjectId> tip = repository_.find_ref(done_.branch);
    if (tip && !options_.replace && is_other_city(version_of(repository_, *tip).manifest, save_.manifest)) {
      tip = go_to_own_branch();
      if (!tip) return done_;
    }
    if (!tip) {
      done_.tip = add_save(std::nullopt);
      transaction_.move_ref(done_.branch, std::nullopt, done_.tip);
      return done_;
    }
    done_.tip = *tip;
    try {
      waiting_ = MergeJob::load(repository_);
    } catch (const Error&) {
      MergeJob::forget(transaction_);
    }
    place(version_of(repository_, is_waiting_here() && !options_.replace ? waiting_.value().ours : *tip));
    if (done_.placing == Placing::tip && done_.branch != repository_.current_ref())
      done_.placing = Placing::other_city;
    return done_;
  }

 private:
  bool is_waiting_here() const { return waiting_ && waiting_->branch == done_.branch; }

  ObjectId add_save(const std::optional<ObjectId>& parent) {
    transaction_.add(save_.objects);
    const std::vector<ObjectId> parents = parent ? std::vector{*parent} : std::vector<ObjectId>();
    return done_.version = transaction_.add_commit(save_.tree, parents, author_, message_.with_trailers());
  }

  /// Returns the tip of a branch that holds the save's city. If there is none, the save starts one.
  std::optional<ObjectId> go_to_own_branch() {
    std::optional<Version> latest;
    for (const Ref& ref : repository_.refs(branch_prefix)) {
      Version version = version_of(repository_, ref.commit);
      if (!version.manifest.city || is_other_city(version.manifest, save_.manifest)) continue;
      if (latest && latest->commit.author.time >= version.commit.author.time) continue;
      latest = std::move(version);
      done_.branch = ref.name;
    }
    if (latest) return latest->commit.id;
    done_.tip = add_save(std::nullopt);
    done_.branch = add_branch_like(transaction_, save_.manifest.name, done_.tip);
    done_.placing = Placing::other_city;
    return std::nullopt;
  }

  bool is_stored_as(const Version& version) {
    if (version.manifest.sha256 != save_.manifest.sha256) return false;
    done_.placing = Placing::unchanged;
    done_.version = version.commit.id;
    return true;
  }

  void place(const Version& head) {
    if (is_stored_as(head)) return;
    const Lineage lineage = options_.replace ? Lineage() : trace_lineage(cities_, save_, head, author_);
    done_.played_from = lineage.played_from;
    const ObjectId parent = lineage.played_from.value_or(head.commit.id);
    if (!lineage.incoming.empty() && !lineage.abandons && is_stored_as(version_of(repository_, parent)))
      return;
    if (!lineage.played_from && !lineage.incoming.empty()) {
      // With the tip for a parent, merging it would be a roll-back.
      set_aside(add_save(std::nullopt),
                "it cannot be told which version it was played from, and as the latest it could undo "
                "other players' work. If that is meant, commit it again with --replace");
      return;
    }
    const bool continues = parent == head.commit.id;
    if (waiting_ && !options_.replace && (is_waiting_here() ? !continues : !lineage.incoming.empty())) {
      set_aside(add_save(parent),
                "another merge is in progress. Finish or abort that, and merge this branch");
      return;
    }
    const bool suspect = may_have_lost_assets(repository_, parent, save_);
    if (suspect || is_waiting_here() || !lineage.incoming.empty() || lineage.abandons) {
      place_with_care(lineage, parent, suspect);
      return;
    }
    transaction_.move_ref(done_.branch, done_.tip, add_save(parent));
    done_.tip = done_.version;
  }

  void set_aside(const ObjectId& commit, std::string reason) {
    if (side_branch_.empty()) side_branch_ = add_branch_like(transaction_, "save-by-" + author_.name, commit);
    done_.placing = Placing::side_branch;
    done_.branch = side_branch_;
    done_.tip = repository_.find_ref(side_branch_).value_or(commit);
    done_.reason = std::move(reason);
  }

  /// The save waits on a branch of its own until the real one can take it.
  void place_with_care(const Lineage& lineage, const ObjectId& parent, bool suspect) {
    ours_ = add_save(parent);
    side_branch_ = add_branch_like(transaction_, "save-by-" + author_.name, ours_);
    try {
      if (suspect) guard_assets(parent);
      if (lineage.abandons)
        done_.abandoned =
            add_branch_like(transaction_, std::string(abandoned_prefix) + done_.tip.abbreviated(), done_.tip);
      if (is_waiting_here() && !options_.replace) {
        continue_waiting_merge(waiting_.value());
      } else if (lineage.incoming.empty()) {
        advance(done_.branch, done_.tip);
        done_.tip = ours_;
        done_.placing = lineage.abandons ? Placing::reloaded : Placing::tip;
      } else {
        merge({done_.branch,
               done_.tip,
               ours_,
               lineage.incoming,
               {fmt::format("Merge {} with the work that came since", done_.version.abbreviated()),
                Origin::catch_up},
               options_.author,
               side_branch_,
               lineage.was_abandoned ? lineage.played_from : std::nullopt});
      }
    } catch (const Error& error) {
      set_aside(ours_, fmt::format("it could not be merged: {}", error.what()));
    }
  }

  /// Hands what is on the side branch to another.
  void advance(const std::string& branch, const ObjectId& from) {
    transaction_.move_ref(branch, from, ours_);
    transaction_.move_ref(std::exchange(side_branch_, {}), ours_, std::nullopt);
  }

  /// The save takes the place of ours. Conflicts get new numbers, so the choices made so far are void.
  void continue_waiting_merge(MergeJob job) {
    advance(job.side_branch.empty() ? job.branch : job.side_branch, job.ours);
    if (job.side_branch.empty()) job.tip = ours_;
    job.ours = ours_;
    job.options.choices.clear();
    job.store(transaction_);
    merge(job);
  }

  void merge(const MergeJob& job) {
    MergeProgress progress = run_merge(transaction_, cities_, job);
    const bool waits = progress.state == MergeProgress::State::conflicts;
    done_.placing = waits ? Placing::conflicts : Placing::merged;
    if (waits && !job.side_branch.empty()) done_.branch = job.side_branch;
    done_.tip = repository_.find_ref(done_.branch).value_or(progress.tip);
    done_.merge = std::move(progress.result);
  }

  void move_ours(const ObjectId& to) { transaction_.move_ref(side_branch_, std::exchange(ours_, to), to); }

  void guard_assets(const ObjectId& parent) {
    const City before = cities_.at(parent);
    City after = save_.city.value();
    after.use_catalogue(cities_.catalogue);
    MergeOptions options{.prefer = Side::ours,
                         .bulldozed = bulldozed_in(repository_, std::array{parent, done_.tip})};
    const std::vector<LostAsset> lost = find_lost_assets(Changes(before, after), options);
    if (lost.empty()) return;
    if (options_.replace) {
      for (const LostAsset& asset : lost) message_.bulldozed.push_back(asset.prefab);
    } else if (options_.which_bulldozed) {
      message_.bulldozed = options_.which_bulldozed(lost);
    }
    if (!message_.bulldozed.empty()) move_ours(add_save(parent));
    if (message_.bulldozed.size() == lost.size()) return;

    options.bulldozed.insert(message_.bulldozed.begin(), message_.bulldozed.end());
    const MergeResult kept = merge_cities(before, after, before, options);
    if (kept.lost_assets.empty()) return;
    const Message message{fmt::format("Keep the objects whose assets {} lacks", done_.version.abbreviated()),
                          Origin::kept_assets};
    move_ours(add_made_version(transaction_, kept.city.value(), std::array{ours_}, author_, message));
    done_.kept_assets = kept.lost_assets;
  }

  Transaction& transaction_;
  const Repository& repository_;
  const Cities& cities_;
  const Snapshot& save_;
  const CommitOptions& options_;
  const Signature author_;
  Message message_;
  std::optional<MergeJob> waiting_;
  std::string side_branch_;
  /// The save, or what was made of it.
  ObjectId ours_;
  Committed done_;
};

}  // namespace

std::string_view placing_name(Placing placing) {
  constexpr std::array names{"unchanged", "tip",         "reloaded",   "merged",
                             "conflicts", "side_branch", "other_city", "autosave"};
  return names.at(static_cast<size_t>(placing));
}

bool is_other_city(const Manifest& one, const Manifest& other) {
  return one.city && other.city && one.city->id != other.city->id;
}

Committed commit_save(Transaction& transaction, const Cities& cities, const Snapshot& save,
                      const CommitOptions& options) {
  return Committer(transaction, cities, save, options).run();
}

}  // namespace cityvc
