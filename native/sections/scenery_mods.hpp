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

/// A whole blob that a newer mod has replaced, unread.
inline void superseded(Codec& io, TextValue& bytes) {
  Codec::adopt(bytes);
  io.raw(Codec::own, bytes, io.is_reading() ? io.in().left() : (*bytes).size());
}

/// A limit, and the flags of the slots that it adds to the game's.
template <class Items>
Rows extra_slots(Codec& io, Items& items, u64 ignored = 0) {
  const size_t limit = io.is_blank() ? 4 * Items::game_capacity : slot_count(io, items.capacity());
  return io.slots(items, Items::game_capacity, limit, 0, ignored);
}

/// A prefab collection that names the game's own slots again, then the `extra` ones. If it disagrees with the
/// game's, the mod was off at the last save.
template <class Items>
void prefabs_of_all(Codec& io, Items& items, size_t extra) {
  const Rows all = Codec::all(items);
  std::vector<u32> codes(all.size() - extra);
  for (size_t i = 0; i < codes.size(); ++i) codes[i] = static_cast<u32>(items.prefab.number(all[i]));
  io.prefabs(all, items.prefab);
  for (size_t i = 0; i < codes.size(); ++i) {
    io.require(items.prefab.text(all[i]) == items.prefab.pool()[codes[i]],
               "it lists other objects than the save has, so it is left over from an earlier save");
  }
}

template <class Items>
bool has_fixed_height(const Items& items, Row row) {
  return (items.flags[row] & TreeFlag::fixed_height) != 0;
}

template <class Items>
Rows with_fixed_height(const Items& items) {
  return Codec::all(items).where([&](Row row) { return has_fixed_height(items, row); });
}

/// An array with the heights of only those whose height is fixed.
template <class Items>
void snapped_heights(Codec& io, Items& items) {
  Codec::adopt(items.snapped_height);
  io.array(with_fixed_height(items), items.snapped_height);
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
void slot_scales(Codec& io, Items& items, size_t capacity) {
  Codec::adopt(items.scale);
  inner_version(io);
  const size_t count = slot_count(io, capacity);
  for (size_t slot = 0; slot < count; ++slot) {
    float unused = 1;
    const Row row = items.slot_row(slot);
    io.value(row ? items.scale.at(row) : unused);
  }
  if (!io.is_reading()) return;
  // The mods load a scale of zero as one, and start a slot past the count at one.
  for (const Row row : items.rows()) {
    if (items.slot_of(row) < capacity && items.scale[row] == 0) items.scale.at(row) = 1;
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
