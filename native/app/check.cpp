#include "app/check.hpp"

#include "app/cities.hpp"
#include "report/check.hpp"

namespace cityvc {

Outcome check(const Session& session, const CheckRequest& request) {
  const City city = std::move(open_cities(session, {request.file}).front());
  load_cities(std::array{&city}, all_tags(city));
  const std::vector<Finding> findings = check_city(city);
  return {session.json ? check_json(city, findings) : check_text(city, findings),
          std::ranges::count(findings, Severity::fault, &Finding::severity) != 0};
}

}  // namespace cityvc
