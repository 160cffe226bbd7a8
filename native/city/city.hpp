#pragma once

#include <functional>

#include "package/metadata.hpp"
#include "package/package.hpp"
#include "sections/outline.hpp"

namespace cityvc {

class Catalogue;
class PackageRewrite;

/// How one section of a save fared.
struct SectionStatus {
  std::string tag;
  std::string title;  ///< In a player's words.
  bool bookkeeping = false;
  size_t size = 0;
  /// Why it is opaque, with the format, the field and the byte; empty if it decoded to its closing tag.
  std::string problem;
};

/// A save or map. Sections are decoded when first used. Copies share them until one is edited, so copying is
/// cheap; const use is safe from many threads.
class City {
 public:
  /// Reads the index and finds the sections, without checking checksums: see `load_cities`.
  /// `label` names the file in errors.
  City(const SharedBytes& file, std::string label);
  /// An empty city at sea level, with every section that we have a layout for.
  static City blank(const std::string& name, const SaveContext& context);

  const std::string& label() const { return label_; }
  const SaveContext& context() const { return outline_->context; }
  Format format() const { return context().format; }
  const Package& package() const { return package_; }
  /// For its pictures and names. The city's entry is rewritten by `saved`.
  Package& edit_package() { return package_; }
  /// Empty if the entry cannot be read.
  Metadata metadata() const;
  void set_metadata(const Metadata& metadata);
  std::string name() const;

  const Catalogue& catalogue() const;
  void use_catalogue(std::shared_ptr<const Catalogue> catalogue) { catalogue_ = std::move(catalogue); }

  const GameSection& game() const { return outline_->game; }
  const ClockSection& clock() const { return outline_->clock; }
  GameSection& edit_game() { return edit_outline().game; }
  ClockSection& edit_clock() { return edit_outline().clock; }

  const std::vector<ModData>& mod_data() const { return outline_->mod_data; }
  const ModData* find_mod_data(std::string_view key) const;
  /// For blobs that are no side table; those are written with their section.
  void set_mod_data(const ModData& data);
  void erase_mod_data(std::string_view key);
  /// Gives a section a mod's side table, empty, as if the save had been played with that mod.
  void add_side_table(std::string_view tag, std::string_view key);
  /// The tag of the section that this key of mod data extends, or empty.
  static std::string_view side_table_owner(std::string_view key);

  /// Null if the save lacks the section or it is opaque.
  const Section* find(std::string_view tag) const;
  /// These throw `unsupported` instead, with the cause.
  const Section& get(std::string_view tag) const;
  Section& edit(std::string_view tag);
  template <class S>
  const S* find() const {
    return static_cast<const S*>(find(S::tag));
  }
  template <class S>
  const S& get() const {
    return static_cast<const S&>(get(S::tag));
  }
  /// The reference is good until the city is copied. References from `get` and `find` show the section as it
  /// was before its first edit, for as long as a copy of the city from that time lives.
  template <class S>
  S& edit() {
    return static_cast<S&>(edit(S::tag));
  }

  /// The table that holds a kind of object, or null.
  const Table* table_of(Kind kind) const;
  Table& edit_table_of(Kind kind);
  /// The tag of the section that holds a kind of object, or empty.
  static std::string_view section_of(Kind kind);

  const std::vector<SectionSpan>& spans() const { return outline_->sections; }
  bool has(std::string_view tag) const { return index_of(tag) < sections_.size(); }
  /// Decodes the section, if need be.
  SectionStatus status(std::string_view tag) const;
  /// True if neither city has edited the section, and it and its side tables have the same bytes in both.
  bool same_bytes_as(const City& other, std::string_view tag) const;
  /// The shared string with this number, if the section that introduces it decodes.
  NullableText shared_text(size_t number) const;
  /// The number of a shared string that is introduced no later than in the given section.
  std::optional<size_t> shared_text_number(std::string_view text, std::string_view last_tag) const;

  /// Encodes the edited sections and reads them back. Throws `internal` unless they hold the values meant,
  /// and `refused` if an edit would disturb the save's shared strings, types or objects.
  City saved() const&;
  /// The same, but frees each edited section as soon as it has been read back.
  City saved() &&;
  /// The file. It lacks edits made since the city was read or saved.
  const SharedBytes& file() const { return file_; }

  /// Decides, for tests of the encoder, that no array may be copied from the input.
  void forget_source_bytes(std::string_view tag);

 private:
  /// A section as read from the file, shared by all copies of the city.
  struct Decoded;
  struct Slot {
    std::shared_ptr<Decoded> source;
    std::shared_ptr<Section> edited;
    bool encode_afresh = false;
  };
  struct Encoded;

  City() = default;
  void find_sections(const SharedBytes& stream);
  Outline& edit_outline();
  size_t index_of(std::string_view tag) const;
  const Decoded& decoded(size_t index) const;
  Encoded encode(size_t index) const;
  PackageRewrite joined(const std::vector<Encoded>& encoded) const;
  void verify_against(const City& meant, size_t index) const;
  void for_each_shared_text(
      const std::function<bool(std::string_view tag, size_t number, std::string_view text)>& visit) const;

  std::string label_;
  SharedBytes file_;
  Package package_;
  std::shared_ptr<const Catalogue> catalogue_;  ///< Null for the built-in one.
  std::shared_ptr<Outline> outline_;
  std::vector<Slot> sections_;
};

/// Checks every city's checksums, and meanwhile decodes the listed sections on the other cores.
/// Throws `damaged` if a checksum fails. If `whole` is one of the cities, all its sections are decoded.
void load_cities(std::span<const City* const> cities, std::span<const std::string_view> tags,
                 const City* whole = nullptr);
/// The same for one file, with every section.
City load_city(const std::string& path);

}  // namespace cityvc
