#include "history/lineage.hpp"

#include "base/error.hpp"
#include "sections/buildings.hpp"
#include "sections/networks.hpp"

namespace cityvc {
namespace {

/// How many versions of each sort are compared with the save before the search follows the best one's
/// parents.
constexpr size_t likely_versions = 3;
/// A player who has been alone for this many versions is taken to be alone.
constexpr size_t lone_versions = 100;

enum class Trace : u8 {
  present,
  absent,
  /// The save has another node that was built before the version was saved, and that the version lacks.
  contradicted,
};

/// Whether the save has a version's newest node.
Trace trace_of(const CityFacts& version, const City& save) {
  const auto* net = save.find<NetSection>();
  if (!version.newest_node || net == nullptr) return Trace::present;
  Trace trace = Trace::absent;
  for (const Row row : net->nodes.rows()) {
    const u32 stamp = net->nodes.build_index[row];
    if (stamp < version.newest_node->build_index || stamp >= version.build_index) continue;
    if (Landmark::of(stamp, net->nodes.position[row]) == version.newest_node) return Trace::present;
    trace = Trace::contradicted;
  }
  return trace;
}

/// Whether every node and building that the later save stamped before the earlier was saved is in the
/// earlier.
bool stamps_agree(const City& earlier, const City& later) {
  const auto agrees = [&](const auto& was, const auto& now) {
    for (const auto id : now.ids()) {
      if (now.build_index[id] >= *earlier.clock().build_index) continue;
      if (!was.contains(id) || was.build_index[id] != now.build_index[id] ||
          was.position[id].flat() != now.position[id].flat())
        return false;
    }
    return true;
  };
  return agrees(earlier.get<NetSection>().nodes, later.get<NetSection>().nodes) &&
         agrees(earlier.get<BuildingSection>().buildings, later.get<BuildingSection>().buildings);
}

bool is_save_by(const Commit& commit, const Signature& author) {
  return commit.author.name == author.name && Message::of(commit).origin == Origin::played;
}

std::set<ObjectId> shared_versions(const Repository& repository) {
  return ancestry(repository, commits_of(repository.refs("refs/remotes/")));
}

class Tracer {
 public:
  Tracer(const Cities& cities, const City& save, const CityFacts& facts, const Version& tip,
         const Signature& author)
      : cities_(cities),
        repository_(cities.repository),
        save_(save),
        facts_(facts),
        tip_(tip),
        author_(author) {}

  std::optional<ObjectId> played_from() {
    if (plainly_continues_tip()) return tip_.commit.id;
    for (const Version& version : candidates()) consider(version);
    for (std::optional<ObjectId> followed; best_ && best_->commit.id != followed;) {
      followed = best_->commit.id;
      if (is_stamped(*followed)) break;
      for (const ObjectId& parent : std::vector(best_->commit.parents))
        consider(version_of(repository_, parent));
    }
    if (!best_) return std::nullopt;
    follow_own_line(*best_);
    if (is_certain(best_->commit) || is_own(best_->commit)) return best_->commit.id;
    // The save may have bulldozed a friend's newest road, or never have had it.
    const Trace trace = trace_of(best_->manifest.city.value(), save_);
    if (trace == Trace::present || (trace == Trace::absent && best_->commit.parents.empty()))
      return best_->commit.id;
    return std::nullopt;
  }

 private:
  bool is_own(const Commit& commit) const { return is_save_by(commit, author_); }
  bool is_stamped(const ObjectId& id) const { return id.hex() == facts_.stamp; }
  /// For a version that may precede the save: whether the stamp proves that it does.
  bool is_certain(const Commit& commit) const {
    return is_stamped(commit.id) || Message::of(commit).origin != Origin::played;
  }

  /// Clocks and counters never run back, and a stamp stays in every later save until the next checkout.
  bool may_precede(const Version& version) const {
    const std::optional<CityFacts>& earlier = version.manifest.city;
    return earlier && earlier->id == facts_.id && earlier->frame <= facts_.frame &&
           earlier->build_index <= facts_.build_index &&
           (earlier->stamp == facts_.stamp || is_stamped(version.commit.id));
  }
  bool leaves_trace(const Version& version) const {
    return trace_of(version.manifest.city.value(), save_) == Trace::present;
  }

