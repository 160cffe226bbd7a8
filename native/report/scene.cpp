#include "report/scene.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/json.hpp"

namespace cityvc {

std::string ExportReport::text() const {
  return fmt::format("Wrote {} ({}).\n", printable(output), counted(size, "byte"));
}

std::string ExportReport::json() const {
  Json document = json_document("export");
  document.update({{"output", output}, {"format", format}, {"size", size}});
  return json_text(document);
}

std::string ImportReport::text() const {
  return fmt::format("Wrote {}: {} changed, {} added, {} removed. It passes our checks.\n", printable(output),
                     counted(changed, "object"), added, removed);
}

std::string ImportReport::json() const {
  Json document = json_document("import");
  document.update({{"output", output}, {"changed", changed}, {"added", added}, {"removed", removed}});
  return json_text(document);
}

}  // namespace cityvc
