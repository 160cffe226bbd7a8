#include "app/cities.hpp"
#include "app/history.hpp"
#include "base/error.hpp"
#include "history/autosaves.hpp"
#include "report/history.hpp"

namespace cityvc {
namespace {

std::vector<Commit> commits_asked(const Repository& repository, const LogRequest& request, size_t limit) {
  std::vector<Commit> commits;
  if (request.autosaves) {
    for (const Ref& ref : repository.refs(autosave_prefix)) commits.push_back(repository.commit(ref.commit));
    std::ranges::reverse(commits);
    return commits;
  }
  std::vector<ObjectId> tips;
  if (!request.revision.empty()) {
    tips.push_back(repository.resolve(request.revision));
  } else if (const auto tip = repository.find_ref(repository.current_ref())) {
    tips.push_back(*tip);
  }
  if (request.all) {
    for (const std::string_view prefix : {branch_prefix, tag_prefix}) {
      for (const Ref& ref : repository.refs(prefix)) tips.push_back(ref.commit);
    }
  }
  // Clocks differ between computers, so past a merge only the whole history gives the order.
  commits = repository.history(tips, limit);
  const bool is_line = tips.size() == 1 &&
                       std::ranges::all_of(commits, [](const Commit& one) { return one.parents.size() < 2; });
  return is_line ? commits : children_first(repository.history(tips));
}

/// Finds the edits that versions made at one place.
class PlaceSearch {
 public:
  PlaceSearch(Cities cities, const std::string& place) : cities_(std::move(cities)) {
    if (const std::optional<Box> area = parse_area(place)) {
      filter_.area = *area;
    } else {
      filter_.district = place;
    }
  }

  /// Merges are passed over: their edits are told with the versions that made them.
  std::vector<Sentence> edits_of(const Version& version) {
    if (version.commit.parents.size() != 1 || !version.manifest.city) return {};
    const ObjectId parent = version.commit.parents.front();
    if (!version_of(cities_.repository, parent).manifest.city) return {};
    const City after =
        last_ && last_->first == version.commit.id ? last_->second : cities_.at(version.commit.id);
    const Changes changes(last_.emplace(parent, cities_.at(parent)).second, after);
    try {
      const std::vector<EditIndex> edits = select_edits(changes, filter_);
      found_place_ = true;
      return sentences_of(changes, edits);
    } catch (const Error& error) {
      // The district may be younger or older than these two versions.
      if (error.code() != ErrorCode::not_found) throw;
      missing_ = error.what();
      return {};
    }
  }

  void require_place() const {
    if (!found_place_ && !missing_.empty()) fail(ErrorCode::not_found, "--at: {}", missing_);
  }

 private:
  Cities cities_;
  EditFilter filter_;
  std::optional<std::pair<ObjectId, City>> last_;
  bool found_place_ = false;
  std::string missing_;
};

}  // namespace

Outcome list_versions(const Session& session, const LogRequest& request) {
  if (request.graph && !request.place.empty())
    fail(ErrorCode::invalid, "--graph and --at do not go together");
  const Repository repository(session.folder);
  const size_t limit = request.limit == 0 ? SIZE_MAX : request.limit;
  LogReport report{short_name(repository.current_ref()), request.place, request.graph, request.autosaves};
  std::multimap<ObjectId, std::string> names;
  for (const std::string_view prefix : {branch_prefix, tag_prefix}) {
    for (const Ref& ref : repository.refs(prefix)) names.emplace(ref.commit, short_name(ref.name));
  }
  std::optional<PlaceSearch> search;
  if (!request.place.empty()) search.emplace(Cities{repository, open_catalogue(session)}, request.place);
  for (const Commit& commit : commits_asked(repository, request, search ? SIZE_MAX : limit)) {
    if (report.entries.size() == limit) break;
    LogEntry entry{version_of(repository, commit)};
    if (search) entry.edits = search->edits_of(entry.version);
    for (auto [name, end] = names.equal_range(commit.id); name != end; ++name)
      entry.names.push_back(name->second);
    if (!search || !entry.edits.empty()) report.entries.push_back(std::move(entry));
  }
  if (search) search->require_place();
  return outcome(session, report);
}

}  // namespace cityvc
