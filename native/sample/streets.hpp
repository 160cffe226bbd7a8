#pragma once

// Networks are drawn on squared paper, which a function then bends onto the map.

#include <functional>
#include <map>

#include "edit/names.hpp"
#include "sample/site.hpp"

namespace cityvc {

struct GridPoint {
  int x = 0;
  int z = 0;

  auto operator<=>(const GridPoint&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
  Vec2 as_vector() const { return {static_cast<float>(x), static_cast<float>(z)}; }
};

/// What a line on the paper is built of.
struct Street {
  std::string_view prefab = "Basic Road";
  Zone zone = Zone::none;
  std::string name;
  /// Without these it stops at water.
  std::string_view bridge;
  std::string_view pillar;
  /// Squares to a segment; 0 makes the whole line one.
  int stride = 1;
  /// False leaves it without zone blocks.
  bool frontage = true;
  /// The drawing guarantees its room, as for a ramp, which leaves at too sharp an angle for `Site::fits`.
  bool trusted = false;
};

class StreetPlan {
 public:
  using Bend = std::function<Vec2(Vec2)>;
  /// Nodes are raised to `lowest_deck` metres where the ground is lower.
  StreetPlan(Site& site, Bend bend, float lowest_deck = 0)
      : site_(&site), bend_(std::move(bend)), lowest_deck_(lowest_deck) {}

  /// Building spreads from nodes that exist, so nothing is ever cut off.
  void bind(GridPoint point, NodeId node) { nodes_[point] = node; }
  void start_at(GridPoint point, std::string_view prefab, std::string_view pillar = {});
  NodeId node(GridPoint point) const;
  void raise(GridPoint point, float metres) { raised_[point] = metres; }
  /// A straight line on the paper. A stretch that was drawn before is left as it was.
  void draw(GridPoint from, GridPoint to, const Street& street);

  /// Builds the stretches that fit and can be reached. Those out of reach wait for the next call.
  std::vector<SegmentId> build();

 private:
  struct Stretch {
    std::array<GridPoint, 2> ends;
    size_t street = 0;
  };
  struct End {
    NodeId node;
    Vec3 position;
    float elevation = 0;
  };
  End end_at(GridPoint point, bool solid) const;
  Vec3 direction(GridPoint from, GridPoint to, float slope) const;
  SegmentId build(const Stretch& stretch);
  NodeId make_node(GridPoint point, const End& end, std::string_view prefab, std::string_view pillar);
  void furnish(SegmentId segment, const Street& street);

  Site* site_;
  Bend bend_;
  float lowest_deck_;
  std::map<GridPoint, NodeId> nodes_;
  std::map<GridPoint, float> raised_;
  std::set<std::pair<GridPoint, GridPoint>> drawn_;
  std::vector<Street> streets_;
  std::vector<Stretch> waiting_;
  std::vector<Naming> namings_;
};

}  // namespace cityvc
