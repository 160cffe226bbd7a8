#include "sections/parts.hpp"

#include <fmt/core.h>

namespace cityvc {
namespace {

std::string from_zeros(const SaveContext& context, const std::function<void(Codec&)>& walk) {
  const Provenance none;
  Codec writer = Codec::writer(context, none);
  walk(writer);
  return std::string(as_text(writer.out().bytes.view()));
}

}  // namespace

void carried(Codec& io, Row row, ColumnBase& column, const std::function<void(Codec&)>& walk) {
  if (!column.stored() || io.is_blank()) return;
  if (!io.is_reading()) {
    const NullableText& bytes = column.text(row);
    io.out().bytes.append(as_bytes(bytes ? *bytes : from_zeros(io.context(), walk)));
    return;
  }
  Codec reader = Codec::reader(io.in().rest(), io.context());
  walk(reader);
  const size_t size = reader.in().position();
  io.raw(row, column, size);
  if (!column.text(row)) column.set_number(row, 0, column.pool().append(std::string(size, '\0')));
  if (column.text(row) == from_zeros(io.context(), walk)) column.set_number(row, 0, 0);
}

void pass_bytes(Codec& io, size_t count) {
  if (io.is_reading()) {
    io.in().take(count);
  } else {
    io.out().bytes.extend(count);
  }
}

void pass_text(Codec& io) {
  NullableText text;
  io.text(text);
}

size_t stored_capacity(Codec& io, const Table& table) {
  if (io.is_blank()) return 256;
  size_t last = io.is_reading() ? 0 : table.capacity() - 1;
  io.number<u16>(last);
  return last + 1;
}

void copy_rows(List& to, const List& from, const std::vector<Row>& order) {
  to.resize(order.size());
  for (size_t i = 0; i < order.size(); ++i) to.copy_row(to.list_row(i), from, order[i]);
}

void require_version(Codec& io, size_t found, size_t known) {
  io.require(io.is_blank() || found == known,
             fmt::format("it is of version {}, and cityvc knows only version {}", found, known));
}

void blob_header(Codec& io, TextValue& root_type, BlobHeader known) {
  Codec::adopt(root_type);
  if (io.is_blank()) {
    root_type.assign(known.root_type);
    return;
  }
  u32 version = known.version;
  io.value(version);
  require_version(io, version, known.version);
  constexpr RawBytes<2> new_object{new_marker, new_marker};
  RawBytes<2> markers = new_object;
  io.value(markers);
  io.require(markers == new_object, "it does not start with an object");
  io.field(Codec::own, root_type);
}

}  // namespace cityvc