  bool plainly_continues_tip() const {
    if (is_stamped(tip_.commit.id)) return true;
    if (!may_precede(tip_)) return false;
    if (is_certain(tip_.commit)) return true;
    if (!is_own(tip_.commit) || !leaves_trace(tip_)) return false;
    // A node that the author's own line built proves the descent. Without one, nobody else's work may be at
    // stake.
    const std::optional<Landmark> node = tip_.manifest.city.value().newest_node;
    Commit commit = tip_.commit;
    for (size_t count = 0; count < lone_versions && !is_stamped(commit.id); ++count) {
      if (!is_own(commit)) return is_certain(commit) && may_precede(version_of(repository_, commit));
      if (commit.parents.empty()) break;
      commit = repository_.commit(commit.parents.front());
      const std::optional<CityFacts> parent = version_of(repository_, commit).manifest.city;
      if (node && parent && node->build_index >= parent->build_index) break;
    }
    return true;
  }

  std::vector<Version> candidates() const {
    std::vector<Version> found;
    std::vector<ObjectId> tips{tip_.commit.id};
    for (const Commit& commit : repository_.history(commits_of(repository_.refs("refs/")))) {
      // An autosave is private, so nothing shared may descend from it.
      if (!is_stamped(commit.id) || repository_.merge_bases(commit.id, tip_.commit.id).empty()) continue;
      found.push_back(version_of(repository_, commit));
      tips.push_back(commit.id);
    }
    std::array<size_t, 3> taken{};
    for (const Commit& commit : children_first(repository_.history(tips))) {
      Version version = version_of(repository_, commit);
      if (!may_precede(version)) continue;
      const size_t sort = is_own(commit) ? 0 : is_certain(commit) || leaves_trace(version) ? 1 : 2;
      if (taken.at(sort)++ < (sort == 2 ? 1 : likely_versions)) found.push_back(std::move(version));
    }
    return found;
  }

