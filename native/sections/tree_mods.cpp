// The blobs of Tree Control, Tree Anarchy and Unlimited Trees.

#include "base/error.hpp"
#include "sections/scenery_mods.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace {

TreeSection& trees_of(Section& section) { return static_cast<TreeSection&>(section); }

/// Tree Control writes its scales at every save, and moves any extra trees that it loaded into its own blob.
bool has_tree_control(const TreeSection& section) {
  return section.more_trees_type.stored() || section.scaling_type.stored();
}

void more_trees(Codec& io, Section& base) {
  TreeSection& section = trees_of(base);
  blob_header(io, section.more_trees_type, {0, "TreeControl.ExpandedData.TreeDataContainer, TreeControl"});
  inner_version(io);
  const Rows extra = extra_slots(io, section.trees, TreeFlag::fire);
  io.prefabs(extra, section.trees.prefab);
  io.arrays(extra, section.trees.x, section.trees.z);
  section.mod_burning.layout(io);
}

/// Whether the rest of Tree Anarchy's blob ends where it should if its prefab collection has every tree.
bool fits_with_all_named(Codec& io, const Trees& trees, size_t extra) {
  Codec rest = Codec::reader(io.in().rest(), io.context());
  try {
    pass_array<u16>(rest, trees.size());
    for (size_t names = pass_count<u16>(rest); names > 0; --names) pass_text(rest);
    for (const size_t count : {extra, extra, with_fixed_height(trees).size()}) pass_array<u16>(rest, count);
    pass_array<float>(rest, trees.size());
    constexpr size_t burning_tree_size = 5;
    pass_bytes(rest, burning_tree_size * pass_count<U24>(rest));
  } catch (const Error&) {
    return false;
  }
  return rest.in().left() == 0;
}

void tree_anarchy(Codec& io, Section& base) {
  TreeSection& section = trees_of(base);
  if (has_tree_control(section)) {
    superseded(io, section.superseded_tree_anarchy);
    return;
  }
  blob_header(io, section.tree_anarchy_type,
              {7, "TreeAnarchy.TASerializableDataExtension+Data, TreeAnarchy"});
  Trees& trees = section.trees;
  const Rows extra = extra_slots(io, trees, TreeFlag::fire);
  // The mod changed this part and kept its version.
  Codec::adopt(section.names_only_extras);
  if (io.is_reading() && !io.is_blank())
    *section.names_only_extras = fits_with_all_named(io, trees, extra.size()) ? 0 : 1;
  if (*section.names_only_extras != 0) {
    io.prefabs(extra, trees.prefab);
  } else {
    prefabs_of_all(io, trees, extra.size());
  }
  io.arrays(extra, trees.x, trees.z);
  snapped_heights(io, trees);
  Codec::adopt(trees.extra_scale);
  io.array(Codec::all(trees), trees.extra_scale);
  section.mod_burning.layout(io);
}

// Unlimited Trees writes little-endian words, and a larger number as its high word and then its low one.

u16 word(Codec& io, size_t value) {
  u16 swapped = swap_bytes(static_cast<u16>(value));
  io.value(swapped);
  return swap_bytes(swapped);
}

size_t two_words(Codec& io, size_t value) {
  const size_t high = word(io, value >> 16);
  return high << 16 | word(io, value);
}

struct UnlimitedSlots {
  size_t limit = 1048576;
  size_t stored_end = limit;
};

/// A packed blob stores only its first slots. We write them all, so that none is renumbered.
UnlimitedSlots unlimited_header(Codec& io, TreeSection& section) {
  constexpr u16 newest = 3;
  constexpr u16 packed = 1;
  Codec::adopt(section.unlimited_version);
  const u16 version = io.is_blank() ? newest : word(io, *section.unlimited_version);
  if (io.is_reading()) *section.unlimited_version = version;
  if (version == 0 || version > newest) require_version(io, version, newest);
  UnlimitedSlots slots;
  if (io.is_blank() || version == 1) return slots;
  slots.limit = slots.stored_end = two_words(io, section.trees.capacity());
  if (version == newest) {
    const size_t extra =
        Codec::all(section.trees)
            .where([&](Row row) { return section.trees.slot_of(row) >= Trees::game_capacity; })
            .size();
    const size_t count = two_words(io, extra);
    pass_bytes(io, 2 * sizeof(u32));
    const u16 options = word(io, 0);
    io.require(options <= packed, "it is encoded in a way that cityvc does not know");
    if (options == packed) slots.stored_end = Trees::game_capacity + count;
  }
  slots.limit = std::max(slots.limit, slots.stored_end);
  io.require(slots.limit >= Trees::game_capacity && slots.limit <= most_scenery_slots,
             "its limit is impossible");
  return slots;
}

void write_unlimited(Codec& io, const Trees& trees) {
  for (size_t slot = Trees::game_capacity; slot < trees.capacity(); ++slot) {
    const Row row = trees.slot_row(slot);
    word(io, trees.flags[row]);
    if (!row) continue;
    word(io, trees.prefab_number[row] - 1);
    word(io, static_cast<u16>(trees.x[row]));
    word(io, static_cast<u16>(trees.z[row]));
  }
}

