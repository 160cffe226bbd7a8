// Reading a city and reaching its parts. Writing is in save.cpp.

#include "city/city.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "city/catalogue.hpp"
#include "city/decoded.hpp"
#include "city/summary.hpp"

namespace cityvc {
namespace {

/// Which section holds each kind of object and each side table, as the layouts themselves say.
struct Directory {
  struct Place {
    std::string_view tag;
    size_t table = 0;
  };
  std::array<Place, kind_count> kinds;
  std::map<std::string_view, std::string_view> side_table_owners;

  Directory() {
    for (const SectionType& type : section_types()) {
      const auto section = type.make();
      const std::vector<Table*> tables = section->tables();
      for (size_t i = 0; i < tables.size(); ++i) {
        const Kind kind = tables[i]->kind();
        if (kind != Kind::none && kind != Kind::cell) kinds.at(static_cast<size_t>(kind)) = {type.tag, i};
      }
      for (const SideTable& side : section->side_tables()) side_table_owners[side.key] = type.tag;
    }
  }
  Place place_of(Kind kind) const {
    return static_cast<size_t>(kind) < kind_count ? kinds.at(static_cast<size_t>(kind)) : Place{};
  }
};

const Directory& directory() {
  static const Directory instance;
  return instance;
}

const ModData* find_key(const std::vector<ModData>& all, std::string_view key) {
  const auto found = std::ranges::find(all, key, &ModData::key);
  return found == all.end() ? nullptr : &*found;
}

ByteView blob_of(const ModData* data) {
  return data != nullptr && data->bytes ? data->bytes->view() : ByteView();
}

}  // namespace

void City::Decoded::decode(const SectionSpan& span, const Outline& outline) {
  const SectionType* type = find_section_type(span.tag);
  if (type == nullptr || span.opening.empty()) {
    problem = type == nullptr ? "cityvc has no layout for it" : "its opening tag was not found";
    return;
  }
  std::unique_ptr<Section> read = type->make();
  Codec codec = Codec::reader(span.body, outline.context);
  std::string part;
  try {
    codec.run(*read);
    ending = codec.in().rest();
    const int closing = codec.in().read<u16>();
    codec.require(closing > span.previous_closing && closing >> 8 < new_marker &&
                      (ending.size() == sizeof(u16) || !span.ends_at_closing_tag),
                  "its layout does not end at its closing tag");
    provenance = std::move(codec.provenance());
    for (const SideTable& side : read->side_tables()) {
      const ByteView blob = blob_of(find_key(outline.mod_data, side.key));
      if (blob.empty()) continue;
      part = fmt::format(" of the mod data \"{}\"", side.key);
      codec = Codec::reader(blob, outline.context);
      side.layout(codec, *read);
      codec.require(codec.in().left() == 0, "its layout ends before the data does");
      side_provenance[side.key] = std::move(codec.provenance());
    }
    section = std::move(read);
  } catch (const Error& error) {
    problem = fmt::format("in format {}, decoding stopped at {}, byte {} of {}{}: {}", outline.context.format,
                          codec.current_field(), codec.in().position(),
                          codec.in().position() + codec.in().left(), part, error.what());
  }
}

City::City(const SharedBytes& file, std::string label)
    : label_(std::move(label)), file_(file), package_(Package::parse(file, label_)) {
  const Entry* data = package_.city_data();
  if (data == nullptr)
    fail(ErrorCode::invalid, "{}: holds no city: it is an asset package, not a save or a map", label_);
  try {
    find_sections(data->bytes);
  } catch (const Error& error) {
    package_.verify(label_);
    fail(error.code(), "{}: {}. It can still be committed and restored", label_, error.what());
  }
}

void City::find_sections(const SharedBytes& stream) {
  outline_ = std::make_shared<Outline>(Outline::parse(stream));
  sections_.resize(spans().size());
  for (Slot& slot : sections_) {
    slot.source = std::make_shared<Decoded>();
    slot.source->keep_alive = stream;
  }
}

Metadata City::metadata() const { return readable_metadata(package_); }

void City::set_metadata(const Metadata& metadata) {
  package_.replace(*package_.city_metadata(), metadata.to_bytes());
}

std::string City::name() const { return package_title(package_); }

const Catalogue& City::catalogue() const { return catalogue_ ? *catalogue_ : *Catalogue::built_in(); }

Outline& City::edit_outline() {
  if (outline_.use_count() > 1) outline_ = std::make_shared<Outline>(*outline_);
  return *outline_;
}

const ModData* City::find_mod_data(std::string_view key) const { return find_key(mod_data(), key); }

void City::set_mod_data(const ModData& data) {
  // A section must be decoded from the side tables that it was saved with.
  if (const std::string_view owner = side_table_owner(data.key); !owner.empty()) find(owner);
  std::vector<ModData>& all = edit_outline().mod_data;
  const auto found = std::ranges::find(all, data.key, &ModData::key);
  (found == all.end() ? all.emplace_back() : *found) = data;
}

void City::erase_mod_data(std::string_view key) {
  if (const std::string_view owner = side_table_owner(key); !owner.empty()) find(owner);
  std::erase_if(edit_outline().mod_data, [&](const ModData& data) { return data.key == key; });
}

void City::add_side_table(std::string_view tag, std::string_view key) {
  Section& section = edit(tag);
  for (const SideTable& side : section.side_tables()) {
    if (side.key != key || !blob_of(find_mod_data(key)).empty()) continue;
    Codec codec = Codec::blank(context());
    side.layout(codec, section);
    set_mod_data({std::string(key), SharedBytes::copy_of(as_bytes("not yet encoded"))});
  }
}

std::string_view City::side_table_owner(std::string_view key) {
  const auto found = directory().side_table_owners.find(key);
  return found == directory().side_table_owners.end() ? std::string_view() : found->second;
}

size_t City::index_of(std::string_view tag) const {
  return std::ranges::find(spans(), tag, &SectionSpan::tag) - spans().begin();
}

const City::Decoded& City::decoded(size_t index) const {
  Decoded& source = *sections_[index].source;
  std::call_once(source.once, [&] { source.decode(spans()[index], *outline_); });
  return source;
}

const Section* City::find(std::string_view tag) const {
  const size_t index = index_of(tag);
  if (index == sections_.size()) return nullptr;
  return sections_[index].edited ? sections_[index].edited.get() : decoded(index).section.get();
}

const Section& City::get(std::string_view tag) const {
  if (const Section* section = find(tag)) return *section;
  const SectionStatus state = status(tag);
  fail(ErrorCode::unsupported, "{}: its {} ({}) cannot be decoded: {}", label_, state.title, tag,
       state.problem);
}

Section& City::edit(std::string_view tag) {
  const Section& current = get(tag);
  std::shared_ptr<Section>& edited = sections_[index_of(tag)].edited;
  if (!edited || edited.use_count() > 1) edited = find_section_type(tag)->copy(current);
  return *edited;
}

std::string_view City::section_of(Kind kind) { return directory().place_of(kind).tag; }

const Table* City::table_of(Kind kind) const {
  const Directory::Place place = directory().place_of(kind);
  const Section* section = place.tag.empty() ? nullptr : find(place.tag);
  return section == nullptr ? nullptr : section->tables()[place.table];
}

Table& City::edit_table_of(Kind kind) {
  const Directory::Place place = directory().place_of(kind);
  return *edit(place.tag).tables()[place.table];
}

SectionStatus City::status(std::string_view tag) const {
  const SectionType* type = find_section_type(tag);
  SectionStatus state{std::string(tag), std::string(type != nullptr ? type->title : tag),
                      type != nullptr && type->bookkeeping};
  if (const size_t index = index_of(tag); index < sections_.size()) {
    state.size = spans()[index].opening.size() + spans()[index].body.size();
    state.problem = decoded(index).problem;
  } else {
    state.problem = "the save has no such section";
  }
  return state;
}

bool City::same_bytes_as(const City& other, std::string_view tag) const {
  const size_t ours = index_of(tag);
  const size_t theirs = other.index_of(tag);
  if (!has(tag) || !other.has(tag)) return has(tag) == other.has(tag);
  if (sections_[ours].edited || other.sections_[theirs].edited || format() != other.format()) return false;
  if (!same_bytes(spans()[ours].body, other.spans()[theirs].body)) return false;
  return std::ranges::all_of(directory().side_table_owners, [&](const auto& side) {
    return side.second != tag ||
           same_bytes(blob_of(find_mod_data(side.first)), blob_of(other.find_mod_data(side.first)));
  });
}

void City::for_each_shared_text(
    const std::function<bool(std::string_view, size_t, std::string_view)>& visit) const {
  // A section's closing tag is the number of its own name, and its strings take the numbers after that.
  // Only a jump in those numbers calls for decoding it.
  const auto closing_of = [&](size_t index) -> size_t {
    if (index >= spans().size() || !spans()[index].ends_at_closing_tag || spans()[index].body.size() < 2)
      return 0;
    return load_big_endian<u16>(spans()[index].body.last(sizeof(u16)).data());
  };
  for (size_t index = 0; index < spans().size(); ++index) {
    size_t number = closing_of(index);
    if (number == 0) continue;
    if (!visit(spans()[index].tag, number, spans()[index].tag)) return;
    if (closing_of(index + 1) == number + 1) continue;
    for (const std::string& definition : decoded(index).provenance.definitions) {
      if (definition.front() == 's' && !visit(spans()[index].tag, ++number, definition.substr(1))) return;
    }
  }
}

NullableText City::shared_text(size_t number) const {
  NullableText found;
  for_each_shared_text([&](std::string_view /*tag*/, size_t candidate, std::string_view text) {
    if (candidate == number) found = text;
    return candidate < number;
  });
  return found;
}

std::optional<size_t> City::shared_text_number(std::string_view text, std::string_view last_tag) const {
  std::optional<size_t> found;
  for_each_shared_text([&](std::string_view tag, size_t number, std::string_view candidate) {
    if (index_of(tag) > index_of(last_tag)) return false;
    if (candidate == text) found = number;
    return !found;
  });
  return found;
}

void load_cities(std::span<const City* const> cities, std::span<const std::string_view> tags,
                 const City* whole) {
  std::vector<Task> tasks;
  for (const City* city : cities) tasks.emplace_back([city] { city->package().verify(city->label()); });
  std::vector<std::pair<size_t, Task>> decodes;
  for (const City* city : cities) {
    for (const SectionSpan& span : city->spans()) {
      if (city != whole && std::ranges::find(tags, span.tag) == tags.end()) continue;
      decodes.emplace_back(span.body.size(), [city, &span] { city->find(span.tag); });
    }
  }
  std::ranges::stable_sort(decodes, std::greater(), &std::pair<size_t, Task>::first);
  for (auto& decode : decodes) tasks.push_back(std::move(decode.second));
  run_parallel(tasks);
}

City load_city(const std::string& path) {
  City city(map_file(path), printable(path));
  load_cities(std::array{&std::as_const(city)}, {}, &city);
  return city;
}

}  // namespace cityvc
