#include "sections/trees.hpp"

#include "sections/codec.hpp"

namespace cityvc {

void TreeSection::layout(Codec& io) {
  const Rows rows = io.slots(trees, 1, 262144, 0, TreeFlag::fire);
  io.prefabs(rows, trees.prefab);
  io.arrays(rows, trees.x, trees.z);
  if (io.format() >= 266)
    io.records(io.count<U24>(burning, 5), burning.tree, burning.intensity, burning.damage);
}

}  // namespace cityvc
