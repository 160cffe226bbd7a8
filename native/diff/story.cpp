// Choosing edits and grouping them by place. Their wording is in sentences.cpp.

#include "diff/story.hpp"

#include "base/error.hpp"
#include "base/groups.hpp"
#include "base/text.hpp"
#include "city/paint.hpp"
#include "diff/parts.hpp"

namespace cityvc {
namespace {

/// Edits in touching squares of this grid, and in the same district, are in one place.
constexpr GridShape place_grid{72, 240};

bool same_words(std::string_view a, std::string_view b) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

bool is_in_district(const Changes& changes, const Edit& edit, std::string_view name) {
  const auto is_there = [&](const Survey& survey, InstanceId object) {
    const bool is_area = object.kind() == Kind::district || object.kind() == Kind::park;
    if (is_area) return same_words(survey.title(object), name);
    return !edit.area.empty() && same_words(survey.district_at(edit.area.centre()), name);
  };
  return is_there(changes.after, edit.after) || is_there(changes.before, edit.before);
}

void require_district(const Changes& changes, std::string_view name) {
  std::string known;
  for (const Survey* survey : {&changes.after, &changes.before}) {
    for (const Kind kind : {Kind::district, Kind::park}) {
      const Table* areas = survey->city.table_of(kind);
      for (u32 slot = 1; areas != nullptr && slot < areas->capacity(); ++slot) {
        if (!areas->slot_row(slot)) continue;
        const std::string title = survey->title(InstanceId::of(kind, slot));
        if (same_words(title, name)) return;
        if (survey == &changes.after) known += (known.empty() ? "" : ", ") + title;
      }
    }
  }
  fail(ErrorCode::not_found, "neither save has a district named \"{}\". {}", name,
       known.empty() ? "The city has no districts" : "Its districts are: " + known);
}

bool has_place(const Edit& edit) {
  const Kind kind = edit.after ? edit.after.kind() : edit.before.kind();
  return !edit.area.empty() && edit.subject != Subject::tile && kind != Kind::line;
}

}  // namespace

std::vector<EditIndex> select_edits(const Changes& changes, const EditFilter& filter) {
  if (!filter.district.empty()) require_district(changes, filter.district);
  std::vector<EditIndex> selected;
  for (EditIndex index = 0; index < changes.edits.size(); ++index) {
    const Edit& edit = changes.edits[index];
    if (edit.accompanies) continue;
    if (!filter.subjects.empty() && std::ranges::find(filter.subjects, edit.subject) == filter.subjects.end())
      continue;
    if (!filter.area.empty() && !filter.area.meets(edit.area)) continue;
    if (filter.district.empty() || is_in_district(changes, edit, filter.district)) selected.push_back(index);
  }
  return selected;
}

std::string place_name(const Changes& changes, const std::vector<EditIndex>& edits, Vec2 centre) {
  for (const Survey* survey : {&changes.after, &changes.before}) {
    if (std::string district = survey->district_at(centre); !district.empty()) return district;
  }
  for (const EditIndex index : edits) {
    const Edit& edit = changes.edits[index];
    const InstanceId object = edit.after ? edit.after : edit.before;
    if (object.kind() != Kind::segment) continue;
    const std::string_view street = (edit.after ? changes.after : changes.before).names().of(object);
    if (!street.empty()) return fmt::format("Near {}", street);
  }
  return {};
}

std::vector<Place> tell(const Changes& changes, const std::vector<EditIndex>& edits) {
  std::vector<EditIndex> city_wide;
  // By district, then by square.
  std::map<DistrictId, std::map<u32, std::vector<EditIndex>>> placed;
  std::optional<Paint<DistrictId>> paint;
  if (const auto* section = edits.empty() ? nullptr : changes.after.city.find<DistrictSection>())
    paint.emplace(*section);
  for (const EditIndex index : edits) {
    const Edit& edit = changes.edits[index];
    if (!has_place(edit)) {
      city_wide.push_back(index);
      continue;
    }
    DistrictId district = paint ? paint->area_at(edit.area.centre()) : DistrictId{};
    if (edit.after.kind() == Kind::district) district = DistrictId::of(edit.after.slot());
    placed[district][district ? 0 : static_cast<u32>(place_grid.cell_at(edit.area.centre()))].push_back(
        index);
  }

  std::vector<Place> places;
  for (const auto& [district, squares] : placed) {
    std::vector<u32> cells;
    for (const auto& square : squares) cells.push_back(square.first);
    for (const std::vector<u32>& group : touching_groups(cells, place_grid.side)) {
      std::vector<EditIndex> here;
      for (const u32 cell : group) here.insert(here.end(), squares.at(cell).begin(), squares.at(cell).end());
      Place& place = places.emplace_back();
      for (const EditIndex index : here) place.area.add(changes.edits[index].area);
      place.name = district ? changes.after.title(InstanceId::of(district))
                            : place_name(changes, here, changes.edits[here[0]].area.centre());
      place.sentences = sentences_of(changes, here);
    }
  }
  if (!city_wide.empty()) places.push_back({"Whole city", {}, sentences_of(changes, city_wide)});
  return places;
}

std::string growth_text(const Growth& growth) {
  std::string text;
  const auto add = [&](bool happened, const std::string& phrase) {
    if (happened) text += (text.empty() ? "" : ", ") + phrase;
  };
  const auto change = [](i64 amount) { return (amount > 0 ? "+" : "") + grouped(amount); };
  const auto days = static_cast<size_t>(std::min(std::abs(growth.days) + 0.5, 1e9));
  add(days > 0, counted(days, "day") + (growth.days > 0 ? " passed" : " earlier"));
  add(growth.appeared > 0, counted(growth.appeared, "zoned building") + " grew");
  add(growth.vanished > 0, counted(growth.vanished, "zoned building") + " went");
  add(growth.levelled_up > 0, counted(growth.levelled_up, "building") + " levelled up");
  add(growth.population != 0, "population " + change(growth.population));
  add(growth.cash != 0, "cash " + change(growth.cash));
  return text;
}

}  // namespace cityvc
