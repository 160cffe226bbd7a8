#pragma once

// What the tree and prop mods store alike. `Items` is `Trees` or `Props`.

#include "sections/flags.hpp"
#include "sections/parts.hpp"

namespace cityvc {

static_assert(TreeFlag::fixed_height == PropFlag::fixed_height);

/// No mod that we know goes beyond this.
inline constexpr size_t most_scenery_slots = 8388608;

/// A number of slots as 32 bits. `count` is what to write.
inline size_t slot_count(Codec& io, size_t count) {
  io.number<u32>(count);
  io.require(count <= most_scenery_slots, "it claims more than 8,388,608 slots");
  return count;
}

/// The version that some blobs repeat at the start of their body.
inline void inner_version(Codec& io) { require_version(io, pass_count<u32>(io), 0); }

/// A limit, and the flags of the slots that it adds to the game's.
template <class Items>
Rows extra_slots(Codec& io, Items& items, u64 ignored = 0) {
  const size_t limit = io.is_blank() ? 4 * Items::game_capacity : slot_count(io, items.capacity());
  return io.slots(items, Items::game_capacity, limit, 0, ignored);
}

template <class Items>
bool has_fixed_height(const Items& items, Row row) {
  return (items.flags[row] & TreeFlag::fixed_height) != 0;
}

/// An array with the heights of only those whose height is fixed.
template <class Items>
void snapped_heights(Codec& io, Items& items) {
  Codec::adopt(items.snapped_height);
  io.array(Codec::all(items).where([&](Row row) { return has_fixed_height(items, row); }),
           items.snapped_height);
}

/// A count, and an array with the height of every slot. Only a fixed one is the player's.
template <class Items>
void slot_heights(Codec& io, Items& items, size_t count) {
  Codec::adopt(items.height);
  Codec::adopt(items.ground_height);
  std::vector<u16> heights(slot_count(io, count));
  if (io.is_reading()) io.values(std::span(heights));
  for (const Row row : items.rows()) {
    if (items.slot_of(row) >= heights.size()) continue;
    u16& held = (has_fixed_height(items, row) ? items.height : items.ground_height).at(row);
    u16& stored = heights[items.slot_of(row)];
    (io.is_reading() ? held : stored) = io.is_reading() ? stored : held;
  }
  if (!io.is_reading()) io.values(std::span(heights));
}

/// A version, a count, and the scale of every slot.
template <class Items>
void slot_scales(Codec& io, Items& items, size_t count) {
  Codec::adopt(items.scale);
  inner_version(io);
  count = slot_count(io, count);
  for (size_t slot = 0; slot < count; ++slot) {
    float unused = 1;
    const Row row = items.slot_row(slot);
    io.value(row ? items.scale.at(row) : unused);
  }
}

/// Clears the heights that an item's flags leave unstored, and gives a new item its natural size.
template <class Items>
void settle_item(Items& items, Row row) {
  if (has_fixed_height(items, row)) {
    items.ground_height.at(row) = 0;
  } else {
    items.height.at(row) = 0;
    items.snapped_height.at(row) = 0;
  }
  if (items.scale.stored() && items.scale[row] == 0) items.scale.at(row) = 1;
}

}  // namespace cityvc
