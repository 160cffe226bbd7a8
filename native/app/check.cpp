#include "app/check.hpp"

#include "app/cities.hpp"
#include "report/check.hpp"

namespace cityvc {

Outcome check(const Session& session, const CheckRequest& request) {
  const City city = std::move(open_cities(session, {request.file}).front());
  std::vector<std::string_view> tags;
  for (const SectionSpan& span : city.spans()) tags.emplace_back(span.tag);
  load_cities(std::array{&city}, tags);
  const std::vector<Finding> findings = check_city(city);
  return {session.json ? check_json(city, findings) : check_text(city, findings),
          std::ranges::count(findings, Severity::fault, &Finding::severity) != 0};
}

}  // namespace cityvc
