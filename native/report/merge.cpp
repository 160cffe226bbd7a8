#include "report/merge.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/json.hpp"
#include "report/places.hpp"

namespace cityvc {
namespace {

std::string side_lines(std::string_view heading, const std::vector<Sentence>& sentences) {
  std::string text;
  for (const Sentence& sentence : sentences)
    text += fmt::format("    {:8}{}\n", text.empty() ? heading : "", printable(sentence.text));
  return text.empty() ? fmt::format("    {:8}No edit\n", heading) : text;
}

std::string renumbered_text(const std::vector<Renumbering>& renumbered) {
  std::map<Kind, size_t> counts;
  for (const Renumbering& one : renumbered) ++counts[one.kind];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [kind, count] : counts) parts.push_back(counted(count, kind_name(kind)));
  return parts.empty()
             ? ""
             : fmt::format("Renumbered, of theirs: {} (--json has the full map).\n", fmt::join(parts, ", "));
}

std::string houses_text(const MergeResult& result) {
  std::vector<std::string> parts;
  const auto add = [&](size_t count, std::string_view phrase) {
    if (count > 0) parts.push_back(fmt::format("{} {}", grouped(static_cast<i64>(count)), phrase));
  };
  add(result.houses_brought, "of theirs came along with their residents");
  add(result.houses_left, "of theirs found no free land");
  add(result.houses_displaced, "of ours gave way");
  return parts.empty() ? "" : fmt::format("Zoned buildings: {}.\n", fmt::join(parts, ", "));
}

std::string cash_text(const std::optional<CashAccount>& cash) {
  if (!cash) return "Cash: ours.\n";
  if (cash->their_costs == 0 && cash->their_loans == 0)
    return fmt::format("Cash: ours, {}.\n", grouped(cash->ours));
  return fmt::format(
      "Cash: our {}, less about {} that their edits cost{}, leaves {}.\n", grouped(cash->ours),
      grouped(cash->their_costs),
      cash->their_loans == 0 ? "" : fmt::format(", plus {} from their loans", grouped(cash->their_loans)),
      grouped(cash->merged));
}

Json conflict_json(const Conflict& conflict) {
  Json object{{"number", conflict.number},
              {"kind", conflict_kind_name(conflict.kind)},
              {"text", conflict.text},
              {"place", conflict.place}};
  add_area_json(object, conflict.area);
  if (conflict.kind == ConflictKind::mod_data) object["mod_key"] = conflict.mod_key;
  for (const auto& [key, sentences] :
       {std::pair("ours", &conflict.ours), std::pair("theirs", &conflict.theirs)}) {
    object[key] = Json::array();
    for (const Sentence& sentence : *sentences) object[key].push_back(sentence_json(sentence));
  }
  object["resolution"] = conflict.resolution ? Json(side_name(*conflict.resolution)) : Json();
  return object;
}

}  // namespace

std::string conflict_text(const Conflict& conflict) {
  std::string text = fmt::format("Conflict {}: {}\n  {}.\n", conflict.number,
                                 place_heading(conflict.place, conflict.area), printable(conflict.text));
  text += side_lines("Ours:", conflict.ours) + side_lines("Theirs:", conflict.theirs);
  if (conflict.resolution == Side::base) return text + "  Resolved: neither side's edits stand.\n";
  return conflict.resolution ? text + fmt::format("  Resolved: {} stand.\n", side_name(*conflict.resolution))
                             : text;
}

std::string merge_text(const MergeResult& result) {
  std::string text;
  if (result.city) {
    for (const auto& [whose, places] :
         {std::pair("ours", &result.ours), std::pair("theirs", &result.theirs)}) {
      text += places->empty() ? fmt::format("From {}: no edits.\n", whose)
                              : fmt::format("From {}:\n{}", whose, places_text(*places, "  "));
    }
    text += '\n';
  }
  for (const Conflict& conflict : result.conflicts) text += conflict_text(conflict) + '\n';
  if (!result.city) return text;

  if (result.shared_edits > 0)
    text += fmt::format("Made by both, and counted once: {}.\n", counted(result.shared_edits, "edit"));
  text += "The clock, citizens and vehicles are ours.\n" + houses_text(result) + cash_text(result.cash) +
          renumbered_text(result.renumbered);
  for (const LostAsset& lost : result.lost_assets) {
    text += fmt::format(
        "Kept {} of \"{}\": all vanished from {} at once, as when the asset is missing. If they were "
        "bulldozed, add --bulldozed.\n",
        counted(lost.count, "object"), printable(lost.prefab), side_name(lost.side));
  }
  for (const std::string& note : result.notes) text += printable(note) + ".\n";
  for (const SectionStatus& status : result.opaque)
    text +=
        fmt::format("Kept as ours, unread: {} ({}).\n", printable(status.title), printable(status.problem));
  if (!result.old_faults.empty()) {
    text += fmt::format("{} came from the saves merged; \"cityvc check\" lists them.\n",
                        counted(result.old_faults.size(), "fault"));
  }
  return text;
}

void add_merge_json(Json& document, const MergeResult& result) {
  document["merged"] = result.city.has_value();
  document["conflicts"] = Json::array();
  for (const Conflict& conflict : result.conflicts) document["conflicts"].push_back(conflict_json(conflict));
  document["unresolved"] = result.unresolved();
  document["ours"] = edits_json(result.ours);
  document["theirs"] = edits_json(result.theirs);
  document["shared_edits"] = result.shared_edits;
  document["clock"] = "ours";
  document["cash"] = Json();
  if (const auto& cash = result.cash) {
    document["cash"] = {{"ours", cash->ours},
                        {"their_costs", cash->their_costs},
                        {"their_loans", cash->their_loans},
                        {"merged", cash->merged}};
  }
  document["zoned_buildings"] = {{"brought", result.houses_brought},
                                 {"left", result.houses_left},
                                 {"displaced", result.houses_displaced}};
  Json& renumbered = document["renumbered"] = Json::object();
  for (const Renumbering& one : result.renumbered) {
    std::string kind(kind_name(one.kind));
    std::ranges::replace(kind, ' ', '_');
    renumbered[kind].push_back({{"theirs", one.theirs}, {"merged", one.merged}});
  }
  document["lost_assets"] = Json::array();
  for (const LostAsset& lost : result.lost_assets) {
    document["lost_assets"].push_back(
        {{"prefab", lost.prefab}, {"side", side_name(lost.side)}, {"kept", lost.count}});
  }
  document["notes"] = result.notes;
  document["old_faults"] = result.old_faults;
  document["opaque"] = Json::array();
  for (const SectionStatus& status : result.opaque) document["opaque"].push_back(status.tag);
}

std::string merge_file_json(const MergeResult& result, std::string_view output) {
  Json document = json_document("merge-file");
  document["output"] = output.empty() ? Json() : Json(output);
  add_merge_json(document, result);
  return json_text(document);
}

}  // namespace cityvc
