// Codec's encoded arrays: slots, columns and prefab collections.

#include "base/error.hpp"
#include "sections/codec.hpp"

namespace cityvc {
namespace {

/// Calls `use` with a value of the unsigned type of that many bytes.
template <class Use>
decltype(auto) with_width(size_t width, Use use) {
  switch (width) {
    case 1: return use(u8{});
    case 2: return use(u16{});
    case 4: return use(u32{});
    default: return use(u64{});
  }
}

template <class T>
bool decodes_to(ByteView bytes, std::span<const T> values) {
  // A changed array usually differs early, so try a short stretch first.
  for (const size_t count : {std::min<size_t>(values.size(), 512), values.size()}) {
    Buffer decoded(count * sizeof(T));
    StreamReader in(bytes);
    try {
      decode_array(in, std::span(reinterpret_cast<T*>(decoded.data()), count));
    } catch (const Error&) {
      return false;
    }
    if (std::memcmp(decoded.data(), values.data(), decoded.size()) != 0) return false;
    if (count == values.size()) return in.left() == 0;
  }
  return false;
}

}  // namespace

void Codec::need_array(size_t count) {
  if (mode_ == Mode::read) in_.need(least_encoded_size(count));
}

template <class T>
void Codec::values(std::span<T> values) {
  if (mode_ == Mode::read) {
    const size_t start = in_.position();
    decode_array(in_, values);
    provenance_.arrays.push_back(in_.since(start));
  } else if (mode_ == Mode::write) {
    const size_t index = arrays_written_++;
    if (values.empty()) return;
    if (index < source_->arrays.size() && decodes_to<T>(source_->arrays[index], values)) {
      out_.bytes.append(source_->arrays[index]);
    } else {
      encode_array<T>(out_, values);
    }
  }
}
template void Codec::values(std::span<u8>);
template void Codec::values(std::span<u16>);
template void Codec::values(std::span<u32>);
template void Codec::values(std::span<u64>);
template void Codec::values(std::span<float>);

void Codec::untyped_values(u8* memory, size_t count, size_t width, Scalar scalar) {
  if (scalar == Scalar::real) {
    values(std::span(reinterpret_cast<float*>(memory), count));
  } else {
    with_width(width, [&]<class T>(T) { values(std::span(reinterpret_cast<T*>(memory), count)); });
  }
}

template <class T>
Rows Codec::slots_from_words(Table& table, size_t first, size_t end, T* flags, size_t stride, u64 ignored) {
  ColumnBase& column = table.column(0);
  if (!is_reading()) {
    Rows rows = all(table);
    if (table.capacity() > end || first > 1) {
      rows = rows.where([&](Row row) { return table.slot_of(row) >= first && table.slot_of(row) < end; });
    }
    for (const Row row : rows)
      flags[(table.slot_of(row) - first) * stride] = static_cast<T>(column.number(row));
    return rows;
  }
  require(first >= table.capacity_, "two parts of the save claim the same slots");
  table.capacity_ = end;
  table.row_of_slot_.resize(end * sizeof(u32));
  const auto live_bits = static_cast<T>(~ignored);
  size_t live = 0;
  for (size_t i = 0; i < end - first; ++i) live += (flags[i * stride] & live_bits) != 0 ? 1 : 0;

  // Slots are scattered at random, so this collects them without a branch; the spare element takes the
  // misses.
  const size_t first_row = table.slot_of_row_.size();
  table.slot_of_row_.resize(first_row + live + 1);
  u32* slots = table.slot_of_row_.data() + first_row;
  for (size_t i = 0, found = 0; found < live; ++i) {
    slots[found] = static_cast<u32>(first + i);
    found += (flags[i * stride] & live_bits) != 0 ? 1 : 0;
  }
  table.slot_of_row_.pop_back();
  table.size_ += live;
  table.resize_columns();
  auto* row_of_slot = reinterpret_cast<u32*>(table.row_of_slot_.data());
  with_width(column.shape().width, [&]<class Held>(Held) {
    auto* cells = reinterpret_cast<Held*>(column.cell(Row{}));
    for (size_t i = 0; i < live; ++i) {
      row_of_slot[slots[i]] = static_cast<u32>(first_row + i);
      cells[first_row + i] = static_cast<Held>(flags[(slots[i] - first) * stride]);
    }
  });
  return {Row{static_cast<u32>(first_row)}, live};
}

Rows Codec::slots(Table& table, size_t first, size_t end, size_t width, u64 ignored) {
  begin(table.column(0));
  require(first <= end, "a buffer ends before it starts");
  need_array(end - first);
  return with_width(width != 0 ? width : table.column(0).shape().width, [&]<class T>(T) {
    Buffer words((end - first) * sizeof(T));
    const std::span flags(reinterpret_cast<T*>(words.data()), end - first);
    if (is_reading()) values(flags);
    Rows rows = slots_from_words(table, first, end, flags.data(), 1, ignored);
    if (!is_reading()) values(flags);
    return rows;
  });
}

Rows Codec::slots_from(Table& table, size_t first, size_t end, std::span<u32> flags, size_t stride) {
  return slots_from_words(table, first, end, flags.data(), stride, 0);
}

void Codec::spread(ColumnBase& column, const Rows& rows, size_t first, std::span<u32> values, size_t stride) {
  if (!begin(column)) return;
  for (const Row row : rows) {
    u32& value = values[(column.table().slot_of(row) - first) * stride];
    if (is_reading()) {
      column.set_number(row, 0, value);
    } else {
      value = static_cast<u32>(column.number(row));
    }
  }
}

/// Where a column's numbers sit in an array: those of the i-th row start at `start + i * stride`.
struct Codec::Part {
  ColumnBase* column;
  size_t start;
  size_t stride;
};

void Codec::gathered_array(const Rows& rows, std::span<const Part> parts, size_t count, size_t width) {
  need_array(count);
  Buffer memory(count * width);
  const Scalar scalar = parts.front().column->shape().scalar;
  if (is_reading()) untyped_values(memory.data(), count, width, scalar);
  for (const Part& part : parts) {
    const size_t elements = part.column->shape().count;
    with_width(width, [&]<class Wire>(Wire) {
      with_width(part.column->shape().width, [&]<class Held>(Held) {
        auto* cells = reinterpret_cast<Held*>(part.column->cell(Row{}));
        const bool reading = is_reading();
        for (size_t element = 0; count != 0 && element < elements; ++element) {
          Wire* wire = reinterpret_cast<Wire*>(memory.data()) + part.start + element;
          for (size_t i = 0; i < rows.size(); ++i) {
            Held& held = cells[rows[i].value * elements + element];
            if (reading) {
              held = static_cast<Held>(wire[i * part.stride]);
            } else {
              wire[i * part.stride] = static_cast<Wire>(held);
            }
          }
        }
      });
    });
  }
  if (!is_reading()) untyped_values(memory.data(), count, width, scalar);
}

void Codec::array(const Rows& rows, ColumnBase& column, size_t width) {
  if (!begin(column)) return;
  const Shape shape = column.shape();
  if (rows.is_contiguous() && (width == 0 || width == shape.width)) {
    untyped_values(column.cell(rows[0]), rows.size() * shape.count, shape.width, shape.scalar);
  } else {
    interleaved(rows, {&column}, width);
  }
}

void Codec::array_where_nonzero(TypedColumn<size_t, u16>& column, std::span<const u16> mask) {
  if (!begin(column)) return;
  const std::span<u16> cells = column.all();
  size_t count = cells.size() - std::ranges::count(mask, 0);
  if (count == cells.size()) {
    values(cells);
  } else if (is_reading()) {
    // Spread in place, from the back.
    values(cells.first(count));
    for (size_t i = cells.size(); i-- > 0 && count > 0;) {
      if (mask[i] != 0) cells[i] = std::exchange(cells[--count], 0);
    }
  } else {
    std::vector<u16> packed;
    packed.reserve(count);
    for (size_t i = 0; i < cells.size(); ++i) {
      if (mask[i] != 0) packed.push_back(cells[i]);
    }
    values(std::span(packed));
  }
}

void Codec::interleaved(const Rows& rows, std::initializer_list<ColumnBase*> columns, size_t width) {
  std::vector<Part> parts;
  size_t stride = 0;
  for (ColumnBase* column : columns) {
    if (!begin(*column)) continue;
    parts.push_back({column, stride, 0});
    stride += column->shape().count;
  }
  if (parts.empty()) return;
  for (Part& part : parts) part.stride = stride;
  gathered_array(rows, parts, stride * rows.size(), width != 0 ? width : parts.front().column->shape().width);
}

void Codec::concatenated(const Rows& rows, std::initializer_list<ColumnBase*> columns) {
  std::vector<Part> parts;
  size_t count = 0;
  for (ColumnBase* column : columns) {
    if (!begin(*column)) continue;
    parts.push_back({column, count, column->shape().count});
    count += rows.size() * column->shape().count;
  }
  if (!parts.empty()) gathered_array(rows, parts, count, parts.front().column->shape().width);
}

void Codec::slot_array(const Rows& rows, ColumnBase& column, size_t first, size_t end) {
  if (!begin(column)) return;
  need_array(end - first);
  const Shape shape = column.shape();
  Buffer memory((end - first) * shape.size());
  if (is_reading()) untyped_values(memory.data(), (end - first) * shape.count, shape.width, shape.scalar);
  for (const Row row : rows) {
    const size_t slot = column.table().slot_of(row);
    if (slot < first || slot >= end) continue;
    u8* wire = memory.data() + (slot - first) * shape.size();
    std::memcpy(is_reading() ? column.cell(row) : wire, is_reading() ? wire : column.cell(row), shape.size());
  }
  if (!is_reading()) untyped_values(memory.data(), (end - first) * shape.count, shape.width, shape.scalar);
}

void Codec::bit_array(const Rows& rows, ColumnBase& column) {
  if (!begin(column)) return;
  std::vector<u8> packed((rows.size() + 7) / 8);
  for (size_t i = 0; !is_reading() && i < rows.size(); ++i)
    packed[i / 8] |= static_cast<u8>((*column.cell(rows[i]) & 1) << i % 8);
  values(std::span(packed));
  for (size_t i = 0; is_reading() && i < rows.size(); ++i) *column.cell(rows[i]) = packed[i / 8] >> i % 8 & 1;
}

namespace {

u32* codes_of(ColumnBase& column) { return reinterpret_cast<u32*>(column.cell(Row{})); }

/// The table of a prefab collection being written. A name keeps the game's number for it where it can.
class PrefabTable {
 public:
  explicit PrefabTable(size_t size) : names_(size), taken_(size) {}

