#pragma once

// Edits by place, as diffs and merge reports show them.

#include <nlohmann/json_fwd.hpp>

#include "diff/story.hpp"

namespace cityvc {

/// "Harbour (at 120, -340)".
std::string place_heading(std::string_view name, const Box& area);
/// A heading for each place with its sentences under it, every line starting with `indent`.
std::string places_text(const std::vector<Place>& places, std::string_view indent = {});

nlohmann::ordered_json sentence_json(const Sentence& sentence);
/// One array of all the places' sentences, each with its place's name.
nlohmann::ordered_json edits_json(const std::vector<Place>& places);
/// Adds `position` and `bounds`, which are null for an empty area.
void add_area_json(nlohmann::ordered_json& object, const Box& area);

}  // namespace cityvc
