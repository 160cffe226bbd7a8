#pragma once

#include "city/catalogue.hpp"
#include "city/geometry.hpp"
#include "sections/networks.hpp"

namespace cityvc {

class City;

/// What the catalogue says of each prefab of one column, looked up once per name.
template <class Info>
class PrefabInfos {
 public:
  using LookUp = Info (Catalogue::*)(std::string_view) const;
  PrefabInfos(const ColumnBase& prefabs, const Catalogue& catalogue, LookUp look_up)
      : prefabs_(&prefabs), catalogue_(&catalogue), look_up_(look_up) {}

  /// Not for several threads at once.
  Info operator[](Row row) const {
    const size_t code = prefabs_->number(row);
    if (code >= known_.size()) known_.resize(prefabs_->pool().size());
    std::optional<Info>& info = known_[code];
    if (!info) info = (catalogue_->*look_up_)(prefabs_->text(row).value_or(""));
    return *info;
  }

 private:
  const ColumnBase* prefabs_;
  const Catalogue* catalogue_;
  LookUp look_up_;
  mutable std::vector<std::optional<Info>> known_;
};

/// The questions that are asked of a city's roads, rails and pipes. One thread uses one of these.
class Network {
 public:
  explicit Network(const City& city);
  Network(const NetSection& section, const Catalogue& catalogue);

  const Nodes& nodes;
  const Segments& segments;
  const Lanes& lanes;

  NetInfo info(SegmentId id) const { return segment_infos_[segments.row(id)]; }
  NetInfo info(NodeId id) const { return node_infos_[nodes.row(id)]; }

  std::span<const SegmentId> segments_at(NodeId node) const {
    const NodeSegments& all = nodes.segments[node];
    return {all.begin(), std::ranges::find(all, SegmentId{})};
  }
  std::array<NodeId, 2> ends(SegmentId id) const { return {segments.start_node[id], segments.end_node[id]}; }
  NodeId other_end(SegmentId id, NodeId node) const {
    return segments.start_node[id] == node ? segments.end_node[id] : segments.start_node[id];
  }
  /// From the node into the segment.
  Vec3 direction_at(SegmentId id, NodeId node) const {
    return segments.start_node[id] == node ? segments.start_direction[id] : segments.end_direction[id];
  }
  /// Whether vehicles may leave the node along the segment.
  bool leaves(SegmentId id, NodeId node) const;

  Curve curve(SegmentId id) const;
  /// Empty unless the segment is solid.
  Footprint footprint(SegmentId id) const;
  /// In the order of the prefab's lanes. A broken chain ends where it breaks.
  std::vector<LaneId> lanes_of(SegmentId id) const;
  /// The nodes of a building's own networks, from the first.
  std::vector<NodeId> node_chain(NodeId first) const;

  /// The bits of a node's flags that follow from its segments, and their right values.
  static constexpr u32 shape_bits = NodeFlag::end | NodeFlag::middle | NodeFlag::bend | NodeFlag::junction |
                                    NodeFlag::moveable | NodeFlag::transition | NodeFlag::one_way_in |
                                    NodeFlag::one_way_out | NodeFlag::traffic_lights;
  u32 shape_flags(NodeId node) const;

 private:
  PrefabInfos<NetInfo> node_infos_;
  PrefabInfos<NetInfo> segment_infos_;
};

/// Follows a chain of links from `first` while they are live, visiting no slot twice.
template <class Id>
std::vector<Id> follow_chain(const SlotTable<Id>& table, const TypedColumn<Id, Id>& next, Id first) {
  std::vector<Id> chain;
  // Brent's method: a loop comes back to the link remembered at the last power of two.
  Id remembered{};
  for (Id id = first; id && table.contains(id); id = next[id]) {
    if (id == remembered) {
      const auto period =
          static_cast<size_t>(std::find(chain.rbegin(), chain.rend(), id) - chain.rbegin()) + 1;
      while (chain.size() > period && chain.back() == chain[chain.size() - 1 - period]) chain.pop_back();
      break;
    }
    chain.push_back(id);
    if (std::has_single_bit(chain.size())) remembered = id;
  }
  return chain;
}

/// Which segment each lane belongs to, which the save does not store.
class LaneOwners {
 public:
  explicit LaneOwners(const Network& network);
  struct Owner {
    SegmentId segment;
    u8 index = 0;
  };
  Owner operator[](LaneId lane) const {
    return owners_[lanes_->row(lane).value < owners_.size() ? lanes_->row(lane).value : 0];
  }

 private:
  const Lanes* lanes_;
  std::vector<Owner> owners_;
};

}  // namespace cityvc
