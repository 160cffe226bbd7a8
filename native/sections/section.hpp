#pragma once

#include <memory>

#include "sections/table.hpp"

namespace cityvc {

class Codec;

/// A single value of a section, rather than one per object.
template <class T>
class Value : public TypedColumn<size_t, T> {
 public:
  using TypedColumn<size_t, T>::TypedColumn;
  const T& operator*() const { return (*this)[Row{1}]; }
  T& operator*() { return this->at(Row{1}); }
};

class TextValue : public TypedTextColumn<size_t> {
 public:
  using TypedTextColumn::TypedTextColumn;
  std::string_view operator*() const { return (*this)[Row{1}]; }
  void assign(std::string_view value) { set(0, value); }
};

/// A mod's blob that extends a section: more slots, more columns or a wider grid.
struct SideTable {
  std::string_view key;  ///< In the save's mod data.
  /// Runs after the section's own layout, over the whole blob.
  void (*layout)(Codec& io, Section& section);
};

/// What one of the game's managers saves: a table of one row (its single values), and the tables inside it.
class Section : public Table {
 public:
  virtual ~Section() = default;

  /// Gives the order of the fields in the stream, for reading and writing alike. When writing, it must leave
  /// the section as it is.
  virtual void layout(Codec& io) = 0;
  virtual std::span<const SideTable> side_tables() const { return {}; }

  /// A copy to write in this one's place, with what the stream holds twice or in a fixed order brought in
  /// line with the edits. Null if there is nothing to do.
  virtual std::unique_ptr<Section> settled() const { return nullptr; }

  /// Itself first, then its tables in the order of their declaration.
  std::vector<const Table*> tables() const;
  std::vector<Table*> tables();

 protected:
  Section() : Table("values", Kind::none, Kind::none) { resize_list(1); }
  Section(const Section&) = default;

 private:
  friend void attach(Section* section, Table* table);
  std::vector<std::ptrdiff_t> table_offsets_;
};

/// What is known of a section before any is read.
struct SectionType {
  std::string_view tag;    ///< The name that opens and closes it in the stream.
  std::string_view title;  ///< In a player's words: "networks".
  /// It holds no edits that a merge carries, so it may be opaque and stay ours.
  bool bookkeeping;
  std::unique_ptr<Section> (*make)();
  std::unique_ptr<Section> (*copy)(const Section&);

  template <class S>
  static constexpr SectionType of(std::string_view title, bool bookkeeping = false) {
    return {S::tag, title, bookkeeping, [] { return std::unique_ptr<Section>(new S()); },
            [](const Section& section) {
              return std::unique_ptr<Section>(new S(static_cast<const S&>(section)));
            }};
  }
};

/// The managers that we have layouts for, in the order in which the game writes them.
std::span<const SectionType> section_types();
/// Null for a manager that we have no layout for.
const SectionType* find_section_type(std::string_view tag);

}  // namespace cityvc
