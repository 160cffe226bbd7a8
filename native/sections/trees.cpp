#include "sections/trees.hpp"

#include "sections/codec.hpp"

namespace cityvc {

void BurningTrees::layout(Codec& io) { io.records(io.count<U24>(*this, 5), tree, intensity, damage); }

void TreeSection::layout(Codec& io) {
  const Rows rows = io.slots(trees, 1, Trees::game_capacity, 0, TreeFlag::fire);
  io.prefabs(rows, trees.prefab);
  io.arrays(rows, trees.x, trees.z);
  if (io.format() >= 266) burning.layout(io);
}

}  // namespace cityvc
