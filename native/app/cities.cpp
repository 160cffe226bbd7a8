#include "app/cities.hpp"

#include <charconv>

#include "app/source.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "city/catalogue.hpp"

namespace cityvc {

std::shared_ptr<const Catalogue> open_catalogue(const Session& session) {
  if (session.catalogue.empty()) return nullptr;
  return Catalogue::built_in()->extended(std::string(as_text(map_file(session.catalogue).view())),
                                         printable(session.catalogue));
}

std::vector<City> open_cities(const Session& session, const std::vector<std::string>& names) {
  return cities_of(session, open_sources(session, names));
}

std::vector<City> cities_of(const Session& session, const std::vector<Source>& sources) {
  const std::shared_ptr<const Catalogue> catalogue = open_catalogue(session);
  std::vector<std::optional<City>> opened(sources.size());
  std::vector<Task> tasks;
  for (size_t i = 0; i < sources.size(); ++i) {
    tasks.emplace_back(
        [&, i] { opened[i].emplace(sources[i].bytes, sources[i].label).use_catalogue(catalogue); });
  }
  run_parallel(tasks);
  std::vector<City> cities;
  cities.reserve(opened.size());
  for (std::optional<City>& city : opened) cities.push_back(std::move(*city));
  return cities;
}

std::vector<std::string_view> all_tags(const City& city) {
  std::vector<std::string_view> tags;
  for (const SectionSpan& span : city.spans()) tags.emplace_back(span.tag);
  return tags;
}

std::optional<Box> parse_area(std::string_view text) {
  std::vector<float> numbers;
  for (const char* at = text.data(); at != text.data() + text.size();) {
    if (*at == ',' || *at == ' ') {
      ++at;
      continue;
    }
    const auto [end, error] = std::from_chars(at, text.data() + text.size(), numbers.emplace_back());
    if (error != std::errc() || !std::isfinite(numbers.back())) return std::nullopt;
    at = end;
  }
  constexpr float default_radius = 100;
  if (numbers.size() == 2) numbers.push_back(default_radius);
  if (numbers.size() == 3) return Box::around({numbers[0], numbers[1]}, std::abs(numbers[2]));
  if (numbers.size() != 4) return std::nullopt;
  Box box;
  box.add(Vec2{numbers[0], numbers[1]});
  box.add(Vec2{numbers[2], numbers[3]});
  return box;
}

}  // namespace cityvc
