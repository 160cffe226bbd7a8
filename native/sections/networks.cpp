#include "sections/networks.hpp"

namespace cityvc {
namespace {

constexpr size_t lane_capacity = 262144;

void lane_layout(Codec& io, Lanes& lanes) {
  const Rows rows = io.slots(lanes, 1, lane_capacity);
  io.records(rows, lanes.next);
  io.arrays(rows, lanes.reserved_previous, lanes.reserved_next, lanes.reserved_frame, lanes.last_reserver);
}

Rows node_slots(Codec& io, Nodes& nodes) {
  const size_t end = node_capacity(io.context());
  if (!nodes.flags2.stored()) return io.slots(nodes, 1, end);
  std::vector<u32> words(2 * (end - 1));
  if (io.is_reading()) io.values(std::span(words));
  Rows rows = io.slots_from(nodes, 1, end, words, 2);
  io.spread(nodes.flags2, rows, 1, std::span(words).subspan(1), 2);
  if (!io.is_reading()) io.values(std::span(words));
  return rows;
}

/// A count, then the places that are in use. Those come first in memory too.
void node_segments(Codec& io, NodeSegments& segments) {
  size_t count = segments.size() - std::ranges::count(segments, SegmentId{});
  io.number<u8>(count);
  io.require(count <= segments.size(), "a node has more than eight segments");
  for (size_t i = 0; i < count; ++i) io.value(segments[i]);
}

Rows node_layout(Codec& io, Nodes& nodes) {
  Rows rows = node_slots(io, nodes);
  problem_arrays(io, rows, nodes.problems, nodes.problems2);
  io.array(rows, nodes.max_wait_time);
  io.interleaved(rows, {&nodes.temp_counter, &nodes.final_counter});
  for (const Row row : rows) {
    io.field(row, nodes.position);
    node_segments(io, nodes.segments.at(row));
    io.fields(row, nodes.build_index, nodes.building, nodes.next_building_node, nodes.lane, nodes.lane_offset,
              nodes.elevation, nodes.height_offset, nodes.connect_count, nodes.event_route);
  }
  return rows;
}

struct SegmentRows {
  Rows all{Row{}, 0};
  std::vector<Row> with_tree, with_left_fence, with_right_fence;
};

SegmentRows segment_layout(Codec& io, Segments& segments) {
  const size_t end = segment_capacity(io.context());
  SegmentRows found{io.slots(segments, 1, end)};
  const Rows& rows = found.all;
  io.slot_array(rows, segments.flags2, 1, end);
  io.interleaved(rows, {&segments.problems, &segments.problems2});
  io.array(rows, segments.traffic_light_states, io.format() >= 115017 ? sizeof(u32) : sizeof(u8));
  io.arrays(rows, segments.fire_coverage, segments.wetness, segments.condition, segments.noise_buffer,
            segments.noise_density, segments.attractiveness);
  for (const Row row : rows) {
    io.fields(row, segments.build_index, segments.modified_index, segments.first_lane, segments.path,
              segments.start_direction, segments.end_direction, segments.start_node, segments.end_node,
              segments.blocks, segments.traffic_buffer, segments.traffic_density, segments.name_seed,
              segments.ignores_turn_limit);
    if (io.has_prefab(row, segments.tree)) found.with_tree.push_back(row);
    if (io.has_prefab(row, segments.left_fence)) found.with_left_fence.push_back(row);
    if (io.has_prefab(row, segments.right_fence)) found.with_right_fence.push_back(row);
    io.fields(row, segments.event_route, segments.next_event_route_segment);
  }
  return found;
}

}  // namespace

void NetSection::layout(Codec& io) {
  lane_layout(io, lanes);
  const Rows node_rows = node_layout(io, nodes);
  const SegmentRows segment_rows = segment_layout(io, segments);

  const Rows guide_rows = io.count<u16>(prefab_guides, 1);
  const Rows milestone_rows = io.count<u16>(prefab_milestones, 1);
  io.prefabs({{&nodes.prefab, &node_rows},
              {&segments.prefab, &segment_rows.all},
              {&prefab_guides.prefab, &guide_rows},
              {&prefab_milestones.prefab, &milestone_rows}});
  io.prefabs(Rows(segment_rows.with_tree), segments.tree);
  io.prefabs(Rows(segment_rows.with_left_fence), segments.left_fence);
  io.prefabs(Rows(segment_rows.with_right_fence), segments.right_fence);
  prefab_guides.objects(io);
  prefab_milestones.objects(io);

  io.objects(Codec::own, guides,
             by_format(io.format(), {{0, 8}, {166, 9}, {236, 12}, {237, 13}, {295, 15}, {318, 18}}));
  io.field(Codec::own, max_wetness);
  io.field_as<U24>(Codec::own, renamed_count);
  if (io.format() >= 321) io.array(io.count<U24>(adjusted, 0), adjusted.bits);
}

}  // namespace cityvc
