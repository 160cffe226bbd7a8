#include "report/places.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/json.hpp"

namespace cityvc {
namespace {

/// The key under which a sentence's amount goes, if it has one.
std::string_view amount_key(const Sentence& sentence) {
  switch (sentence.subject) {
    case Subject::network: return "length_m";
    case Subject::junction: return "distance_m";
    case Subject::line: return "stops";
    default: return "area_m2";
  }
}

}  // namespace

std::string place_heading(std::string_view name, const Box& area) {
  if (area.empty()) return printable(name);
  const std::string spot = fmt::format("{:.0f}, {:.0f}", area.centre().x, area.centre().z);
  return name.empty() ? "At " + spot : fmt::format("{} (at {})", printable(name), spot);
}

std::string places_text(const std::vector<Place>& places, std::string_view indent) {
  std::string text;
  for (const Place& place : places) {
    text += fmt::format("{}{}\n", indent, place_heading(place.name, place.area));
    for (const Sentence& sentence : place.sentences)
      text += fmt::format("{}  {}\n", indent, printable(sentence.text));
  }
  return text;
}

void add_area_json(Json& object, const Box& area) {
  object["position"] = area.empty() ? Json() : json_position(area.centre());
  object["bounds"] =
      area.empty() ? Json() : Json{{"min", json_position(area.low)}, {"max", json_position(area.high)}};
}

Json sentence_json(const Sentence& sentence) {
  Json edit{{"kind", subject_name(sentence.subject)},
            {"action", action_name(sentence.action)},
            {"text", sentence.text},
            {"count", sentence.count}};
  if (!sentence.what.empty()) edit["what"] = sentence.what;
  if (!sentence.names.empty()) edit["names"] = sentence.names;
  if (sentence.amount > 0) edit[std::string(amount_key(sentence))] = std::llround(sentence.amount);
  add_area_json(edit, sentence.area);
  return edit;
}

Json edits_json(const std::vector<Place>& places) {
  Json edits = Json::array();
  for (const Place& place : places) {
    for (const Sentence& sentence : place.sentences) {
      edits.push_back(sentence_json(sentence));
      edits.back()["place"] = place.name;
    }
  }
  return edits;
}

}  // namespace cityvc
