#include "city/building_roles.hpp"
#include "city/ground.hpp"
#include "city/lines.hpp"
#include "city/paint.hpp"
#include "scene/cities.hpp"
#include "scene/contents.hpp"
#include "scene/outlines.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

/// Without this, GIS tools would take the coordinates for degrees.
constexpr std::string_view game_crs =
    R"(LOCAL_CS["Cities: Skylines map",UNIT["metre",1],AXIS["X",EAST],AXIS["Z",NORTH]])";

using Line = std::vector<Vec2>;

Line points_along(const Curve& curve) {
  constexpr int pieces = 8;
  const bool straight = dot(curve.direction(0).flat(), curve.direction(1).flat()) > 0.9999F &&
                        dot(curve.direction(0).flat(), curve.direction(0.5F).flat()) > 0.9999F;
  Line line{curve.points[0].flat()};
  for (int i = 1; !straight && i < pieces; ++i)
    line.push_back(curve.at(static_cast<float>(i) / pieces).flat());
  line.push_back(curve.points[3].flat());
  return line;
}

Ring corners_of(const Slab& slab) {
  const Vec2 along = slab.axis * slab.half_length;
  const Vec2 across = Vec2{-slab.axis.z, slab.axis.x} * slab.half_width;
  return {slab.centre - along - across, slab.centre + along - across, slab.centre + along + across,
          slab.centre - along + across};
}

bool is_sound(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.z); }
template <class Part>
bool is_sound(const std::vector<Part>& parts) {
  return !parts.empty() && std::ranges::all_of(parts, [](const Part& part) { return is_sound(part); });
}

class Features {
 public:
  Features(const Contents& contents, JsonWriter& out) : contents_(&contents), out_(&out) {}

  /// Something with no sound place gets a null geometry.
  template <class Id, class Coordinates>
  void add(Id id, std::string_view shape, const Coordinates& coordinates) {
    const Sheet& sheet = *contents_->sheet_of(Id::kind);
    out_->new_line().open('{').key("type").text("Feature").key("geometry");
    if (is_sound(coordinates)) {
      out_->open('{').key("type").text(shape).key("coordinates");
      closes_rings_ = shape.ends_with("Polygon");
      write(coordinates);
      out_->close('}');
    } else {
      out_->null();
    }
    out_->key("properties").open('{').key("path").text(sheet.path_of(id.value)).key("type").text(sheet.type);
    contents_->write(*out_, sheet, id.value);
    out_->close('}').close('}');
  }

 private:
  void write(Vec2 point) { out_->open('[').real(point.x).real(point.z).close(']'); }
  template <class Part>
  void write(const std::vector<Part>& parts) {
    out_->open('[');
    for (const Part& part : parts) write(part);
    if (std::is_same_v<Part, Vec2> && closes_rings_) write(parts.front());
    out_->close(']');
  }

  const Contents* contents_;
  JsonWriter* out_;
  bool closes_rings_ = false;
};

template <class AreaId>
void add_areas(Features& features, const DistrictSection& section, const SlotTable<AreaId>& areas) {
  const PaintGrid<AreaId>& grid = Paint<AreaId>::grid_of(section);
  auto outlines = trace_outlines({grid.area1.cell(Row{}) + 1, grid.size()}, grid.shape());
  for (const AreaId id : areas.ids()) {
    if (id) features.add(id, "MultiPolygon", outlines[id.value]);
  }
}

/// Along the roads of its routes where the save holds them, and otherwise from stop to stop.
std::vector<Line> course_of(const City& city, const Network& network, NodeId first_stop) {
  const auto* paths = city.find<PathSection>();
  std::vector<Line> course;
  for (const Stop& stop : stops_of(network, first_stop)) {
    if (!stop.link) continue;
    const size_t before = course.size();
    if (paths != nullptr) {
      for (const SegmentId segment : route_of(paths->units, network.segments.path[stop.link])) {
        if (network.segments.contains(segment)) course.push_back(points_along(network.curve(segment)));
      }
    }
    const Vec3 next = network.nodes.position[network.other_end(stop.link, stop.node)];
    if (course.size() == before) course.push_back({network.nodes.position[stop.node].flat(), next.flat()});
  }
  return course;
}

void add_networks(Features& features, const City& city) {
  const Network network(city);
  for (const SegmentId id : network.segments.ids()) {
    if (network.info(id).type != NetType::transit_link)
      features.add(id, "LineString", points_along(network.curve(id)));
  }
  if (const auto* transit = city.find<TransitSection>()) {
    for (const LineId id : transit->lines.ids())
      features.add(id, "MultiLineString", course_of(city, network, transit->lines.first_stop[id]));
  }
}

template <class Scenery>
void add_scenery(Features& features, const Scenery& table) {
  for (const auto id : table.ids()) features.add(id, "Point", scenery_position(table, id));
}

}  // namespace

void write_geojson(const City& city, bool all, const ByteSink& sink) {
  const Contents contents(city, all);
  JsonWriter out(sink);
  out.open('{').key("type").text("FeatureCollection").key("schema").text("cityvc.geojson/1");
  out.key("description")
      .text("Game coordinates: metres east (x) and north (z) of the map's centre, not degrees.");
  out.key("crs")
      .open('{')
      .key("type")
      .text("name")
      .key("properties")
      .open('{')
      .key("name")
      .text(game_crs)
      .close('}')
      .close('}');
  out.key("opaque").open('[');
  for (const OpaquePart& part : contents.opaque) out.text(part.path);
  out.close(']').key("features").open('[');
  Features features(contents, out);
  if (const auto* section = city.find<DistrictSection>()) {
    add_areas(features, *section, section->districts);
    add_areas(features, *section, section->parks);
  }
  if (city.find<NetSection>() != nullptr) add_networks(features, city);
  if (const auto* section = city.find<BuildingSection>()) {
    for (const BuildingId id : section->buildings.ids()) {
      const Footprint lot = lot_of(section->buildings, id);
      if (lot.slabs.empty() || lot.slabs[0].half_length <= 0 || lot.slabs[0].half_width <= 0) {
        features.add(id, "Point", section->buildings.position[id].flat());
      } else {
        features.add(id, "Polygon", Polygon{corners_of(lot.slabs[0])});
      }
    }
  }
  if (const auto* section = city.find<TreeSection>()) add_scenery(features, section->trees);
  if (const auto* section = city.find<PropSection>()) add_scenery(features, section->props);
  out.close(']').close('}').flush();
  sink(as_bytes("\n"));
}

}  // namespace cityvc
