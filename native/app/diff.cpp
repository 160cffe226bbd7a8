#include "app/diff.hpp"

#include "app/cities.hpp"
#include "app/scene_changes.hpp"
#include "base/error.hpp"
#include "changelog/changelog.hpp"
#include "report/diff.hpp"

namespace cityvc {
namespace {

Subject parse_subject(std::string_view name) {
  std::string known;
  for (size_t index = 0; index < subject_count; ++index) {
    const std::string candidate(subject_name(static_cast<Subject>(index)));
    if (name == candidate || name == candidate + "s") return static_cast<Subject>(index);
    known += (index > 0 ? ", " : "") + candidate;
  }
  if (name == "road" || name == "roads") return Subject::network;
  fail(ErrorCode::invalid, "--kind: there is no kind \"{}\". The kinds are: {}", name, known);
}

EditFilter parse_filter(const DiffRequest& request) {
  EditFilter filter{.district = request.district};
  for (std::string_view list : request.kinds) {
    while (!list.empty()) {
      const std::string_view name = list.substr(0, list.find(','));
      filter.subjects.push_back(parse_subject(name));
      list.remove_prefix(std::min(name.size() + 1, list.size()));
    }
  }
  if (request.area.empty()) return filter;
  const std::optional<Box> area = parse_area(request.area);
  if (!area)
    fail(ErrorCode::invalid, "--area: \"{}\" is not X,Z,RADIUS or X1,Z1,X2,Z2 in metres", request.area);
  filter.area = *area;
  return filter;
}

std::vector<Changes::Unread> unread_among(const Changes& changes, const std::vector<std::string_view>& tags) {
  std::vector<Changes::Unread> unread = changes.unread;
  for (const std::string_view tag : tags) {
    for (const City* city : {&changes.after.city, &changes.before.city}) {
      const bool is_listed =
          std::ranges::any_of(unread, [&](const Changes::Unread& one) { return one.status.tag == tag; });
      if (is_listed || !city->has(tag) || city->find(tag) != nullptr) continue;
      unread.push_back({city->status(tag), !changes.before.city.same_bytes_as(changes.after.city, tag)});
    }
  }
  return unread;
}

}  // namespace

Outcome diff(const Session& session, const DiffRequest& request) {
  const EditFilter filter = parse_filter(request);
  const std::vector<Source> sources = open_sources(session, {request.before, request.after});
  if (!are_cities(sources)) return diff_documents(session, request, sources);
  const std::vector<City> cities = cities_of(session, sources);
  // A played save is decoded whole, to name any section that could later stop a merge. A map has no
  // citizens or vehicles, and its empty grids would take longer to decode than all the rest.
  const bool is_played = cities[1].package().city_metadata()->type == EntryType::save_metadata;
  const std::vector<std::string_view> tags =
      is_played ? all_tags(cities[1]) : Changes::sections_needed(cities[0], cities[1]);
  load_cities(std::array{&cities[0], &cities[1]}, tags);
  const Changes changes(cities[0], cities[1]);
  const std::vector<EditIndex> selected = select_edits(changes, filter);
  const DiffReport report{cities[0].label(), cities[1].label(), tell(changes, selected), changes.growth,
                          unread_among(changes, tags)};
  return {session.json ? diff_json(report, change_log_members(changes, selected)) : diff_text(report),
          report.has_differences()};
}

}  // namespace cityvc
