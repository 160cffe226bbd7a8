#pragma once

// A section's data is held in tables, one column per field. A column is a struct member that carries its own
// description, so typed code reads `nodes.position[id]` while generic code walks `table.columns()`.
//
// Only live objects have rows. Row 0 is all zeros and stands for every dead or impossible slot, so following
// a stale reference is always safe.

#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sections/field.hpp"
#include "stream/stream.hpp"

namespace cityvc {

struct Row {
  u32 value = 0;
  explicit operator bool() const { return value != 0; }
};

class Table;

/// The strings of a text column. A cell holds a code: 0 for no text, else a position here plus one.
class TextPool {
 public:
  const NullableText& operator[](u32 code) const { return texts_[code]; }
  /// One more than the highest code.
  u32 size() const { return static_cast<u32>(texts_.size()); }
  u32 append(NullableText text);
  /// The code of this text, which is added if new.
  u32 intern(const NullableText& text);
  /// The same, but takes the code `wanted` where that is free, to keep the game's own prefab numbers.
  u32 intern_at(u32 wanted, const NullableText& text);

 private:
  std::vector<NullableText> texts_{std::nullopt};
  std::unordered_map<std::string, u32> codes_;
  u32 indexed_ = 1;
};

class ColumnBase {
 public:
  ColumnBase(Table* table, std::string_view name, FieldSpec spec, Shape shape);

  std::string_view name() const { return name_; }
  const FieldSpec& spec() const { return spec_; }
  Shape shape() const { return shape_; }
  /// Whether this save stores the field. If not, it reads as zero.
  bool stored() const { return stored_; }

  u8* cell(Row row) { return cells_.data() + row.value * shape_.size(); }
  const u8* cell(Row row) const { return cells_.data() + row.value * shape_.size(); }
  /// The bits of one scalar of a cell, zero-extended.
  u64 number(Row row, size_t element = 0) const {
    const u8* at = cell(row) + element * shape_.width;
    switch (shape_.width) {
      case 1: return *at;
      case 2: return *reinterpret_cast<const u16*>(at);
      case 4: return *reinterpret_cast<const u32*>(at);
      default: return *reinterpret_cast<const u64*>(at);
    }
  }
  void set_number(Row row, size_t element, u64 value) {
    std::memcpy(cell(row) + element * shape_.width, &value, shape_.width);
  }
  /// For a column of references: what one scalar of a cell points at, if anything.
  InstanceId reference(Row row, size_t element = 0) const {
    const auto value = static_cast<u32>(number(row, element));
    if (shape_.refers_to == Kind::instance)
      return InstanceId{value}.slot() == 0 ? InstanceId{} : InstanceId{value};
    return value == 0 ? InstanceId{} : InstanceId::of(shape_.refers_to, std::min<u32>(value, 0xFFFFFF));
  }
  void set_reference(Row row, size_t element, InstanceId target) {
    set_number(row, element, shape_.refers_to == Kind::instance ? target.value : target.slot());
  }
  /// For a text column.
  const NullableText& text(Row row) const { return pool_[static_cast<u32>(number(row))]; }
  const TextPool& pool() const { return pool_; }
  TextPool& pool() { return pool_; }

  /// These compare with, or copy from, the same field of any city.
  bool same_value(Row row, const ColumnBase& other, Row other_row) const;
  void copy_value(Row row, const ColumnBase& from, Row from_row);
  /// Of a flags word, only the player's bits count.
  bool same_edit(Row row, const ColumnBase& other, Row other_row) const;
  void copy_edit(Row row, const ColumnBase& from, Row from_row);
  bool is_flags() const { return spec_.player_bits != ~u64{0}; }
  u64 player_bits(Row row) const;

 protected:
  const Table& table() const {
    return *reinterpret_cast<const Table*>(reinterpret_cast<const char*>(this) - offset_);
  }
  /// Throws `internal` for row 0, which must stay zero.
  Row writable(Row row) const {
    if (!row) no_such_row();
    return row;
  }
  Buffer cells_;

