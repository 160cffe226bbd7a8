#pragma once

// Zoned buildings. The zone cells' masks must be settled: call `Editor::finish` first.

#include "sample/site.hpp"

namespace cityvc {

class Growables {
 public:
  explicit Growables(Site& site);

  /// Fills free zoning in these blocks with at most `most` occupied buildings. Returns how many.
  size_t grow(std::vector<ZoneBlockId> blocks, size_t most, u8 highest_level, Random& random);
  /// Each zoned building has this chance of levelling up, and a fifth of it of vanishing.
  void age(float chance, Random& random);

 private:
  struct Model {
    std::string_view prefab;
    u8 width = 0;
    u8 length = 0;
    u8 level = 1;
  };
  /// Tries one lot that starts at this roadside cell. Returns its width, or 0.
  u8 grow_at(const BlockFrame& frame, ZoneCell first, u8 highest_level, Random& random);
  bool is_free(ZoneCell first, const Model& model) const;

  Site* site_;
  ZoneMap zones_;
  std::array<std::vector<Model>, 16> models_;  ///< By zone.
};

}  // namespace cityvc