  size_t place(u32 code, const NullableText& name) {
    size_t position = code - 1;
    if (code == 0 || position >= names_.size() || (taken_[position] && names_[position] != name)) {
      position = names_.size();
      names_.emplace_back();
      taken_.push_back(false);
    }
    names_[position] = name;
    taken_[position] = true;
    return position;
  }
  std::vector<NullableText>& names() { return names_; }

 private:
  std::vector<NullableText> names_;
  std::vector<bool> taken_;
};

}  // namespace

void Codec::prefabs(std::initializer_list<PrefabUses> parts) {
  if (!begin(*parts.begin()->column) || mode_ == Mode::blank) return;
  size_t count = 0;
  for (const PrefabUses& part : parts) count += part.rows->size();
  std::vector<u16> indexes(count);
  auto index = indexes.begin();

  if (mode_ == Mode::write) {
    PrefabTable table(parts.begin()->column->pool().size() - 1);
    for (const auto [column, rows] : parts) {
      constexpr size_t unplaced = ~size_t{0};
      std::vector<size_t> positions(column->pool().size(), unplaced);
      for (const Row row : *rows) {
        const u32 code = codes_of(*column)[row.value];
        if (positions[code] == unplaced) positions[code] = table.place(code, column->pool()[code]);
        *index++ = static_cast<u16>(positions[code]);
      }
    }
    values(std::span(indexes));
    size_t size = table.names().size();
    number<u16>(size);
    for (NullableText& name : table.names()) text(name);
    return;
  }

  values(std::span(indexes));
  const auto size = in_.read<u16>();
  in_.need(size);
  std::vector<NullableText> names(size);
  for (NullableText& name : names) text(name);
  require(std::ranges::all_of(indexes, [&](u16 used) { return used < size; }),
          "a prefab number is outside its table");
  for (const auto [column, rows] : parts) {
    std::vector<u32> codes(size);
    for (u32 i = 0; i < size; ++i) codes[i] = column->pool().intern_at(i + 1, names[i]);
    for (const Row row : *rows) codes_of(*column)[row.value] = codes[*index++];
  }
}

}  // namespace cityvc