 private:
  friend class Table;
  friend class Codec;
  [[noreturn]] void no_such_row() const;

  // Members find each other by offset, so that a section can be copied like any value.
  std::ptrdiff_t offset_;
  Shape shape_;
  bool stored_ = false;
  std::string_view name_;
  FieldSpec spec_;
  TextPool pool_;
};

/// Slots, lists, grids and a section's own single values are all tables.
class Table : protected Roles {
 public:
  /// Of a table of slots, what it holds; otherwise `none`.
  Kind kind() const { return kind_; }
  /// Of a list with one row for each slot of some kind, live or not: that kind.
  Kind indexed_by() const { return indexed_by_; }
  std::string_view name() const { return name_; }
  /// Live objects, or a list's length.
  size_t size() const { return size_; }
  /// One more than the highest slot that this save can hold.
  size_t capacity() const { return kind_ == Kind::none ? size_ : capacity_; }

  size_t column_count() const { return column_offsets_.size(); }
  const ColumnBase& column(size_t index) const {
    return *reinterpret_cast<const ColumnBase*>(reinterpret_cast<const char*>(this) + column_offsets_[index]);
  }
  ColumnBase& column(size_t index) { return const_cast<ColumnBase&>(std::as_const(*this).column(index)); }
  std::vector<const ColumnBase*> columns() const;

  /// In a list, the slot is the position.
  Row row_at(size_t slot) const { return kind_ == Kind::none ? list_row(slot) : slot_row(slot); }
  Row list_row(size_t index) const { return {index < size_ ? static_cast<u32>(index + 1) : 0}; }
  Row slot_row(size_t slot) const {
    return {slot < capacity_ ? reinterpret_cast<const u32*>(row_of_slot_.data())[slot] : 0};
  }
  u32 slot_of(Row row) const { return kind_ == Kind::none ? row.value - 1 : slot_of_row_[row.value]; }

  /// Visits rows in the order of their creation, which for a table just read is the order of slots.
  /// Rows may be added and removed meanwhile; added ones are not visited.
  template <class Item>
  class Live;
  Live<Row> rows() const;

  /// Makes a free slot live, with every field zero. The caller must give it flags, or the game sees no
  /// object.
  Row insert_slot(size_t slot);
  void erase_slot(size_t slot);
  /// Copies every field that both saves store, references as they are.
  void copy_row(Row row, const Table& from, Row from_row);
  void clear_row(Row row);
  /// The first column that differs in a stored value, "slots" if the live slots do, or nothing.
  std::string_view first_difference(const Table& other) const;

 protected:
  Table(std::string_view name, Kind kind, Kind indexed_by)
      : name_(name), kind_(kind), indexed_by_(indexed_by) {}
  void resize_list(size_t size);
  void keep_rows(const std::vector<bool>& kept);

 private:
  friend class ColumnBase;
  friend class Codec;
  static constexpr u32 dead = ~u32{0};
  size_t row_end() const { return kind_ == Kind::none ? size_ + 1 : slot_of_row_.size(); }
  bool is_live(size_t row) const { return kind_ == Kind::none || slot_of_row_[row] != dead; }
  void resize_columns();

  std::string_view name_;
  Kind kind_;
  Kind indexed_by_;
  std::vector<std::ptrdiff_t> column_offsets_;
  size_t size_ = 0;
  size_t capacity_ = 0;
  Buffer row_of_slot_;
  std::vector<u32> slot_of_row_{dead};
  bool rows_in_slot_order_ = true;  ///< And none is dead.
};

template <class Item>
class Table::Live {
 public:
  explicit Live(const Table& table) : table_(&table), end_(table.row_end()) { ++*this; }

  Live begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t /*end*/) const { return row_ >= end_; }
  Live& operator++() {
    do {
      ++row_;
    } while (row_ < end_ && !table_->is_live(row_));
    return *this;
  }
  Item operator*() const {
    if constexpr (std::is_same_v<Item, Row>) {
      return Row{row_};
    } else {
      return Item::of(table_->slot_of_row_[row_]);
    }
  }

