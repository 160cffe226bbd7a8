#pragma once

// A log is replayed in two steps. Its operations are first drawn onto a copy of the city, with nothing mended
// and never to be saved. The merge then carries that sketch into the city, as it would another player's save.

#include "changelog/changelog.hpp"
#include "changelog/values.hpp"
#include "edit/editor.hpp"
#include "edit/names.hpp"

namespace cityvc::changelog {

/// Why an operation does not fit the city.
struct Misfit {
  std::string cause;
};

/// The most operations in a log, and the longest list within one.
inline constexpr size_t most_items = size_t{1} << 21;

class Sketch {
 public:
  explicit Sketch(const City& onto);

  // In this order, each for every operation. They throw `Misfit`.

  /// Takes away what goes, so that no junction holds more on the way than in the end.
  void clear(const Input& operation);
  /// Adds what arrives.
  void build(const Input& operation);
  /// Once, after the last `build`.
  void join();
  /// Whatever refers to the objects as they end up.
  void adjust(const Input& operation);
  /// Once.
  City finish(u64 cost);

  /// Runs the work left over from an operation's `build`.
  std::vector<std::function<void()>> deferred;

 private:
  // In sketch_objects.cpp.
  InstanceId held(const Input& reference);
  InstanceId claim(const Input& reference);
  InstanceId drawn(const Input& reference);
  u32 create(Kind kind, const Input& fields);
  u32 create_named(Kind kind, const Input& record);
  NodeId need_node(const Input& record);
  NodeId create_node(const Input& record);
  void set_pillar(NodeId node, const Input& record);
  SegmentId draw_segment(const Input& record, NodeId start, NodeId end, SegmentId kept = {});
  BuildingId draw_building(const Input& record, BuildingId kept = {});
  void draw_line(const Input& record, LineId kept);
  void draw_route(const Input& stop, SegmentId link);
  void clear_object(const Input& operation);
  void build_object(const Input& operation);
  void choose_vehicle(InstanceId owner, std::string_view setting, std::string_view model);
  void choose_vehicles(InstanceId owner, const Input& record);

  // In sketch_values.cpp.
  void set_field(const Input& operation);
  void set_switch(const Input& operation);
  void set_name(const Input& operation);
  void set_grid(const Input& operation);
  void set_zoning(const Input& operation);
  template <class AreaId>
  void set_paint(const Input& operation);
  void set_ground(const Input& operation);
  void take_loan(const Input& operation);
  void buy_tile(const Input& operation);

  const Survey before_;
  Finder earlier_{before_};
  City city_;
  Editor editor_{city_};
  /// The sketch's networks and objects once all are built.
  std::optional<Survey> after_;
  std::optional<Finder> later_;
  std::optional<ZoneMap> zones_;

  /// What each operation's "object" is.
  std::map<const Json*, InstanceId> objects_;
  std::set<InstanceId> claimed_;
  std::map<std::pair<std::array<float, 6>, u64>, NodeId> new_nodes_;
  /// How many segments met at each node in the save that the log came from.
  std::map<NodeId, size_t> arms_;
  std::vector<Naming> namings_;
  i64 loans_ = 0;
};

}  // namespace cityvc::changelog
