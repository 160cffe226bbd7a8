#pragma once

// Writes a manager's bytes from a description of the stream, without any layout, and then checks a layout
// against them. Every field gets a value of its own, so two that trade places are noticed.

#include <map>
#include <tuple>

#include "sections/codec.hpp"

namespace cityvc::test {

/// Lists of columns are separated by spaces. A column's name may start with its table's, as in
/// `nodes.prefab`.
class ByHand {
 public:
  explicit ByHand(Format format = newest_format) : context{.format = format, .game_version = 0x0D400000} {}

  SaveContext context;

  /// What follows is about these slots or positions of a table.
  ByHand& on(const std::string& table, std::vector<size_t> slots = {0});
  /// What follows is about the section's own values.
  ByHand& own() { return on("values"); }

  // Encoded arrays, whose numbers have `width` bytes. A width of `real` stands for floats.
  static constexpr int real = 0;
  /// An array for each column, with a value for each slot.
  ByHand& arrays(int width, std::string_view columns);
  /// One array: every column of the first slot, then of the next.
  ByHand& by_slot(int width, std::string_view columns);
  /// One array: every slot of the first column, then of the next.
  ByHand& by_column(int width, std::string_view columns);
  /// One array over all slots in [first, end), zero for the others. With `paired`, a slot's columns are
  /// neighbours; without, each column has a stretch of its own.
  ByHand& buffer(int width, size_t first, size_t end, std::string_view columns, bool paired = false);
  /// An array of packed booleans for each column.
  ByHand& bits(std::string_view columns);
  /// An array of numbers that `expect` accounts for, or that nothing holds.
  ByHand& array(int width, const std::vector<u64>& values);
  /// A prefab collection with a name of its own for each slot of each column.
  ByHand& prefabs(std::string_view columns);

  /// Plain fields, slot after slot. Each is a column, a colon, and a digit for the width of each number, or
  /// `t` for a text. `*n` repeats the widths, and `=n` fixes the value. With no column, nothing is expected.
  ByHand& records(std::string_view fields);
  ByHand& number(int width, u64 value);
  ByHand& text(const NullableText& value);
  /// References to no object.
  ByHand& nulls(size_t count);

  /// Fixes the values that `buffer` or an array will give a column, one for each slot.
  ByHand& fix(const std::string& column, const std::vector<u64>& values);
  /// A number that a column of the first slot must hold, which nothing else has described.
  ByHand& expect(const std::string& column, int width, u64 value);
  /// What follows is a mod's blob.
  ByHand& blob(std::string key);
  /// The same, for one that is a stream of its own.
  ByHand& blob(std::string key, u32 version);

  /// Checks that the layouts read exactly these bytes, into the columns named, and write the same afresh.
  void check(std::string_view tag);
  ByteView bytes() const { return parts_.back().second.bytes.view(); }

 private:
  struct Number {
    int width;
    u64 value;
  };
  struct Expected {
    std::vector<Number> numbers;
    NullableText text;
  };
  struct Place {
    std::string table;
    std::string column;
    size_t slot;
    bool operator<(const Place& other) const {
      return std::tie(table, column, slot) < std::tie(other.table, other.column, other.slot);
    }
  };

  StreamWriter& out();
  std::vector<Place> places(const std::string& column) const;
  u64 fresh(int width);
  u64 next(const Place& place, int width);
  void field(size_t slot, const std::string& description);
  static void compare(const Section& section, const Place& place, const Expected& expected);

  std::string table_ = "values";
  std::map<std::string, std::vector<size_t>> slots_{{"values", {0}}};
  std::map<Place, u64> fixed_;
  std::map<Place, Expected> expected_;
  /// The manager's body under an empty key, then the blobs.
  std::vector<std::pair<std::string, StreamWriter>> parts_{1};
  size_t counter_ = 0;
};

}  // namespace cityvc::test
