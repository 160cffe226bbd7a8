#include "diff/changes.hpp"

#include "diff/parts.hpp"
#include "sections/areas.hpp"
#include "sections/districts.hpp"
#include "sections/economy.hpp"
#include "sections/props.hpp"
#include "sections/resources.hpp"
#include "sections/terrain.hpp"
#include "sections/transit.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

struct Part {
  std::string_view tag;
  void (*compare)(Changes&);
  /// Another section that it reads, and whose changes may show in this one's subject.
  std::string_view also = {};
};

constexpr std::array parts{
    Part{NetSection::tag, compare_networks},
    Part{BuildingSection::tag, compare_buildings},
    Part{TransitSection::tag, compare_lines, NetSection::tag},
    Part{ZoneSection::tag, compare_zoning},
    Part{TerrainSection::tag, compare_terrain},
    Part{ResourceSection::tag, compare_resources},
    Part{TreeSection::tag, compare_trees},
    Part{PropSection::tag, compare_props},
    Part{DistrictSection::tag, compare_districts},
    Part{EconomySection::tag, compare_economy},
    Part{AreaSection::tag, compare_tiles},
    Part{NameSection::tag, compare_names, NetSection::tag},
};

bool is_needed(const Part& part, const City& earlier, const City& later) {
  return !earlier.same_bytes_as(later, part.tag) ||
         (!part.also.empty() && !earlier.same_bytes_as(later, part.also));
}

double days_between(const City& earlier, const City& later) {
  constexpr double ticks_per_day = 864e9;
  return (static_cast<double>(*later.game().date) - static_cast<double>(*earlier.game().date)) /
         ticks_per_day;
}

}  // namespace

std::string_view subject_name(Subject subject) {
  constexpr std::array<std::string_view, subject_count> names{
      "network", "junction", "building", "zoning", "terrain", "resource", "tree",
      "prop",    "line",     "district", "policy", "name",    "tax",      "budget",
      "loan",    "tile",     "setting",  "mod",    "asset",   "mod_data"};
  return names.at(static_cast<size_t>(subject));
}

std::string_view action_name(Action action) {
  constexpr std::array names{"added", "removed", "moved", "upgraded", "split", "painted", "changed"};
  return names.at(static_cast<size_t>(action));
}

std::span<const std::string_view> Changes::sections() {
  static constexpr auto tags = [] {
    std::array<std::string_view, parts.size()> all;
    std::ranges::transform(parts, all.begin(), &Part::tag);
    return all;
  }();
  return tags;
}

std::vector<std::string_view> Changes::sections_needed(const City& earlier, const City& later) {
  std::vector<std::string_view> tags;
  for (const Part& part : parts) {
    if (is_needed(part, earlier, later)) tags.push_back(part.tag);
  }
  return tags;
}

Changes::Changes(const City& earlier, const City& later, bool complete) : before(earlier), after(later) {
  for (const Part& part : parts) {
    if (!complete && !is_needed(part, earlier, later)) continue;
    const bool needs_networks = part.tag == TransitSection::tag;
    if (can_compare(part.tag) && (!needs_networks || can_compare(NetSection::tag))) part.compare(*this);
  }
  link_parts(*this);
  compare_metadata(*this);
  growth.days = days_between(earlier, later);
  growth.appeared = grown.size();
  growth.vanished = withered.size();
}

bool Changes::can_compare(std::string_view tag) {
  for (const City* city : {&after.city, &before.city}) {
    if (city->find(tag) != nullptr) continue;
    if (std::ranges::none_of(unread, [&](const Unread& known) { return known.status.tag == tag; })) {
      unread.push_back({city->status(tag), !before.city.same_bytes_as(after.city, tag)});
    }
    return false;
  }
  return true;
}

Matching& Changes::start_matching(Kind kind) {
  return matchings_[kind] = Matching(*before.city.table_of(kind), *after.city.table_of(kind));
}

InstanceId Changes::after_of(InstanceId object) const {
  const auto found = matchings_.find(object.kind());
  if (found == matchings_.end() || object.slot() == 0) return object;
  const u32 slot = found->second.after_of(object.slot());
  return slot == 0 ? InstanceId{} : InstanceId::of(object.kind(), slot);
}

InstanceId Changes::before_of(InstanceId object) const {
  const auto found = matchings_.find(object.kind());
  if (found == matchings_.end() || object.slot() == 0) return object;
  const u32 slot = found->second.before_of(object.slot());
  return slot == 0 ? InstanceId{} : InstanceId::of(object.kind(), slot);
}

Road Changes::road(SegmentId segment) const {
  if (const auto found = roads.find(segment); found != roads.end()) return found->second;
  const SegmentId same = matching(Kind::segment).after_of(segment);
  if (!same) return {};
  const NodeId start = matching(Kind::node).after_of(before.network().segments.start_node[segment]);
  return {{{same, 0, 1, after.network().segments.start_node[same] != start}}};
}

SegmentId Changes::origin(SegmentId segment) const {
  const auto found = piece_origins.find(segment);
  return found != piece_origins.end() ? found->second
                                      : SegmentId::of(before_of(InstanceId::of(segment)).slot());
}

Road::Piece Changes::stretch_of(SegmentId segment) const {
  for (const Road::Piece& piece : road(origin(segment)).pieces) {
    if (piece.segment == segment) return piece;
  }
  return {segment};
}

EditIndex Changes::add(Edit edit) {
  if (edit.area.empty()) {
    if (edit.after) edit.area = after.bounds(edit.after);
    if (edit.before && (!edit.after || edit.action == Action::moved))
      edit.area.add(before.bounds(edit.before));
  }
  edits.push_back(edit);
  return static_cast<EditIndex>(edits.size() - 1);
}

}  // namespace cityvc
