#pragma once

#include "city/geometry.hpp"

namespace cityvc {

/// Finds items by where they are: a uniform grid over the map, which suits things of a road's size.
template <class Item>
class SpatialIndex {
 public:
  void insert(const Box& box, Item item) {
    if (box.empty()) return;
    const Range range(box);
    const auto index = static_cast<u32>(items_.size());
    items_.push_back({box, item});
    if (range.cell_count() > most_cells) {
      large_.push_back(index);
      return;
    }
    heads_.resize(side * side * sizeof(u32));
    range.for_each([&](size_t x, size_t z) {
      u32& head = reinterpret_cast<u32*>(heads_.data())[z * side + x];
      links_.push_back({index, head});
      head = static_cast<u32>(links_.size());
    });
  }

  /// Visits, once each, the items whose boxes meet this one.
  template <class Visit>
  void query(const Box& box, Visit visit) const {
    for (const u32 index : large_) {
      if (items_[index].box.meets(box)) visit(items_[index].item);
    }
    if (links_.empty() || box.empty()) return;
    const Range range(box);
    range.for_each([&](size_t x, size_t z) {
      for (u32 link = reinterpret_cast<const u32*>(heads_.data())[z * side + x]; link != 0;
           link = links_[link - 1].next) {
        const Entry& entry = items_[links_[link - 1].index];
        if (!entry.box.meets(box)) continue;
        // Only in the first cell that the two share.
        const Range own(entry.box);
        if (x == std::max(range.x0, own.x0) && z == std::max(range.z0, own.z0)) visit(entry.item);
      }
    });
  }

 private:
  static constexpr float cell_size = 128;
  static constexpr auto side = static_cast<size_t>(map_size / cell_size);
  static constexpr size_t most_cells = 64;

  struct Range {
    size_t x0, z0, x1, z1;
    explicit Range(const Box& box)
        : x0(cell(box.low.x)), z0(cell(box.low.z)), x1(cell(box.high.x)), z1(cell(box.high.z)) {}
    static size_t cell(float metres) { return clamped_index((metres + map_size / 2) / cell_size, side); }
    size_t cell_count() const { return (x1 - x0 + 1) * (z1 - z0 + 1); }
    template <class Visit>
    void for_each(Visit visit) const {
      for (size_t z = z0; z <= z1; ++z) {
        for (size_t x = x0; x <= x1; ++x) visit(x, z);
      }
    }
  };
  struct Entry {
    Box box;
    Item item;
  };
  struct Link {
    u32 index;
    u32 next;
  };

  std::vector<Entry> items_;
  std::vector<Link> links_;
  std::vector<u32> large_;
  Buffer heads_;
};

}  // namespace cityvc
