#include "sections/common.hpp"

namespace cityvc {
namespace {

constexpr std::string_view more_network_capacity = "User/MoreNetworkCapacity/64K-v1";
constexpr size_t raised_network_capacity = 65024;

}  // namespace

size_t by_format(Format format, std::initializer_list<FormatStep> steps) {
  size_t value = 0;
  for (const FormatStep step : steps) {
    if (format >= step.since) value = step.value;
  }
  return value;
}

void problem_arrays(Codec& io, const Rows& rows, ColumnBase& first_word, ColumnBase& second_word) {
  constexpr u32 game_1_3 = 146809088;
  const bool wide = io.format() >= 115000 || (io.format() >= 221 && io.context().game_version >= game_1_3);
  io.interleaved(rows, {&first_word, &second_word}, wide ? sizeof(u64) : sizeof(u32));
}

size_t node_capacity(const SaveContext& context) {
  if (context.has_override(more_network_capacity)) return raised_network_capacity;
  return context.format >= 202 ? 32768 : 16384;
}

size_t segment_capacity(const SaveContext& context) {
  if (context.has_override(more_network_capacity)) return raised_network_capacity;
  return context.format >= 222 ? 36864 : 32768;
}

}  // namespace cityvc
