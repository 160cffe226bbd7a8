#include "sections/names.hpp"

#include "sections/codec.hpp"

namespace cityvc {

void NameSection::layout(Codec& io) {
  io.records(io.count<u32>(names, 5), names.object, names.text);
  if (io.format() < 258) return;
  for (const Row row : io.count<u32>(groups, 5)) {
    io.field(row, groups.object);
    io.objects(row, groups.group, 1);
  }
}

}  // namespace cityvc
