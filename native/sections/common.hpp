#pragma once

// Pieces of layout that several managers share.

#include "sections/codec.hpp"

namespace cityvc {

/// Prefabs that have a guide or a milestone: a name in the manager's prefab collection, and a queued object.
struct PrefabObjects : List {
  using List::List;
  TextColumn prefab{this, "prefab", simulation};
  TextColumn object{this, "object", simulation};

  void objects(Codec& io) {
    for (const Row row : Codec::all(*this)) io.objects(row, object, 1);
  }
};

/// The vehicle model that a player chose for a building or a line. The name is a shared string: the entry
/// either introduces it, or gives its number in the save's table plus one.
template <class OwnerId>
struct VehicleChoices : List {
  using List::List;
  Column<OwnerId> owner{this, "owner", derived.may_dangle()};
  TextColumn new_name{this, "new_name", derived};
  Column<u32> known_name{this, "known_name", derived};

  void layout(Codec& io) {
    for (const Row row : io.count<u16>(*this, 3)) {
      io.field(row, owner);
      io.shared_text(row, new_name, known_name);
    }
  }
};

/// A number that grows with the format: the last step whose format has been reached.
struct FormatStep {
  Format since;
  size_t value;
};
size_t by_format(Format format, std::initializer_list<FormatStep> steps);

/// The two words of problem icons of nodes and buildings. Older formats have one, of 64 or 32 bits.
void problem_arrays(Codec& io, const Rows& rows, ColumnBase& first_word, ColumnBase& second_word);

/// One more than the highest node slot, which the power and water grids also use.
size_t node_capacity(const SaveContext& context);
size_t segment_capacity(const SaveContext& context);

}  // namespace cityvc
