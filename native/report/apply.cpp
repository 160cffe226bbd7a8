#include "report/apply.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/json.hpp"
#include "report/places.hpp"

namespace cityvc {

std::string ApplyReport::text() const {
  constexpr size_t most_shown = 20;
  std::string lines = places_text(replay.edits);
  for (const Refusal& refusal :
       std::span(replay.refusals).first(std::min(most_shown, replay.refusals.size()))) {
    const std::string place =
        refusal.position ? fmt::format(" at {:.0f}, {:.0f}", refusal.position->x, refusal.position->z) : "";
    lines += printable(fmt::format("changes[{}] ({} {}{}): {}.", refusal.index, refusal.kind, refusal.action,
                                   place, refusal.cause)) +
             '\n';
  }
  if (!replay.city) {
    return lines +
           fmt::format(
               "{} not fit, so nothing was written. Apply the log to the save that it was made from, and "
               "merge the result with merge-file.\n",
               counted(replay.refusals.size(), "change does", "changes do"));
  }
  for (const std::string& note : replay.notes) lines += printable(note) + ".\n";
  return lines + fmt::format("Wrote {}. It passes our checks.\n", printable(output));
}

std::string ApplyReport::json() const {
  Json document = json_document("apply");
  document["output"] = replay.city ? Json(output) : Json();
  document["edits"] = edits_json(replay.edits);
  Json& refused = document["refused"] = Json::array();
  for (const Refusal& refusal : replay.refusals) {
    refused.push_back({{"index", refusal.index},
                       {"kind", refusal.kind},
                       {"action", refusal.action},
                       {"position", refusal.position ? json_position(*refusal.position) : Json()},
                       {"cause", refusal.cause}});
  }
  document["notes"] = replay.notes;
  return json_text(document);
}

std::string GitSetupReport::text() const {
  if (!changed) return fmt::format("{} is already set up.\n", printable(folder));
  return fmt::format(
      "In {}, git diff and git merge now use cityvc for .crp files.\n"
      "Commit .gitattributes, and run cityvc git-setup in each clone.\n",
      printable(folder));
}

std::string GitSetupReport::json() const {
  Json document = json_document("git-setup");
  document["folder"] = folder;
  document["changed"] = changed;
  return json_text(document);
}

}  // namespace cityvc
