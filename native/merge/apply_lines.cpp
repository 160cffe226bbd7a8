// Transit lines. A line with its stops is one unit.

#include "city/lines.hpp"
#include "edit/lines.hpp"
#include "merge/draft.hpp"

namespace cityvc {
namespace {

void bring_stops(Draft& draft, LineId line, Side side, LineId from) {
  const Survey& source = draft.survey(side);
  const Lines& sources = source.city.get<TransitSection>().lines;
  const std::vector<Stop> stops = stops_of(source.network(), sources.first_stop[from]);
  for (const Stop stop : stops) need_node(draft, side, stop.node);
  for (const Stop stop : stops) {
    if (!stop.link) continue;
    const SegmentId link = bring_segment(draft, side, stop.link);
    carry_route(draft, link, side, source.network().segments.path[stop.link]);
  }
  auto& lines = static_cast<Lines&>(draft.editor.table(Kind::line));
  lines.first_stop.at(line) = draft.find(side, sources.first_stop[from]);
  constexpr u32 state = LineFlag::complete | LineFlag::complete_set;
  lines.flags.at(line) = (lines.flags[line] & ~state) | (sources.flags[from] & state);
  lines.length.copy_value(lines.row(line), sources.length, sources.row(from));
  draft.touched.insert(InstanceId::of(line));
}

LineId bring_line(Draft& draft, Side side, LineId from) {
  const Survey& source = draft.survey(side);
  const auto& section = source.city.get<TransitSection>();
  const LineId line = draft.bring(side, from);
  auto& merged = draft.editor.edit<TransitSection>();
  for (size_t type = 0; type < merged.types.size(); ++type) {
    merged.types.last_line_number.at(type) =
        std::max(merged.types.last_line_number[type], section.types.last_line_number[type]);
  }
  for (const LineId other : merged.lines.ids()) {
    if (other == line || merged.lines.prefab[other] != merged.lines.prefab[line] ||
        merged.lines.number[other] != merged.lines.number[line])
      continue;
    merged.lines.number.at(line) = next_line_number(draft.editor, section.lines.prefab[from]);
    draft.note(fmt::format("Their {} Line {} is number {} now, since we had that number too",
                           display_name(section.lines.prefab[from]), section.lines.number[from],
                           merged.lines.number[line]));
    break;
  }
  if (const std::string model = source.vehicle_choice(InstanceId::of(from)); !model.empty())
    choose_vehicle(draft, InstanceId::of(line), false, model);
  return line;
}

/// Our own lines' routes over segments that the merge replaced.
void mend_our_routes(Draft& draft) {
  Editor& editor = draft.editor;
  if (editor.freed(Kind::segment).empty()) return;
  const Segments& segments = editor.net().segments;
  for (const SegmentId link : segments.ids()) {
    if (!segments.path[link] || editor.created(Kind::segment).contains(link.value)) continue;
    const std::vector<SegmentId> route =
        route_of(editor.city().get<PathSection>().units, segments.path[link]);
    if (std::ranges::none_of(route, [&](SegmentId road) { return editor.was_freed(InstanceId::of(road)); }))
      continue;
    carry_route(draft, link, Side::ours, segments.path[link]);
  }
}

}  // namespace

void apply_lines(Draft& draft) {
  for (const Step& step : draft.steps({Subject::line})) {
    if (step.edit->action == Action::changed) continue;
    auto line = LineId::of(draft.find(step.holder, step.held).slot());
    if (!step.wanted) {
      if (line) remove_line(draft.editor, line);
      continue;
    }
    if (line) {
      remove_stops(draft.editor, line);
    } else {
      line = bring_line(draft, step.source, LineId::of(step.wanted.slot()));
    }
    bring_stops(draft, line, step.source, LineId::of(step.wanted.slot()));
  }
  // Stops keep the flags that they came with.
  draft.editor.pending.reshaped_nodes.clear();
  mend_our_routes(draft);
}

}  // namespace cityvc
