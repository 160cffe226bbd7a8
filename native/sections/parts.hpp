#pragma once

// Verbs for the irregular parts of a layout, built on the codec's own.

#include <functional>

#include "sections/codec.hpp"

namespace cityvc {

/// The first element of each column's cell, then the second of each, up to `count`.
template <class... Columns>
void side_by_side(Codec& io, Row row, size_t count, Columns&... columns) {
  for (size_t i = 0; i < count; ++i) ((columns.stored() ? io.value(columns.at(row)[i]) : void()), ...);
}

/// Bytes of varying length, kept unread in a text column. `walk` is their layout over values of its own, and
/// may introduce no shared string, type or object. Null stands for what it writes from zeros.
void carried(Codec& io, Row row, ColumnBase& column, const std::function<void(Codec&)>& walk);

// For such a walk.
void pass_bytes(Codec& io, size_t count);
void pass_text(Codec& io);
template <class Count>
size_t pass_count(Codec& io) {
  size_t count = 0;
  io.number<Count>(count);
  return count;
}
template <class T>
void pass_array(Codec& io, size_t count) {
  if (count > 0 && io.is_reading()) io.in().need(least_encoded_size(count));
  std::vector<T> values(count);
  io.values(std::span(values));
}

/// The capacity of a buffer that grows as needed, which the stream holds less one.
size_t stored_capacity(Codec& io, const Table& table);

/// An encoded array of the first `count` ids.
template <Kind K>
void id_array(Codec& io, std::span<Id<K, u16>> ids, size_t count) {
  io.values(std::span(reinterpret_cast<u16*>(ids.data()), count));
}

/// Makes `to` the rows of `from` that `order` lists, in that order.
void copy_rows(List& to, const List& from, const std::vector<Row>& order);

/// How a mod's blob starts when it is a stream of its own.
struct BlobHeader {
  u32 version;
  std::string_view root_type;  ///< For a new blob. One that was read keeps its own.
};
void blob_header(Codec& io, TextValue& root_type, BlobHeader known);
/// Refuses any other version of a blob, so that its section stays opaque.
void require_version(Codec& io, size_t found, size_t known);

}  // namespace cityvc
