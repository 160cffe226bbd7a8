#include "report/diff.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/json.hpp"
#include "report/places.hpp"

namespace cityvc {

bool DiffReport::has_differences() const {
  return !places.empty() || std::ranges::any_of(unread, [](const Changes::Unread& section) {
    return section.differs && std::ranges::count(Changes::sections(), section.status.tag) > 0;
  });
}

std::string diff_text(const DiffReport& report) {
  std::string text = places_text(report.places);
  if (report.places.empty())
    text = report.unread.empty() ? "No edits.\n" : "No edits in the sections that could be read.\n";
  if (const std::string growth = growth_text(report.growth); !growth.empty())
    text += fmt::format("Meanwhile: {}.\n", growth);
  for (const auto& [status, differs] : report.unread) {
    text += fmt::format("Not compared: {} ({}), whose bytes {}; {}.\n", status.title, status.tag,
                        differs ? "differ" : "are the same", printable(status.problem));
  }
  return text;
}

std::string diff_json(const DiffReport& report, std::string_view change_log) {
  Json document = json_document("diff");
  document["before"] = report.before_label;
  document["after"] = report.after_label;
  document["edits"] = edits_json(report.places);
  const Growth& growth = report.growth;
  document["growth"] = {{"days", std::round(growth.days * 100) / 100},
                        {"buildings_grown", growth.appeared},
                        {"buildings_gone", growth.vanished},
                        {"buildings_levelled_up", growth.levelled_up},
                        {"population", growth.population},
                        {"cash", growth.cash}};
  document["opaque"] = Json::array();
  document["opaque_details"] = Json::array();
  for (const auto& [status, differs] : report.unread) {
    document["opaque"].push_back(status.tag);
    document["opaque_details"].push_back(
        {{"name", status.tag}, {"differs", differs}, {"problem", status.problem}});
  }
  std::string text = json_text(document);
  return text.insert(text.rfind("\n}"), fmt::format(",\n{}", change_log));
}

}  // namespace cityvc
