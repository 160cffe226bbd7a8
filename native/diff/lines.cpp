#include "city/lines.hpp"

#include "diff/identity.hpp"
#include "diff/parts.hpp"

namespace cityvc {
namespace {

/// The game shifts a stop when the road under it is upgraded or split.
constexpr float stop_drift = 16;

std::vector<Vec2> stop_places(const Survey& survey, LineId line) {
  std::vector<Vec2> places;
  for (const Stop stop :
       stops_of(survey.network(), survey.city.get<TransitSection>().lines.first_stop[line])) {
    places.push_back(survey.network().nodes.position[stop.node].flat());
  }
  return places;
}

bool is_near(Vec2 a, Vec2 b) { return distance(a, b) <= stop_drift; }

size_t shared_stops(const std::vector<Vec2>& before, const std::vector<Vec2>& after) {
  return std::ranges::count_if(before, [&](Vec2 stop) {
    return std::ranges::any_of(after, [&](Vec2 other) { return is_near(stop, other); });
  });
}

void match_lines(Changes& changes, const Lines& before, const Lines& after) {
  Matching& matching = changes.start_matching(Kind::line);
  const auto keys_of = [](const Survey& survey) {
    return [&](u32 slot) { return line_key(survey, LineId::of(slot)); };
  };
  // While the line tool is open, the game holds a temporary line.
  const auto temporary = [](const Lines& lines) {
    return [&](u32 slot) { return (lines.flags[LineId::of(slot)] & LineFlag::temporary) != 0; };
  };
  matching.start([&](u32 slot) { return keys_of(changes.before)(slot) == keys_of(changes.after)(slot); },
                 temporary(before), temporary(after));
  matching.match_keys(keys_of(changes.before), keys_of(changes.after));

  std::map<u32, std::vector<Vec2>> new_places;
  for (const u32 slot : matching.fresh()) new_places[slot] = stop_places(changes.after, LineId::of(slot));
  matching.match_proposed([&](u32 slot) {
    const auto id = LineId::of(slot);
    const bool same_number = new_places.contains(slot) && before.prefab[id] == after.prefab[id] &&
                             before.number[id] == after.number[id];
    return same_number && shared_stops(stop_places(changes.before, id), new_places[slot]) > 0 ? slot : 0;
  });
  matching.match_proposed([&](u32 slot) {
    const auto id = LineId::of(slot);
    const std::vector<Vec2> places = stop_places(changes.before, id);
    std::pair<size_t, u32> best{0, 0};
    for (const auto& [candidate, its_places] : new_places) {
      if (before.prefab[id] != after.prefab[LineId::of(candidate)] || matching.before_of(candidate) != 0)
        continue;
      best = std::max(best, {shared_stops(places, its_places), candidate});
    }
    return 2 * best.first > places.size() ? best.second : 0;
  });
}

}  // namespace

void compare_lines(Changes& changes) {
  const auto& old_section = changes.before.city.get<TransitSection>();
  const auto& new_section = changes.after.city.get<TransitSection>();
  const Lines& before = old_section.lines;
  const Lines& after = new_section.lines;
  match_lines(changes, before, after);
  const Matching& matching = changes.matching(Kind::line);
  const FieldComparer fields(changes, TransitSection::tag, before, after);
  const auto stop_count = [](const Survey& survey, LineId id) {
    return static_cast<float>(stop_places(survey, id).size());
  };

  for (const LineId id : before.ids()) {
    const LineId same = matching.after_of(id);
    if (!same) continue;
    Edit edit{.subject = Subject::line, .before = InstanceId::of(id), .after = InstanceId::of(same)};
    fields.compare(before.row(id), after.row(same), edit);
    if (std::ranges::equal(stop_places(changes.before, id), stop_places(changes.after, same), is_near))
      continue;
    edit.action = Action::moved;
    edit.amount = stop_count(changes.after, same);
    changes.add(edit);
  }
  for (const u32 slot : matching.gone()) {
    changes.add({.subject = Subject::line,
                 .action = Action::removed,
                 .before = InstanceId::of(Kind::line, slot),
                 .amount = stop_count(changes.before, LineId::of(slot))});
  }
  for (const u32 slot : matching.fresh()) {
    changes.add({.subject = Subject::line,
                 .action = Action::added,
                 .after = InstanceId::of(Kind::line, slot),
                 .amount = stop_count(changes.after, LineId::of(slot))});
  }
  compare_vehicle_choices(changes, Subject::line, false, owners_of(old_section.vehicle_choices),
                          owners_of(new_section.vehicle_choices));
}

}  // namespace cityvc