void read_unlimited(Codec& io, Trees& trees, UnlimitedSlots slots) {
  std::vector<u32> flags(slots.limit - Trees::game_capacity);
  std::vector<std::array<u16, 3>> records;
  for (size_t i = 0; !io.is_blank() && i < slots.stored_end - Trees::game_capacity; ++i) {
    const u16 stored = word(io, 0);
    if ((stored & ~TreeFlag::fire) == 0) continue;
    flags[i] = stored;
    records.push_back({word(io, 0), word(io, 0), word(io, 0)});
  }
  const Rows rows = io.slots_from(trees, Trees::game_capacity, slots.limit, flags, 1);
  for (size_t i = 0; i < rows.size(); ++i) {
    const auto [number, x, z] = records[i];
    const u32 code = number + 1U;
    trees.prefab_number.at(rows[i]) = code;
    // A number past the game's table is kept free, so that no new name takes it.
    if (code >= trees.prefab.pool().size()) trees.prefab.pool().intern_at(code, std::nullopt);
    trees.prefab.set_number(rows[i], 0, code);
    trees.x.at(rows[i]) = static_cast<i16>(x);
    trees.z.at(rows[i]) = static_cast<i16>(z);
  }
}

void unlimited_trees(Codec& io, Section& base) {
  TreeSection& section = trees_of(base);
  if (has_tree_control(section) || section.tree_anarchy_type.stored()) {
    superseded(io, section.superseded_unlimited);
    return;
  }
  Codec::adopt(section.trees.prefab_number);
  const UnlimitedSlots slots = unlimited_header(io, section);
  if (io.is_reading()) {
    read_unlimited(io, section.trees, slots);
  } else {
    write_unlimited(io, section.trees);
  }
}

void settle_prefab_numbers(Trees& trees) {
  for (const TreeId id : trees.ids())
    trees.prefab_number.at(id) = id.value < Trees::game_capacity ? 0 : trees.prefab.code(id);
}

void snapping(Codec& io, Section& base) {
  TreeSection& section = trees_of(base);
  blob_header(io, section.snapping_type, {1, "TreeSnapping.Data, TreeControl"});
  slot_heights(io, section.trees, section.trees.capacity());
}

void scaling(Codec& io, Section& base) {
  TreeSection& section = trees_of(base);
  blob_header(io, section.scaling_type, {0, "TreeScaling.Data, TreeControl"});
  slot_scales(io, section.trees, section.trees.capacity());
}

// Tree Control keeps a word for every 64 trees but shifts a 32-bit one, so trees 32 slots apart share a bit.
constexpr size_t trees_per_word = 64;
constexpr size_t bits_in_use = 32;

void anarchy_flags(Codec& io, Section& base) {
  Trees& trees = trees_of(base).trees;
  blob_header(io, trees_of(base).anarchy_type,
              {0, "TreeControl.AnarchyFlags.AnarchyFlagContainer, TreeControl"});
  Codec::adopt(trees.anarchy);
  inner_version(io);
  const size_t words = slot_count(io, (trees.capacity() + trees_per_word - 1) / trees_per_word);
  for (size_t first = 0; first < words * trees_per_word; first += trees_per_word) {
    u64 bits = 0;
    for (size_t i = 0; i < trees_per_word; ++i)
      bits |= u64{trees.anarchy[trees.slot_row(first + i)] & 1U} << i % bits_in_use;
    io.value(bits);
    for (size_t i = 0; io.is_reading() && i < trees_per_word; ++i) {
      if (const Row row = trees.slot_row(first + i)) trees.anarchy.at(row) = bits >> i % bits_in_use & 1;
    }
  }
}

}  // namespace

std::span<const SideTable> TreeSection::side_tables() const {
  // Tree Control's come first, as they make the older mods' void. Values for each slot follow the slots.
  static constexpr std::array tables{
      SideTable{"MoreTrees", more_trees},     SideTable{"TreeScaling", scaling},
      SideTable{"TreeAnarchy", tree_anarchy}, SideTable{"mabako/unlimiter", unlimited_trees},
      SideTable{"TreeSnapping", snapping},    SideTable{"TreeControlAnarchyFlags", anarchy_flags}};
  return tables;
}

std::unique_ptr<Section> TreeSection::settled() const {
  const auto is_from_mod = [](const ColumnBase* column) {
    return column->stored() && !column->spec().in(newest_format);
  };
  if (std::ranges::none_of(trees.columns(), is_from_mod)) return nullptr;
  auto copy = std::make_unique<TreeSection>(*this);
  bool any_in_game_slots = false;
  for (const Row row : trees.rows()) {
    any_in_game_slots = any_in_game_slots || trees.slot_of(row) < Trees::game_capacity;
    settle_item(copy->trees, row);
    copy->trees.anarchy.at(row) |= trees.anarchy[trees.slot_row(trees.slot_of(row) ^ bits_in_use)];
  }
  if (unlimited_version.stored()) settle_prefab_numbers(copy->trees);
  // With no tree in the game's own slots, the two forms of Tree Anarchy's blob are the same.
  if (!any_in_game_slots) *copy->names_only_extras = 0;
  return copy;
}

}  // namespace cityvc
