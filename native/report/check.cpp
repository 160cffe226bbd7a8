#include "report/check.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "city/summary.hpp"
#include "report/json.hpp"

namespace cityvc {
namespace {

std::string_view severity_name(Severity severity) {
  return severity == Severity::fault ? "fault" : severity == Severity::warning ? "warning" : "note";
}

size_t count_of(const std::vector<Finding>& findings, Severity severity) {
  return std::ranges::count(findings, severity, &Finding::severity);
}

std::vector<std::string> opaque_tags(const City& city) {
  std::vector<std::string> tags;
  for (const SectionSpan& span : city.spans()) {
    if (city.find(span.tag) == nullptr) tags.emplace_back(span.tag);
  }
  return tags;
}

std::string finding_line(const Finding& finding) {
  const std::string place = finding.position ? fmt::format(" at {}, {}", std::lround(finding.position->x),
                                                           std::lround(finding.position->z))
                                             : "";
  return fmt::format("{}{}: {} [{}]\n", severity_name(finding.severity), place, printable(finding.text),
                     finding.rule);
}

}  // namespace

std::string findings_text(const std::vector<Finding>& findings, std::string_view indent) {
  constexpr std::ptrdiff_t longest_run = 10;
  constexpr std::ptrdiff_t shown_of_longer = 5;
  std::string text;
  for (auto first = findings.begin(); first != findings.end();) {
    const auto end = std::find_if(first, findings.end(), [&](const Finding& finding) {
      return finding.rule != first->rule || finding.severity != first->severity;
    });
    const auto shown_end = end - first > longest_run ? first + shown_of_longer : end;
    for (auto finding = first; finding != shown_end; ++finding)
      text.append(indent).append(finding_line(*finding));
    if (shown_end != end) {
      text += fmt::format("{}  and {} more of [{}]; --json lists them all\n", indent,
                          grouped(end - shown_end), first->rule);
    }
    first = end;
  }
  return text;
}

Json findings_json(const std::vector<Finding>& findings) {
  Json all = Json::array();
  for (const Finding& finding : findings) {
    const InstanceId object = finding.object;
    all.push_back(
        {{"rule", finding.rule},
         {"severity", severity_name(finding.severity)},
         {"text", finding.text},
         {"object", object ? Json{{"kind", kind_name(object.kind())}, {"slot", object.slot()}} : Json()},
         {"field", finding.field.empty() ? Json() : Json(finding.field)},
         {"position", finding.position ? json_position(*finding.position) : Json()}});
  }
  return all;
}

std::string check_text(const City& city, const std::vector<Finding>& findings) {
  const size_t faults = count_of(findings, Severity::fault);
  std::string verdict = faults == 0 ? "passes our checks" : "has " + counted(faults, "fault");
  if (const size_t warnings = count_of(findings, Severity::warning); warnings != 0)
    verdict += (faults == 0 ? ", with " : " and ") + counted(warnings, "warning");
  if (const size_t opaque = opaque_tags(city).size(); opaque != 0)
    verdict += fmt::format("; {} could not be checked", counted(opaque, "section"));
  return fmt::format("{}{}{} {}.\n", findings_text(findings), findings.empty() ? "" : "\n", city.label(),
                     verdict);
}

std::string check_json(const City& city, const std::vector<Finding>& findings) {
  Json document = json_document("check");
  document["counts"] = {{"faults", count_of(findings, Severity::fault)},
                        {"warnings", count_of(findings, Severity::warning)},
                        {"notes", count_of(findings, Severity::note)}};
  document["findings"] = findings_json(findings);
  document["opaque"] = opaque_tags(city);
  document["limits"] = Json::array();
  for (const ObjectCount& objects : object_counts(city)) {
    if (objects.limit == 0) continue;
    document["limits"].push_back(
        {{"kind", kind_name(objects.kind)}, {"count", objects.count}, {"limit", objects.limit}});
  }
  return json_text(document);
}

}  // namespace cityvc
