#include "edit/lines.hpp"

#include <fmt/core.h>

#include "city/lines.hpp"
#include "edit/networks.hpp"

namespace cityvc {
namespace {

Lines& lines_of(Editor& editor) { return static_cast<Lines&>(editor.table(Kind::line)); }

}  // namespace

PathId add_path(Editor& editor, std::span<const SegmentId> route) {
  PathId first;
  for (PathId previous; !route.empty();) {
    const auto unit = editor.create<PathId>();
    auto& paths = static_cast<Paths&>(editor.table(Kind::path));
    (previous ? paths.next.at(previous) : first) = unit;
    const size_t count = std::min(route.size(), Paths::most_positions);
    std::ranges::copy(route.first(count), paths.segments.at(unit).begin());
    paths.position_count.at(unit) = static_cast<u8>(count);
    paths.search_flags.at(unit) = PathSearchFlag::ready;
    route = route.subspan(count);
    previous = unit;
  }
  return first;
}

u16 next_line_number(Editor& editor, std::string_view prefab) {
  const Lines& lines = lines_of(editor);
  u16 highest = 0;
  for (const Row row : lines.rows())
    highest = lines.prefab[row] == prefab ? std::max(highest, lines.number[row]) : highest;
  // The game counts by type of transport, which a prefab's name does not tell. Raising every counter that
  // stood at this prefab's highest number costs another type one number at worst.
  for (u16& last : editor.edit<TransitSection>().types.last_line_number.all()) {
    if (last == highest && highest > 0) ++last;
  }
  return highest + 1;
}

LineId add_line(Editor& editor, std::string_view prefab, std::span<const PlannedStop> stops) {
  const u16 number = next_line_number(editor, prefab);
  const auto line = editor.create<LineId>();
  Lines& lines = lines_of(editor);
  lines.prefab.set(line, prefab);
  lines.flags.at(line) |= LineFlag::complete | LineFlag::complete_set;
  lines.number.at(line) = number;
  lines.budget.at(line) = 100;
  reroute(editor, line, stops);
  return line;
}

void reroute(Editor& editor, LineId line, std::span<const PlannedStop> stops) {
  remove_stops(editor, line);
  const std::string prefab = fmt::format("{} Line", lines_of(editor).prefab[line]);
  std::vector<NodeId> nodes;
  for (const PlannedStop& stop : stops) {
    const NodeId node =
        nodes.emplace_back(add_node(editor, editor.network().curve(stop.road).at(0.5F), prefab));
    editor.net().nodes.lane.at(node) = editor.net().segments.first_lane[stop.road];
    editor.net().nodes.lane_offset.at(node) = 128;
  }
  for (size_t i = 0; i < stops.size(); ++i) {
    const SegmentId link = add_segment(editor, nodes[i], nodes[(i + 1) % nodes.size()], prefab);
    editor.net().segments.path.at(link) = add_path(editor, stops[i].onward);
  }
  lines_of(editor).first_stop.at(line) = nodes.at(0);
}

void remove_stops(Editor& editor, LineId line) {
  const std::vector<Stop> stops =
      stops_of(editor.network(), std::exchange(lines_of(editor).first_stop.at(line), {}));
  for (const Stop stop : stops) remove_segment(editor, stop.link);
  for (const Stop stop : stops) remove_node(editor, stop.node);
}

void remove_line(Editor& editor, LineId line) {
  remove_stops(editor, line);
  editor.destroy(line);
}

}  // namespace cityvc
