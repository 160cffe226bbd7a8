#include "sections/table.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace cityvc {
namespace {

/// Rows that follow each other in both tables, so that whole stretches compare at once.
struct Stretch {
  Row ours;
  Row theirs;
  u32 count;
};

bool nearly_same(const ColumnBase& a, const ColumnBase& b, Stretch stretch) {
  const auto* left = reinterpret_cast<const float*>(a.cell(stretch.ours));
  const auto* right = reinterpret_cast<const float*>(b.cell(stretch.theirs));
  return std::equal(left, left + size_t{stretch.count} * a.shape().count, right, [](float x, float y) {
    return std::bit_cast<u32>(x) == std::bit_cast<u32>(y) || std::abs(x - y) <= 1e-3F * (1 + std::abs(x));
  });
}

}  // namespace

u32 TextPool::append(NullableText text) {
  texts_.push_back(std::move(text));
  return size() - 1;
}

u32 TextPool::intern(const NullableText& text) {
  if (!text) return 0;
  for (; indexed_ < size(); ++indexed_) {
    if (texts_[indexed_]) codes_.emplace(*texts_[indexed_], indexed_);
  }
  const auto found = codes_.find(*text);
  return found != codes_.end() ? found->second : append(text);
}

u32 TextPool::intern_at(u32 wanted, const NullableText& text) {
  if (wanted >= size()) texts_.resize(wanted + 1);
  if (texts_[wanted] == text) return wanted;
  if (texts_[wanted]) return intern(text);
  texts_[wanted] = text;
  indexed_ = std::min(indexed_, wanted);
  return wanted;
}

ColumnBase::ColumnBase(Table* table, std::string_view name, FieldSpec spec, Shape shape)
    : cells_(shape.size() * table->row_end()),
      offset_(reinterpret_cast<char*>(this) - reinterpret_cast<char*>(table)),
      shape_(shape),
      name_(name),
      spec_(spec) {
  table->column_offsets_.push_back(offset_);
}

void ColumnBase::no_such_row() const {
  fail(ErrorCode::internal, "a write to {}.{} of an object that does not exist", table().name(), name_);
}

bool ColumnBase::same_value(Row row, const ColumnBase& other, Row other_row) const {
  if (shape_.scalar == Scalar::text) return text(row) == other.text(other_row);
  if (shape_.count == 1) return number(row) == other.number(other_row);
  return std::memcmp(cell(row), other.cell(other_row), shape_.size()) == 0;
}

void ColumnBase::copy_value(Row row, const ColumnBase& from, Row from_row) {
  if (!stored_ || !from.stored_) return;
  if (shape_.scalar == Scalar::text && this != &from) {
    set_number(writable(row), 0, pool_.intern(from.text(from_row)));
  } else {
    std::memmove(cell(writable(row)), from.cell(from_row), shape_.size());
  }
}

u64 ColumnBase::player_bits(Row row) const {
  const u64 flags = number(row);
  return flags & (spec_.player_bits | ((flags & spec_.condition) != 0 ? spec_.conditional_bits : 0));
}

bool ColumnBase::same_edit(Row row, const ColumnBase& other, Row other_row) const {
  // A field that a game update or a mod added is nobody's edit.
  if (!stored_ || !other.stored_) return true;
  if (spec_.rounds) return nearly_same(*this, other, {row, other_row, 1});
  return is_flags() ? player_bits(row) == other.player_bits(other_row) : same_value(row, other, other_row);
}

void ColumnBase::copy_edit(Row row, const ColumnBase& from, Row from_row) {
  if (!is_flags()) {
    copy_value(row, from, from_row);
  } else if (stored_ && from.stored_) {
    const u64 flags = from.number(from_row);
    const u64 mask = spec_.player_bits | ((flags & spec_.condition) != 0 ? spec_.conditional_bits : 0);
    set_number(writable(row), 0, (number(row) & ~mask) | (flags & mask));
  }
}

std::vector<const ColumnBase*> Table::columns() const {
  std::vector<const ColumnBase*> all;
  for (size_t i = 0; i < column_count(); ++i) all.push_back(&column(i));
  return all;
}