  /// How much a player would have had to do to get from the version to the save.
  std::optional<size_t> distance_from(const Version& version) {
    try {
      const City earlier = cities_.at(version.commit.id);
      const Changes changes(earlier, save_);
      // What could not be compared may hide a friend's work.
      const bool blind = std::ranges::any_of(changes.unread, &Changes::Unread::differs);
      if (blind && !is_certain(version.commit) && !is_own(version.commit)) return std::nullopt;
      if (is_own(version.commit) && changes.unread.empty() && stamps_agree(earlier, save_))
        agreeing_.push_back(version);
      size_t distance = 0;
      for (const Edit& edit : changes.edits)
        distance += 1 + (edit.patch == nullptr ? 0 : edit.patch->cells.size() + edit.patch->zoned.size());
      return distance;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  /// Of two that explain the save equally well, the older is safe: a merge from it loses nothing. But the
  /// author's own newer version is not abandoned without evidence.
  bool wins_tie(const Commit& one, const Commit& other) const {
    if (is_ancestor(repository_, one.id, other.id)) return !is_own(other);
    return is_own(one) && (!is_own(other) || is_ancestor(repository_, other.id, one.id));
  }

  /// Bulldozing what one's last version built looks like a reload of the one before. But after a reload the
  /// game gives out that version's stamps again, and here it did not.
  void follow_own_line(Version& best) const {
    const std::set<ObjectId> shared = shared_versions(repository_);
    const auto continues = [&](const Version& next) {
      return next.commit.parents == std::vector{best.commit.id} && !shared.contains(next.commit.id) &&
             next.manifest.city.value().build_index > best.manifest.city.value().build_index;
    };
    for (auto next = std::ranges::find_if(agreeing_, continues); next != agreeing_.end();
         next = std::ranges::find_if(agreeing_, continues))
      best = *next;
  }

  void consider(const Version& version) {
    if (!may_precede(version) || !considered_.insert(version.commit.id).second) return;
    const std::optional<size_t> distance = distance_from(version);
    if (!distance) return;
    if (best_ && (*distance > least_ || (*distance == least_ && !wins_tie(version.commit, best_->commit))))
      return;
    best_ = version;
    least_ = *distance;
  }

  const Cities& cities_;
  const Repository& repository_;
  const City& save_;
  const CityFacts& facts_;
  const Version& tip_;
  const Signature& author_;
  std::set<ObjectId> considered_;
  /// The author's own versions for which `stamps_agree`.
  std::vector<Version> agreeing_;
  std::optional<Version> best_;
  size_t least_ = 0;
};

/// Whether the saves that the version has and the tip lacks are all other players', and only on abandoned
/// branches.
bool was_abandoned(const Repository& repository, const ObjectId& version, const ObjectId& tip,
                   const Signature& author) {
  std::vector<ObjectId> abandoned_tips;
  std::vector<ObjectId> other_tips;
  for (const Ref& ref : repository.refs("refs/"))
    (short_name(ref.name).starts_with(abandoned_prefix) ? abandoned_tips : other_tips).push_back(ref.commit);
  if (!ancestry(repository, abandoned_tips).contains(version) || is_ancestor(repository, version, tip))
    return false;
  const std::set<ObjectId> on_branch = ancestry(repository, std::array{tip});
  const std::set<ObjectId> kept = ancestry(repository, other_tips);
  return std::ranges::all_of(repository.history(std::array{version}), [&](const Commit& commit) {
    return on_branch.contains(commit.id) || (!kept.contains(commit.id) && !is_save_by(commit, author));
  });
}

/// Walks back from the tip through the author's unshared saves and what cityvc made of them. Where that ends,
/// work begins that must be kept.
Lineage what_came_since(const Repository& repository, const ObjectId& base, const ObjectId& tip,
                        const Signature& author) {
  Lineage lineage{base};
  std::set<ObjectId> seen = ancestry(repository, std::array{base});
  const std::set<ObjectId> shared = shared_versions(repository);
  for (std::vector<ObjectId> open{tip}; !open.empty();) {
    const Commit commit = repository.commit(open.back());
    open.pop_back();
    if (!seen.insert(commit.id).second) continue;
    const Origin origin = Message::of(commit).origin;
    if (shared.contains(commit.id) || (origin == Origin::played && commit.author.name != author.name)) {
      lineage.incoming.push_back(commit.id);
      continue;
    }
    lineage.abandons = lineage.abandons || origin == Origin::played;
    // What `merge` brought in was asked for, whoever made it.
    for (size_t i = 0; i < commit.parents.size(); ++i)
      (i > 0 && origin == Origin::merge ? lineage.incoming : open).push_back(commit.parents[i]);
  }
  if (!lineage.abandons) {
    lineage.incoming = {tip};
    lineage.was_abandoned = was_abandoned(repository, base, tip, author);
  }
  std::erase_if(lineage.incoming, [&](const ObjectId& id) { return is_ancestor(repository, id, base); });
  return lineage;
}

}  // namespace

Lineage trace_lineage(const Cities& cities, const Snapshot& save, const Version& tip,
                      const Signature& author) {
  std::optional<ObjectId> base;
  if (save.city && save.manifest.city) {
    City city = *save.city;
    city.use_catalogue(cities.catalogue);
    base = Tracer(cities, city, *save.manifest.city, tip, author).played_from();
  }
  if (base == tip.commit.id) return {base};
  if (base) return what_came_since(cities.repository, *base, tip.commit.id, author);
  const auto is_others = [&](const Commit& commit) {
    return commit.author.name != author.name && Message::of(commit).origin == Origin::played;
  };
  if (std::ranges::none_of(cities.repository.history(std::array{tip.commit.id}), is_others)) return {};
  return {.incoming = {tip.commit.id}};
}

}  // namespace cityvc
