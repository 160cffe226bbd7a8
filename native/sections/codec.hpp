#pragma once

// The verbs of a layout. Each moves data between a section's columns and the stream, in whichever direction
// the codec runs, and does nothing for a field that the format lacks.

#include <algorithm>

#include "sections/section.hpp"
#include "stream/encoded_array.hpp"

namespace cityvc {

/// What a layout may depend on besides its own bytes.
struct SaveContext {
  Format format = newest_format;
  u32 game_version = 0;
  /// The keys that mods which resize the game's buffers have set, such as "User/More Vehicles".
  std::vector<std::string> overrides;

  bool has_override(std::string_view key) const {
    return std::ranges::find(overrides, key) != overrides.end();
  }
};

/// What the bytes of a section or side table held besides its values.
struct Provenance {
  /// Each encoded array, in order. One whose values have not changed is written back from here.
  std::vector<ByteView> arrays;
  /// The shared strings, types and objects that it introduces, in order, as a letter (s, t, o) and a name.
  /// Later sections and the tail of queued objects point at them by number, so this must never change.
  std::vector<std::string> definitions;
};

/// Some rows of a table, in the order of their slots.
class Rows {
 public:
  Rows(Row first, size_t count) : first_(first.value), count_(count) {}
  explicit Rows(std::vector<Row> listed) : count_(listed.size()), listed_(std::move(listed)) {}

  size_t size() const { return count_; }
  bool is_contiguous() const { return listed_.empty(); }
  Row operator[](size_t index) const {
    return is_contiguous() ? Row{static_cast<u32>(first_ + index)} : listed_[index];
  }
  template <class Predicate>
  Rows where(Predicate wanted) const {
    size_t count = 0;
    for (const Row row : *this) count += wanted(row) ? 1 : 0;
    if (count == count_) return *this;
    std::vector<Row> kept;
    kept.reserve(count);
    for (const Row row : *this) {
      if (wanted(row)) kept.push_back(row);
    }
    return Rows(std::move(kept));
  }

  struct Iterator {
    const Rows* rows;
    size_t index;
    Row operator*() const { return (*rows)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, count_}; }

 private:
  u32 first_ = 1;
  size_t count_;
  std::vector<Row> listed_;
};

/// Names the three-byte encoding in `count<U24>` and `field_as<U24>`.
struct U24 {};

class Codec {
 public:
  /// The single row of a section's own values.
  static constexpr Row own{1};

  static Codec reader(ByteView bytes, const SaveContext& context) {
    return {Mode::read, bytes, context, nullptr};
  }
  /// Reads zeros and nulls without end, which gives a section of a new city its grids and capacities.
  static Codec blank(const SaveContext& context) { return {Mode::blank, {}, context, nullptr}; }
  static Codec writer(const SaveContext& context, const Provenance& source) {
    return {Mode::write, {}, context, &source};
  }

  /// Runs the section's own layout, between its tags.
  void run(Section& section);
  StreamReader& in() { return in_; }
  StreamWriter& out() { return out_; }
  Provenance& provenance() { return provenance_; }
  /// The field last begun, for saying where decoding stopped.
  std::string current_field() const;

  const SaveContext& context() const { return *context_; }
  Format format() const { return context_->format; }
  /// For the rare layout that must convert between its stored and its held form.
  bool is_reading() const { return mode_ != Mode::write; }
  /// For a layout whose section does not start as all zeros in a new city.
  bool is_blank() const { return mode_ == Mode::blank; }
  /// Throws `damaged` with this reason unless the condition holds.
  void require(bool condition, std::string_view reason) const;
  /// Says that this save stores a field that its format alone does not promise.
  static void adopt(ColumnBase& column) { column.stored_ = true; }

  // Which objects exist.

  /// The table's flags as an encoded array over slots [first, end), which also sets its capacity. Returns the
  /// live ones. `width` is in bytes, where the stream's differs from the column's; `ignored` bits alone do
  /// not make a slot live.
  Rows slots(Table& table, size_t first, size_t end, size_t width = 0, u64 ignored = 0);
  /// The same for flags that share an array: `flags[i * stride]` belongs to slot `first + i`, and is filled
  /// when writing. `spread` does likewise for another field that is stored for dead slots too.
  Rows slots_from(Table& table, size_t first, size_t end, std::span<u32> flags, size_t stride);
  void spread(ColumnBase& column, const Rows& rows, size_t first, std::span<u32> values, size_t stride);
  /// A list's length as a `Count`. Its items take at least `item_size` bytes each; 0 for encoded arrays.
  template <class Count>
  Rows count(List& list, size_t item_size) {
    size_t size = list.size();
    number<Count>(size);
    return sized(list, size, item_size);
  }
  /// A list or grid whose length the layout knows.
  Rows sized(List& list, size_t size, size_t item_size = 0);
  /// Every live row.
  static Rows all(const Table& table);

  // Encoded arrays.

  /// One array for each column. A cell of several numbers gives them one after another.
  template <class... Columns>
  void arrays(const Rows& rows, Columns&... columns) {
    (array(rows, columns), ...);
  }
  /// `width` is in bytes, where the stream's differs from the column's.
  void array(const Rows& rows, ColumnBase& column, size_t width = 0);
  /// An array of only those cells of a grid where `mask` is not zero.
  void array_where_nonzero(TypedColumn<size_t, u16>& column, std::span<const u16> mask);
  /// One array that takes a value from each column in turn, row by row.
  void interleaved(const Rows& rows, std::initializer_list<ColumnBase*> columns, size_t width = 0);
  /// One array that holds all of the first column, then all of the second, and so on.
  void concatenated(const Rows& rows, std::initializer_list<ColumnBase*> columns);
  /// An array with a value for every slot in [first, end), zero for the dead.
  void slot_array(const Rows& rows, ColumnBase& column, size_t first, size_t end);
  /// Eight booleans to a byte, from a column of bytes.
  void bit_array(const Rows& rows, ColumnBase& column);
  /// An array held by the layout itself. T is u8, u16, u32, u64 or float.
  template <class T>
  void values(std::span<T> values);