void Table::resize_columns() {
  for (size_t i = 0; i < column_count(); ++i) column(i).cells_.resize(row_end() * column(i).shape().size());
}

Row Table::insert_slot(size_t slot) {
  if (slot >= capacity_ || slot_row(slot))
    fail(ErrorCode::internal, "slot {} of {} is not free", slot, name_);
  const Row row{static_cast<u32>(slot_of_row_.size())};
  rows_in_slot_order_ = rows_in_slot_order_ && (size_ == 0 || slot_of_row_.back() < slot);
  slot_of_row_.push_back(static_cast<u32>(slot));
  reinterpret_cast<u32*>(row_of_slot_.data())[slot] = row.value;
  ++size_;
  resize_columns();
  return row;
}

void Table::erase_slot(size_t slot) {
  const Row row = slot_row(slot);
  if (!row) return;
  slot_of_row_[row.value] = dead;
  reinterpret_cast<u32*>(row_of_slot_.data())[slot] = 0;
  rows_in_slot_order_ = false;
  --size_;
}

void Table::copy_row(Row row, const Table& from, Row from_row) {
  for (size_t i = 0; i < column_count(); ++i) column(i).copy_value(row, from.column(i), from_row);
}

void Table::clear_row(Row row) {
  for (size_t i = 0; i < column_count(); ++i) std::memset(column(i).cell(row), 0, column(i).shape().size());
}

void Table::resize_list(size_t size) {
  size_ = size;
  resize_columns();
}

void Table::keep_rows(const std::vector<bool>& kept) {
  size_t count = 0;
  for (size_t index = 0; index < size_; ++index) {
    if (!kept[index]) continue;
    for (size_t i = 0; count != index && i < column_count(); ++i) {
      std::memcpy(column(i).cell(list_row(count)), column(i).cell(list_row(index)), column(i).shape().size());
    }
    ++count;
  }
  resize_list(count);
}

namespace {

bool same_texts(const ColumnBase& a, const ColumnBase& b, Stretch stretch, std::vector<u32>& known_equal) {
  for (u32 i = 0; i < stretch.count; ++i) {
    const Row ours{stretch.ours.value + i};
    const Row theirs{stretch.theirs.value + i};
    u32& twin = known_equal[a.number(ours)];
    if (twin == b.number(theirs)) continue;
    if (!a.same_value(ours, b, theirs)) return false;
    twin = static_cast<u32>(b.number(theirs));
  }
  return true;
}

bool same_column(const ColumnBase& a, const ColumnBase& b, const std::vector<Stretch>& stretches) {
  std::vector<u32> known_equal(a.pool().size(), ~u32{0});
  return std::ranges::all_of(stretches, [&](Stretch stretch) {
    if (a.shape().scalar == Scalar::text) return same_texts(a, b, stretch, known_equal);
    if (a.spec().rounds) return nearly_same(a, b, stretch);
    return std::memcmp(a.cell(stretch.ours), b.cell(stretch.theirs), stretch.count * a.shape().size()) == 0;
  });
}

}  // namespace

std::string_view Table::first_difference(const Table& other) const {
  if (size_ != other.size_) return "slots";
  std::vector<Stretch> stretches;
  if (kind_ == Kind::none) {
    stretches.push_back({Row{1}, Row{1}, static_cast<u32>(size_)});
  } else {
    for (const Row row : rows()) {
      const Row twin = other.slot_row(slot_of(row));
      if (!twin) return "slots";
      Stretch* last = stretches.empty() ? nullptr : &stretches.back();
      if (last != nullptr && last->ours.value + last->count == row.value &&
          last->theirs.value + last->count == twin.value) {
        ++last->count;
      } else {
        stretches.push_back({row, twin, 1});
      }
    }
  }
  for (size_t i = 0; i < column_count(); ++i) {
    if (column(i).stored() && !same_column(column(i), other.column(i), stretches)) return column(i).name();
  }
  return {};
}

}  // namespace cityvc
