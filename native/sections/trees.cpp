#include "sections/trees.hpp"

#include "sections/codec.hpp"

namespace cityvc {
namespace {

/// Unlimited Trees stores only numbers, so the game's table must also name the kinds that only it holds.
void write_prefabs_for_unlimited(Codec& io, const Trees& trees, const Rows& game_rows) {
  std::vector<NullableText> names(trees.prefab.pool().size() - 1);
  for (const Row row : trees.rows()) {
    const u64 code = trees.prefab.number(row);
    io.require(code != 0, "a tree from another save has no name there, so Unlimited Trees cannot store it");
    if (!names[code - 1]) names[code - 1] = trees.prefab.text(row);
  }
  std::vector<u16> numbers;
  for (const Row row : game_rows) numbers.push_back(static_cast<u16>(trees.prefab.number(row) - 1));
  io.values(std::span(numbers));
  size_t size = names.size();
  io.number<u16>(size);
  for (NullableText& name : names) io.text(name);
}

}  // namespace

void BurningTrees::layout(Codec& io) { io.records(io.count<U24>(*this, 5), tree, intensity, damage); }

void TreeSection::layout(Codec& io) {
  const Rows rows = io.slots(trees, 1, Trees::game_capacity, 0, TreeFlag::fire);
  if (!io.is_reading() && unlimited_version.stored()) {
    write_prefabs_for_unlimited(io, trees, rows);
  } else {
    io.prefabs(rows, trees.prefab);
  }
  io.arrays(rows, trees.x, trees.z);
  if (io.format() >= 266) burning.layout(io);
}

}  // namespace cityvc