  struct PrefabUses {
    ColumnBase* column;
    const Rows* rows;
  };
  /// A PrefabCollection: one index for each row of each part, then their table of names.
  void prefabs(std::initializer_list<PrefabUses> parts);
  void prefabs(const Rows& rows, ColumnBase& column) { prefabs({{&column, &rows}}); }

  // Plain fields.

  /// Each column's value for one row. An id of 32 bits takes three bytes, and text is a unique string.
  template <class... Columns>
  void fields(Row row, Columns&... columns) {
    (field(row, columns), ...);
  }
  /// The same, row after row.
  template <class... Columns>
  void records(const Rows& rows, Columns&... columns) {
    for (const Row row : rows) fields(row, columns...);
  }
  template <class Key, class T>
  void field(Row row, TypedColumn<Key, T>& column) {
    if (begin(column)) value(column.at(row));
  }
  void field(Row row, TypedTextColumn<size_t>& column) { text_field(row, column); }
  template <Kind K, class Number>
  void field(Row row, TypedTextColumn<Id<K, Number>>& column) {
    text_field(row, column);
  }
  /// A number that this format stores narrower than its column.
  template <class Wire>
  void field_as(Row row, ColumnBase& column) {
    if (!begin(column)) return;
    size_t held = column.number(row);
    number<Wire>(held);
    if (is_reading()) column.set_number(row, 0, held);
  }
  /// A boolean that says whether a later prefab collection has an entry for this row. Returns it.
  bool has_prefab(Row row, ColumnBase& column);
  /// References to `count` queued objects (guides, milestones), kept as bytes in a text column.
  void objects(Row row, ColumnBase& column, size_t count);
  /// Whether the bytes left are exactly `count` such references and a closing tag. It consumes them.
  bool holds_only_objects(size_t count);
  /// `count` bytes kept unread in a text column. Null stands for zeros.
  void raw(Row row, ColumnBase& column, size_t count);
  /// A shared string: either `text` introduces it, or `index` is its number in the save's table plus one.
  void shared_text(Row row, ColumnBase& text, ColumnBase& index);

  // Values held by the layout itself.

  template <class T>
  void value(T& held) {
    constexpr Shape shape = shape_of<T>;
    using Unit = Unsigned<shape.width>;
    auto* memory = reinterpret_cast<u8*>(&held);
    if constexpr (shape.width == 4 && shape.refers_to != Kind::none && shape.refers_to != Kind::instance) {
      for (size_t i = 0; i < shape.count; ++i) u24(reinterpret_cast<u32*>(memory)[i]);
    } else if (is_reading()) {
      copy_swapped<Unit, shape.count>(memory, take(sizeof(T)));
    } else {
      copy_swapped<Unit, shape.count>(out_.bytes.extend(sizeof(T)), memory);
    }
  }
  /// An unsigned number stored as `Wire`. Writing one that does not fit is refused.
  template <class Wire>
  void number(size_t& held) {
    constexpr size_t width = std::is_same_v<Wire, U24> ? 3 : sizeof(Wire);
    if (!is_reading() && width < 8 && (held >> (8 * width % 64)) != 0) does_not_fit(held);
    std::conditional_t<width == 3, u32, Unsigned<width>> narrow{};
    narrow = static_cast<decltype(narrow)>(held);
    if constexpr (width == 3) {
      u24(narrow);
    } else {
      value(narrow);
    }
    held = narrow;
  }
  void text(NullableText& held);

 private:
  enum class Mode : u8 { read, blank, write };
  Codec(Mode mode, ByteView bytes, const SaveContext& context, const Provenance* source)
      : mode_(mode), in_(bytes), context_(&context), source_(source) {}

  template <class Unit, size_t Count>
  static void copy_swapped(u8* to, const u8* from) {
    for (size_t i = 0; i < Count; ++i) {
      const auto unit = load_big_endian<Unit>(from + i * sizeof(Unit));
      std::memcpy(to + i * sizeof(Unit), &unit, sizeof(Unit));
    }
  }
  bool begin(const ColumnBase& column) {
    current_ = &column;
    return column.stored();
  }
  const u8* take(size_t count) { return in_.left() >= count ? in_.take(count) : take_past_end(count); }
  void u24(u32& held) {
    if (is_reading()) {
      const u8* bytes = take(3);
      held = u32{bytes[0]} << 16 | load_big_endian<u16>(bytes + 1);
    } else {
      out_.write_u24(held);
    }
  }
  const u8* take_past_end(size_t count);
  [[noreturn]] void does_not_fit(size_t value) const;
  void text_field(Row row, ColumnBase& column);
  void skip_object();
  void need_array(size_t count);
  /// Moves `count` numbers of `width` bytes between the stream and memory.
  void untyped_values(u8* memory, size_t count, size_t width, Scalar scalar);
  struct Part;
  void gathered_array(const Rows& rows, std::span<const Part> parts, size_t count, size_t width);
  template <class T>
  Rows slots_from_words(Table& table, size_t first, size_t end, T* flags, size_t stride, u64 ignored);

  Mode mode_;
  StreamReader in_;
  StreamWriter out_;
  const SaveContext* context_;
  const Provenance* source_;
  Provenance provenance_;
  size_t arrays_written_ = 0;
  const ColumnBase* current_ = nullptr;
  Buffer zeros_;
};

}  // namespace cityvc
