#pragma once

#include <catch2/catch.hpp>

#include "base/random.hpp"
#include "city/city.hpp"
#include "sections/terrain.hpp"
#include "sections/trees.hpp"
#include "support/program.hpp"

namespace cityvc::test {

inline SharedBytes random_bytes(Random& random, size_t size) {
  Buffer bytes(size);
  for (size_t i = 0; i < size; ++i) bytes.data()[i] = static_cast<u8>(random.next());
  return SharedBytes(std::move(bytes));
}

/// Plants some trees and roughens a patch of ground.
inline City played_on(City city, u64 seed) {
  Random random(seed);
  Trees& trees = city.edit<TreeSection>().trees;
  for (int i = 0; i < 30; ++i) {
    const TreeId id{1 + random.below(200'000)};
    if (trees.contains(id)) continue;
    trees.flags.at(trees.insert(id)) = created_flag;
    trees.prefab.set(id, "Alder");
    trees.x.at(id) = static_cast<i16>(random.next());
  }
  auto& height = city.edit<TerrainSection>().points.height;
  const size_t corner = random.below(1000) * TerrainPoints::side + random.below(1000);
  for (size_t i = 0; i < 400; ++i) {
    u16& point = height.at(corner + i / 20 * TerrainPoints::side + i % 20);
    point = static_cast<u16>(point + 1 + random.below(500));
  }
  return city.saved();
}

inline City town(u64 seed) { return played_on(City::blank("Town", {}).saved(), seed); }

inline void check_with_git(const Sandbox& box, const std::string& folder = ".") {
  const Ran fsck = box.run({"git", "-C", folder, "fsck", "--strict", "--no-dangling"});
  CAPTURE(fsck.out, fsck.err);
  CHECK(fsck.exit_code == 0);
  CHECK(fsck.err.find("warning") == std::string::npos);
}

}  // namespace cityvc::test
