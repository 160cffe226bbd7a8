#include "sections/zones.hpp"

#include "sections/common.hpp"

namespace cityvc {
namespace {

constexpr size_t guide_count = 13;

/// Whether `count` records of this size leave exactly the rest of the layout and a closing tag.
bool records_fit(Codec& io, size_t count, size_t record_size) {
  constexpr size_t demand_size = 22;
  const size_t skipped = count * record_size + demand_size;
  if (io.in().left() < skipped) return false;
  Codec rest = Codec::reader(io.in().rest().subspan(skipped), io.context());
  return rest.holds_only_objects(guide_count);
}

bool stores_segment(Codec& io, size_t count) {
  // Confirmed absent at 112031 and present at 121034. Between them, go by what fits.
  if (io.format() <= 112031 || io.format() >= newest_format) return io.format() >= newest_format;
  // The longer record is tried first: with a few blocks, bytes that it leaves over could pass for guides.
  if (count > 0 && records_fit(io, count, 70)) return true;
  if (count > 0 && records_fit(io, count, 68)) return false;
  return io.format() >= 115000;
}

}  // namespace

void ZoneSection::layout(Codec& io) {
  const Rows rows = io.slots(blocks, 1, by_format(io.format(), {{0, 16384}, {205, 32768}, {222, 49152}}));
  if (io.is_reading() && stores_segment(io, rows.size())) Codec::adopt(blocks.segment);
  io.records(rows, blocks.build_index, blocks.position, blocks.angle, blocks.valid, blocks.shared,
             blocks.occupied1, blocks.occupied2, blocks.zones, blocks.segment);
  io.fields(Codec::own, demand, actual_demand, good_area_found);
  io.objects(Codec::own, guides, guide_count);
}

}  // namespace cityvc