 private:
  const Table* table_;
  size_t end_;
  u32 row_ = 0;
};

inline Table::Live<Row> Table::rows() const { return Live<Row>(*this); }

/// `Key` is an id, or `size_t` for a position in a list.
template <class Key>
Row row_for(const Table& table, Key key) {
  if constexpr (std::is_same_v<Key, size_t>) {
    return table.list_row(key);
  } else {
    return table.slot_row(key.value);
  }
}

template <class Key, class T>
class TypedColumn : public ColumnBase {
 public:
  TypedColumn(Table* table, std::string_view name, FieldSpec spec)
      : ColumnBase(table, name, spec, shape_of<T>) {}

  const T& operator[](Row row) const { return reinterpret_cast<const T*>(cells_.data())[row.value]; }
  const T& operator[](Key key) const { return (*this)[row_for(table(), key)]; }
  /// For writing. The object must be live.
  T& at(Row row) { return reinterpret_cast<T*>(cells_.data())[writable(row).value]; }
  T& at(Key key) { return at(row_for(table(), key)); }

  /// A whole list or grid.
  std::span<const T> all() const requires std::is_same_v<Key, size_t> {
    return {&(*this)[Row{}] + 1, table().size()};
  }
  std::span<T> all() requires std::is_same_v<Key, size_t> {
    return {reinterpret_cast<T*>(cells_.data()) + 1, table().size()};
  }
};

/// Prefab names and other strings. Also bytes of varying length that we carry unread.
template <class Key>
class TypedTextColumn : public ColumnBase {
 public:
  TypedTextColumn(Table* table, std::string_view name, FieldSpec spec)
      : ColumnBase(table, name, spec, {Scalar::text, sizeof(u32)}) {}

  /// Equal within one column means the same text; between cities it means nothing.
  u32 code(Key key) const { return static_cast<u32>(number(row_for(table(), key))); }
  /// Null reads as empty.
  std::string_view operator[](Row row) const {
    const NullableText& value = text(row);
    return value ? std::string_view(*value) : std::string_view();
  }
  std::string_view operator[](Key key) const { return (*this)[row_for(table(), key)]; }
  void set(Key key, std::string_view value) {
    set_number(writable(row_for(table(), key)), 0, pool().intern(std::string(value)));
  }
  void clear(Key key) { set_number(writable(row_for(table(), key)), 0, 0); }
};

class Section;
void attach(Section* section, Table* table);

/// One of the game's buffers. The first column is the flags word that makes a slot live.
template <class SlotId>
class SlotTable : public Table {
 public:
  using Key = SlotId;
  template <class T>
  using Column = TypedColumn<SlotId, T>;
  using TextColumn = TypedTextColumn<SlotId>;

  SlotTable(Section* section, std::string_view name) : Table(name, SlotId::kind, Kind::none) {
    attach(section, this);
  }

  bool contains(SlotId id) const { return static_cast<bool>(slot_row(id.value)); }
  Row row(SlotId id) const { return slot_row(id.value); }
  Live<SlotId> ids() const { return Live<SlotId>(*this); }
  Row insert(SlotId id) { return insert_slot(id.value); }
  void erase(SlotId id) { erase_slot(id.value); }
};

/// Items or grid cells, by position.
class List : public Table {
 public:
  template <class T>
  using Column = TypedColumn<size_t, T>;
  using TextColumn = TypedTextColumn<size_t>;

  List(Section* section, std::string_view name, Kind indexed_by = Kind::none)
      : Table(name, Kind::none, indexed_by) {
    attach(section, this);
  }

  void resize(size_t size) { resize_list(size); }
  /// Returns the new item's position.
  size_t append() {
    resize_list(size() + 1);
    return size() - 1;
  }
  /// Removes the positions for which `unwanted` is true, keeping the order of the rest.
  template <class Predicate>
  void erase_if(Predicate unwanted) {
    std::vector<bool> kept(size());
    for (size_t index = 0; index < size(); ++index) kept[index] = !unwanted(index);
    keep_rows(kept);
  }
};

}  // namespace cityvc
