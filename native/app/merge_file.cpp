#include "app/merge_file.hpp"

#include <charconv>

#include "app/cities.hpp"
#include "app/outputs.hpp"
#include "app/scene_changes.hpp"
#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "report/merge.hpp"

namespace cityvc {
namespace {

MergeOptions options_of(const MergeFileRequest& request) {
  MergeOptions options{.prefer = parse_side(request.prefer), .all_bulldozed = request.bulldozed};
  for (const std::string_view choice : request.choices) {
    size_t number = 0;
    const auto [rest, error] = std::from_chars(choice.data(), choice.data() + choice.size(), number);
    const std::string_view tail = choice.substr(rest - choice.data());
    const std::optional<Side> side = tail.starts_with('=') ? parse_side(tail.substr(1)) : std::nullopt;
    if (error != std::errc() || !side)
      fail(ErrorCode::invalid, "--resolve: \"{}\" is not like 2=ours, 2=theirs or 2=base", choice);
    options.choices[number] = *side;
  }
  return options;
}

}  // namespace

Outcome merge_file(const Session& session, const MergeFileRequest& request) {
  const MergeOptions options = options_of(request);
  std::vector<Source> sources = open_sources(session, {request.base, request.ours, request.theirs});
  if (!are_cities(sources)) return merge_documents(session, request, options, sources);
  std::vector<City> cities = cities_of(session, sources);
  sources.clear();  // The merge frees each file when it is done with it.
  load_for_merge(cities[0], cities[1], cities[2]);
  const MergeResult result =
      merge_cities(std::move(cities[0]), std::move(cities[1]), std::move(cities[2]), options);
  if (result.city) write_file(request.output, result.city->file().view(), replace_if(request.force));
  if (session.json) return {merge_file_json(result, result.city ? request.output : ""), !result.city};
  if (result.city)
    return {merge_text(result) + fmt::format("Wrote {}. It passes our checks.\n", printable(request.output))};
  return {
      merge_text(result) + fmt::format("{} unresolved, so nothing was written. Add --prefer ours or --prefer "
                                       "theirs, or choose for each, as in --resolve {}=theirs.\n",
                                       counted(result.unresolved(), "conflict is", "conflicts are"),
                                       result.conflicts.front().number),
      true};
}

}  // namespace cityvc
