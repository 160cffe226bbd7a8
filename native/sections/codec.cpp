// Codec's plain fields, texts and references to objects. Its arrays are in codec_arrays.cpp.

#include "sections/codec.hpp"

#include "base/error.hpp"

namespace cityvc {

void Codec::run(Section& section) {
  if (is_reading()) {
    for (Table* table : section.tables()) {
      for (size_t i = 0; i < table->column_count(); ++i) {
        table->column(i).stored_ = table->column(i).spec().in(format());
      }
    }
  }
  section.layout(*this);
}

std::string Codec::current_field() const {
  return current_ == nullptr ? "its start" : fmt::format("{}.{}", current_->table().name(), current_->name());
}

void Codec::require(bool condition, std::string_view reason) const {
  if (!condition) fail(is_reading() ? ErrorCode::damaged : ErrorCode::refused, "{}", reason);
}

const u8* Codec::take_past_end(size_t count) {
  if (mode_ != Mode::blank) in_.need(count);
  if (zeros_.size() < count) zeros_.resize(count);
  return zeros_.data();
}

void Codec::does_not_fit(size_t value) const {
  fail(ErrorCode::refused, "{} is more than the save format can hold at {}", value, current_field());
}

Rows Codec::sized(List& list, size_t size, size_t item_size) {
  if (mode_ == Mode::read) {
    current_ = &list.column(0);
    in_.need(item_size == 0 ? least_encoded_size(size) : size * item_size);
  }
  if (is_reading()) list.resize(size);
  if (list.size() != size)
    fail(ErrorCode::internal, "{} has {} items, not {}", list.name(), list.size(), size);
  return {Row{1}, size};
}

Rows Codec::all(const Table& table) {
  if (table.kind() == Kind::none || table.rows_in_slot_order_) return {Row{1}, table.size()};
  std::vector<Row> rows(table.size() + 1);
  size_t count = 0;
  for (size_t slot = 0; slot < table.capacity(); ++slot) {
    rows[count] = table.slot_row(slot);
    count += rows[count] ? 1 : 0;
  }
  rows.pop_back();
  return Rows(std::move(rows));
}

void Codec::text(NullableText& held) {
  if (mode_ == Mode::read) held = in_.read_text();
  if (mode_ == Mode::write) out_.write_text(held);
}

void Codec::text_field(Row row, ColumnBase& column) {
  if (!begin(column)) return;
  if (mode_ == Mode::write) out_.write_text(column.text(row));
  if (mode_ != Mode::read) return;
  if (NullableText text = in_.read_text()) column.set_number(row, 0, column.pool().append(std::move(text)));
}

bool Codec::has_prefab(Row row, ColumnBase& column) {
  if (!begin(column)) return false;
  u8 present = column.number(row) != 0 ? 1 : 0;
  value(present);
  return present == 1;
}

void Codec::skip_object() {
  const u8 object = in_.peek();
  in_.take(object >= new_marker ? 1 : 3);
  if (object != new_marker) return;
  const u8 type = in_.peek();
  require(type != null_marker, "a new object has no type");
  if (type == new_marker) {
    in_.take(1);
    provenance_.definitions.push_back("t" + in_.read_text().value_or(""));
    provenance_.definitions.emplace_back("o");
  } else {
    provenance_.definitions.push_back(fmt::format("o{}", in_.read<u16>()));
  }
}

void Codec::objects(Row row, ColumnBase& column, size_t count) {
  if (!begin(column) || mode_ == Mode::blank) return;
  if (mode_ == Mode::read) {
    const size_t start = in_.position();
    for (size_t i = 0; i < count; ++i) skip_object();
    const std::string_view bytes = as_text(in_.since(start));
    const bool all_null = bytes.size() == count;
    if (!all_null) column.set_number(row, 0, column.pool().append(std::string(bytes)));
  } else if (const NullableText& bytes = column.text(row)) {
    out_.bytes.append(as_bytes(*bytes));
  } else {
    out_.bytes.append(as_bytes(std::string(count, static_cast<char>(null_marker))));
  }
}

bool Codec::holds_only_objects(size_t count) {
  try {
    for (size_t i = 0; i < count; ++i) skip_object();
  } catch (const Error&) {
    return false;
  }
  return in_.left() == sizeof(u16);
}

void Codec::raw(Row row, ColumnBase& column, size_t count) {
  if (!begin(column)) return;
  if (is_reading()) {
    const std::string_view bytes = as_text({take(count), count});
    const bool all_zero = bytes.find_first_not_of('\0') == std::string_view::npos;
    if (!all_zero) column.set_number(row, 0, column.pool().append(std::string(bytes)));
  } else if (const NullableText& bytes = column.text(row); bytes) {
    require(bytes->size() == count, "bytes from a save of another format cannot be carried over");
    out_.bytes.append(as_bytes(*bytes));
  } else {
    out_.bytes.extend(count);
  }
}

void Codec::shared_text(Row row, ColumnBase& text, ColumnBase& index) {
  if (!begin(text) || mode_ == Mode::blank) return;
  if (mode_ == Mode::write) {
    if (index.number(row) != 0) {
      out_.write(static_cast<u16>(index.number(row) - 1));
      return;
    }
    out_.write(text.text(row) ? new_marker : null_marker);
    if (!text.text(row)) return;
    out_.write_text(text.text(row));
    provenance_.definitions.push_back("s" + *text.text(row));
  } else if (in_.peek() < new_marker) {
    index.set_number(row, 0, in_.read<u16>() + 1);
  } else if (in_.read<u8>() == new_marker) {
    text_field(row, text);
    provenance_.definitions.push_back("s" + text.text(row).value_or(""));
  }
}

}  // namespace cityvc
