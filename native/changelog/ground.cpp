#include "changelog/ground.hpp"

#include "city/ground.hpp"
#include "sections/electricity.hpp"
#include "sections/trees.hpp"
#include "sections/water_grid.hpp"

namespace cityvc::changelog {
namespace {

class GroundWriter {
 public:
  GroundWriter(const Changes& changes, const SpatialIndex<bool>& sites, Finder& earlier)
      : changes_(changes), before_(changes.before), after_(changes.after), sites_(sites), earlier_(earlier) {}

  Json run() {
    Json operation{{"op", "ground"}};
    const auto differs = [&](std::string_view tag) {
      return !before_.city.same_bytes_as(after_.city, tag) && before_.city.find(tag) != nullptr &&
             after_.city.find(tag) != nullptr;
    };
    if (differs(ZoneSection::tag)) add_masks(operation);
    if (changes_.compared(Kind::tree)) add_cover(operation);
    if (differs(ElectricitySection::tag)) {
      add_conductivity(operation, "power", before_.city.get<ElectricitySection>().cells(),
                       after_.city.get<ElectricitySection>().cells());
    }
    if (differs(WaterGridSection::tag)) {
      const auto& was = before_.city.get<WaterGridSection>();
      const auto& now = after_.city.get<WaterGridSection>();
      add_conductivity(operation, "water", was.cells(), now.cells(), &now.cells());
      add_conductivity(operation, "heating", was.heating_cells(), now.heating_cells(), &now.heating_cells());
    }
    return operation;
  }

 private:
  bool is_near_site(Vec2 point) const {
    bool is_near = false;
    sites_.query(Box::around(point, 0), [&](bool /*site*/) { is_near = true; });
    return is_near;
  }

  void add_masks(Json& operation) {
    const ZoneBlocks& was = before_.city.get<ZoneSection>().blocks;
    const ZoneBlocks& now = after_.city.get<ZoneSection>().blocks;
    for (const ZoneBlockId id : now.ids()) {
      if (!is_near_site(now.position[id].flat())) continue;
      for (const InstanceId same : earlier_.all(Reference::to(after_, InstanceId::of(id)))) {
        const auto old_id = ZoneBlockId::of(same.slot());
        if (was.valid[old_id] == now.valid[id] && was.shared[old_id] == now.shared[id]) continue;
        operation["blocks"].push_back(
            {{"object", reference_json(Reference::to(before_, same))},
             {"valid", {value_json(was.valid, was.row(old_id)), value_json(now.valid, now.row(id))}},
             {"shared", {value_json(was.shared, was.row(old_id)), value_json(now.shared, now.row(id))}}});
      }
    }
  }

  void add_cover(Json& operation) const {
    const Trees& was = before_.city.get<TreeSection>().trees;
    const Trees& now = after_.city.get<TreeSection>().trees;
    const Matching& matching = changes_.matching(Kind::tree);
    for (const TreeId id : was.ids()) {
      const TreeId same = matching.after_of(id);
      const u32 growth = now.flags[same] & TreeFlag::growth;
      if (same && (growth == 0) != ((was.flags[id] & TreeFlag::growth) == 0) &&
          is_near_site(scenery_position(was, id)))
        operation["trees"].push_back(
            {{"object", reference_json(Reference::to(before_, InstanceId::of(id)))}, {"growth", growth}});
    }
  }

  void add_conductivity(Json& operation, const char* key, const UtilityCells& was, const UtilityCells& now,
                        const PipeCells* pipes = nullptr) const {
    if (was.capacity() != now.capacity()) return;
    for (size_t cell = 0; cell < now.capacity(); ++cell) {
      const Row row = now.slot_row(cell);
      const SegmentId pipe = pipes != nullptr ? pipes->closest_pipe[row] : SegmentId{};
      const bool has_pipe = pipe && after_.network().segments.contains(pipe);
      const bool is_new_pipe = has_pipe && !changes_.before_of(InstanceId::of(pipe));
      if (was.conductivity[was.slot_row(cell)] == now.conductivity[row] && !is_new_pipe) continue;
      const Vec2 place = now.shape().centre_of(cell);
      if (!is_near_site(place)) continue;
      Json& item = operation[key].emplace_back(Json{place.x, place.z, now.conductivity[row]});
      if (has_pipe) item.push_back(reference_json(Reference::to(after_, InstanceId::of(pipe))));
    }
  }

  const Changes& changes_;
  const Survey& before_;
  const Survey& after_;
  const SpatialIndex<bool>& sites_;
  Finder& earlier_;
};

}  // namespace

Json ground_json(const Changes& changes, const SpatialIndex<bool>& sites, Finder& earlier) {
  return GroundWriter(changes, sites, earlier).run();
}

}  // namespace cityvc::changelog
