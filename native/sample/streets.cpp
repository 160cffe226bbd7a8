#include "sample/streets.hpp"

#include "edit/networks.hpp"
#include "edit/utilities.hpp"
#include "edit/zoning.hpp"

namespace cityvc {

void StreetPlan::start_at(GridPoint point, std::string_view prefab, std::string_view pillar) {
  make_node(point, end_at(point, false), prefab, pillar);
}

NodeId StreetPlan::node(GridPoint point) const {
  const auto found = nodes_.find(point);
  return found == nodes_.end() ? NodeId{} : found->second;
}

void StreetPlan::draw(GridPoint from, GridPoint to, const Street& street) {
  const int squares = std::max(std::abs(to.x - from.x), std::abs(to.z - from.z));
  const int count = street.stride == 0 ? 1 : (squares + street.stride - 1) / street.stride;
  const auto point = [&](int step) {
    return GridPoint{from.x + (to.x - from.x) * step / count, from.z + (to.z - from.z) * step / count};
  };
  streets_.push_back(street);
  for (int step = 0; step < count; ++step) {
    const std::array ends{point(step), point(step + 1)};
    if (drawn_.insert(std::minmax(ends[0], ends[1])).second) waiting_.push_back({ends, streets_.size() - 1});
  }
}

std::vector<SegmentId> StreetPlan::build() {
  std::vector<SegmentId> built;
  for (size_t before = 0; before != waiting_.size();) {
    before = waiting_.size();
    for (const Stretch& stretch : std::exchange(waiting_, {})) {
      if (!node(stretch.ends[0]) && !node(stretch.ends[1])) {
        waiting_.push_back(stretch);
      } else if (const SegmentId segment = build(stretch)) {
        built.push_back(segment);
      }
    }
  }
  rename(site_->editor, std::exchange(namings_, {}));
  return built;
}

StreetPlan::End StreetPlan::end_at(GridPoint point, bool solid) const {
  const Nodes& nodes = site_->network.nodes;
  if (const NodeId id = node(point)) return {id, nodes.position[id], static_cast<float>(nodes.elevation[id])};
  const Vec2 place = bend_(point.as_vector());
  const float ground = site_->ground(place);
  const auto raised = raised_.find(point);
  const float over_water = solid ? std::floor(lowest_deck_ - ground) : 0;
  const float elevation = std::max(raised == raised_.end() ? 0 : raised->second, over_water);
  return {{}, at_height(place, ground + elevation), elevation};
}

Vec3 StreetPlan::direction(GridPoint from, GridPoint to, float slope) const {
  const Vec2 start = from.as_vector();
  return at_height(unit(bend_(start + unit(to.as_vector() - start) * 0.05F) - bend_(start)), slope);
}

SegmentId StreetPlan::build(const Stretch& stretch) {
  const Street& street = streets_[stretch.street];
  const Catalogue& catalogue = site_->editor.city().catalogue();
  const bool solid = catalogue.net(street.prefab).is_solid();
  const auto [from, to] = stretch.ends;
  const End start = end_at(from, solid);
  const End end = end_at(to, solid);
  const float span = distance(start.position.flat(), end.position.flat());
  if (span < 1) return {};
  const float slope = (end.position.y - start.position.y) / span;
  const std::array directions{direction(from, to, slope), direction(to, from, -slope)};
  const Curve curve = Curve::between(start.position, directions[0], end.position, directions[1]);

  bool in_the_air = solid && (start.elevation > 0 || end.elevation > 0);
  for (int step = 0; solid && step <= 8; ++step)
    in_the_air = in_the_air || !site_->is_dry(curve.at(static_cast<float>(step) / 8).flat());
  const std::string_view prefab = in_the_air ? street.bridge : street.prefab;
  if (prefab.empty()) return {};
  for (const End& one : {start, end}) {
    if (site_->network.segments_at(one.node).size() == NodeSegments().size()) return {};
    const bool needs_pillar = !one.node && !street.pillar.empty() && (one.elevation > 0 || !solid);
    const bool on_land = needs_pillar && !street.trusted && site_->is_dry(one.position.flat());
    if (on_land && !site_->fits({one.position.flat(), 0, 1, 1}, Site::Zoned::stay)) return {};
  }
  if (solid && !street.trusted && !site_->fits(curve, catalogue.net(prefab), {start.node, end.node}))
    return {};

  const NodeId first = make_node(from, start, prefab, start.elevation > 0 || !solid ? street.pillar : "");
  const NodeId second = make_node(to, end, prefab, end.elevation > 0 || !solid ? street.pillar : "");
  const SegmentId segment = add_segment(site_->editor, first, second, prefab, directions[0], directions[1]);
  furnish(segment, street);
  return segment;
}

NodeId StreetPlan::make_node(GridPoint point, const End& end, std::string_view prefab,
                             std::string_view pillar) {
  if (end.node) return end.node;
  const NodeId id = add_node(site_->editor, end.position.flat(), prefab, end.elevation);
  if (!pillar.empty()) site_->note(add_pillar(site_->editor, id, pillar));
  bind(point, id);
  return id;
}

void StreetPlan::furnish(SegmentId segment, const Street& street) {
  Editor& editor = site_->editor;
  const Network& network = site_->network;
  site_->evict(network.footprint(segment));
  site_->note(segment);
  const NetInfo prefab = network.info(segment);
  site_->spend(std::lround(network.curve(segment).length() * prefab.half_width / 2));
  if (prefab.type == NetType::pipe) conduct_water(editor, segment);
  for (const NodeId end : network.ends(segment)) {
    if (prefab.type == NetType::power_line) conduct_power(editor, network.nodes.position[end].flat());
  }
  if (!street.name.empty()) namings_.push_back({InstanceId::of(segment), street.name});
  if (!street.frontage) {
    // Through an editor of its own, so that ours may use the blocks' slots again.
    Editor forgetful(editor.city());
    remove_blocks(forgetful, segment);
  }
  for (const ZoneBlockId block : network.segments.blocks[segment]) {
    if (!block) continue;
    BlockFrame(site_->blocks, block).for_each_cell([&](ZoneCell cell) {
      set_zone(site_->blocks, cell, street.zone);
    });
  }
}

}  // namespace cityvc
