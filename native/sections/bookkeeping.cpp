#include "sections/bookkeeping.hpp"

#include "sections/common.hpp"
#include "sections/economy.hpp"
#include "sections/parts.hpp"

namespace cityvc {
namespace {

void object_array(Codec& io, MessageObjects& list, u8& is_null) {
  if (io.is_reading() && !io.is_blank()) is_null = io.in().peek() == null_marker ? 1 : 0;
  if (is_null != 0) {
    u8 marker = null_marker;
    io.value(marker);
    return;
  }
  for (const Row row : io.count<U24>(list, 1)) io.objects(row, list.object, 1);
}

}  // namespace

void InfoSection::layout(Codec& io) {
  if (io.format() >= 110003) {
    io.field(Codec::own, visited);
  } else {
    io.field_as<u32>(Codec::own, visited);
  }
}

void StatisticsSection::layout(Codec& io) {
  io.field(Codec::own, start_frame);
  io.objects(Codec::own, object, 1);
}

void UnlockSection::layout(Codec& io) {
  for (const Row row : io.sized(lists, by_format(io.format(), {{0, 14}, {248, 15}, {110009, 16}}))) {
    io.field(row, lists.count);
    io.objects(row, lists.object, lists.count[row]);
  }
  if (io.format() >= 279) {
    const size_t triggers = pass_count<u32>(io);
    io.require(triggers + pass_count<u16>(io) == 0, "cityvc has no layout for a scenario's triggers");
  }
  io.objects(Codec::own, guides, io.format() >= 295 ? 2 : 1);
}

void MessageSection::layout(Codec& io) {
  object_array(io, queued, (*is_null)[0]);
  object_array(io, recent, (*is_null)[1]);
  io.field(Codec::own, recent_index);
  io.records(io.count<U24>(last_sent, 5), last_sent.key, last_sent.frame);
  io.field(Codec::own, random_message_frame);
  io.records(io.count<u16>(timers, 1), timers.timer);
}

void GuideSection::layout(Codec& io) {
  const size_t single = by_format(io.format(), {{0, 12},
                                                {198, 13},
                                                {253, 14},
                                                {316, 15},
                                                {318, 17},
                                                {108009, 18},
                                                {108011, 20},
                                                {109000, 17},
                                                {109009, 18},
                                                {109011, 20}});
  io.objects(Codec::own, guides, 2 * service_count(io.format()) + single);
}

}  // namespace cityvc
