#include "report/sample.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/json.hpp"

namespace cityvc {

std::string sample_text(const SampleReport& report) {
  std::string text;
  for (const SampleReport::File& file : report.files) {
    const std::string what = !file.neighbourhood.empty()
                                 ? fmt::format("a player built {} at {:.0f}, {:.0f}", file.neighbourhood,
                                               file.place.x, file.place.z)
                             : report.from.empty() ? "a generated city"
                                                   : "a copy of " + printable(report.from);
    text += fmt::format("Wrote {} ({:.1f} MB): {}.\n", printable(file.path),
                        static_cast<double>(file.size) / 1e6, what);
  }
  return text + (report.from.empty() ? "These cities are" : "The two players' work is") +
         " generated, for trying cityvc, and not for the game.\n";
}

std::string sample_json(const SampleReport& report) {
  Json document = json_document("sample");
  document["generated"] = true;
  document["from"] = report.from.empty() ? Json() : Json(report.from);
  document["seed"] = report.seed;
  for (const SampleReport::File& file : report.files) {
    Json& entry = document[file.role] = {{"file", file.path}, {"size", file.size}};
    if (file.neighbourhood.empty()) continue;
    entry["neighbourhood"] = file.neighbourhood;
    entry["position"] = json_position(file.place);
  }
  return json_text(document);
}

}  // namespace cityvc
