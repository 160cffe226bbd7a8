#pragma once

#include "sections/section.hpp"

namespace cityvc {

/// Supply and demand that wait to be matched. Add and remove them freely, in any order: the stream's counts
/// and totals are worked out on writing.
struct Offers : List {
  static constexpr size_t priority_count = 8;
  /// For each reason, direction and queue.
  static constexpr size_t queue_capacity = 256;

  using List::List;
  Column<u8> reason{this, "reason", simulation};
  /// 0 asks for something, 1 offers it.
  Column<u8> outgoing{this, "outgoing", simulation};
  /// The priority that it waits at, which is below its own if that queue was full.
  Column<u8> queue{this, "queue", simulation};
  Column<u8> priority{this, "priority", simulation};
  Column<u8> active{this, "active", simulation};
  Column<u8> exclude{this, "exclude", simulation.since(111001)};
  Column<u8> amount{this, "amount", simulation};
  Column<u8> x{this, "x", simulation};
  Column<u8> z{this, "z", simulation};
  Column<InstanceId> object{this, "object", simulation.may_dangle()};
  Column<ParkId> local_park{this, "local_park", simulation.since(115001).may_dangle()};
};

/// One row for each reason that the format has.
struct OfferReasons : List {
  using List::List;
  /// What the stored totals, incoming and outgoing, have beyond the sum of the offers.
  Column<std::array<u32, 2>> surplus{this, "surplus", simulation};
};

struct OfferSection : Section {
  static constexpr std::string_view tag = "TransferManager";

  Offers offers{this, "offers"};
  OfferReasons reasons{this, "reasons"};

  void layout(Codec& io) override;
  std::unique_ptr<Section> settled() const override;
};

}  // namespace cityvc
