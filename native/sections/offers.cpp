#include "sections/offers.hpp"

#include <numeric>

#include "sections/common.hpp"
#include "sections/parts.hpp"

namespace cityvc {
namespace {

constexpr size_t directions = 2;

size_t side_of(const Offers& offers, Row row) {
  return offers.reason[row] * directions + offers.outgoing[row];
}
/// The stream has the queues in this order.
size_t queue_of(const Offers& offers, Row row) {
  return side_of(offers, row) * Offers::priority_count + offers.queue[row];
}

/// The length of every queue, which says whose each offer is.
Rows queue_lengths(Codec& io, Offers& offers, size_t reason_count) {
  std::vector<u16> lengths(reason_count * directions * Offers::priority_count);
  for (const Row row : offers.rows()) ++lengths[queue_of(offers, row)];
  io.values(std::span(lengths));
  io.require(std::ranges::max(lengths) <= Offers::queue_capacity, "a queue has more than 256 offers");
  Rows rows = io.sized(offers, std::accumulate(lengths.begin(), lengths.end(), size_t{0}));
  for (size_t queue = 0, index = 0; io.is_reading() && queue < lengths.size(); ++queue) {
    for (const size_t end = index + lengths[queue]; index < end; ++index) {
      offers.reason.at(index) = static_cast<u8>(queue / Offers::priority_count / directions);
      offers.outgoing.at(index) = queue / Offers::priority_count % directions;
      offers.queue.at(index) = queue % Offers::priority_count;
    }
  }
  return rows;
}

/// An array of kinds, then one of slots.
void object_arrays(Codec& io, Offers& offers) {
  std::vector<u8> kinds;
  std::vector<u32> slots;
  for (const InstanceId object : offers.object.all()) {
    kinds.push_back(static_cast<u8>(object.kind()));
    slots.push_back(object.slot());
  }
  io.values(std::span(kinds));
  io.values(std::span(slots));
  for (size_t i = 0; io.is_reading() && i < slots.size(); ++i) {
    io.require(slots[i] <= 0xFFFFFF, "an offer's object is outside every buffer");
    offers.object.at(i) = InstanceId::of(static_cast<Kind>(kinds[i]), slots[i]);
  }
}

}  // namespace

void OfferSection::layout(Codec& io) {
  const size_t newest_count = io.context().has_override("User/More Transfer Reasons") ? 160 : 128;
  const size_t reason_count = by_format(
      io.format(), {{0, 64}, {225, 72}, {269, 80}, {286, 88}, {110015, 96}, {111004, newest_count}});
  io.sized(reasons, reason_count);
  std::vector<std::array<u32, directions>> totals(reasons.surplus.all().begin(), reasons.surplus.all().end());
  for (const Row row : offers.rows()) {
    io.require(offers.reason[row] < reason_count && offers.outgoing[row] < directions &&
                   offers.queue[row] < Offers::priority_count,
               "an offer belongs to no queue");
    totals[offers.reason[row]][offers.outgoing[row]] += offers.amount[row];
  }
  for (auto& total : totals) io.value(total);

  const Rows rows = queue_lengths(io, offers, reason_count);
  io.bit_array(rows, offers.active);
  io.bit_array(rows, offers.exclude);
  io.arrays(rows, offers.priority, offers.amount, offers.x, offers.z);
  object_arrays(io, offers);
  io.array(rows, offers.local_park);

  if (!io.is_reading()) return;
  for (const Row row : rows) totals[offers.reason[row]][offers.outgoing[row]] -= offers.amount[row];
  std::ranges::copy(totals, reasons.surplus.all().begin());
}

std::unique_ptr<Section> OfferSection::settled() const {
  std::vector<Row> order;
  for (const Row row : offers.rows()) order.push_back(row);
  const auto queue = [&](Row row) { return queue_of(offers, row); };
  if (std::ranges::is_sorted(order, {}, queue)) return nullptr;
  std::ranges::stable_sort(order, {}, queue);
  auto copy = std::make_unique<OfferSection>(*this);
  copy_rows(copy->offers, offers, order);
  return copy;
}

}  // namespace cityvc
