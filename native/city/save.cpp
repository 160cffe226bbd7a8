// Writing a city, and proving what was written.

#include <deque>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "city/city.hpp"
#include "city/decoded.hpp"
#include "package/rewrite.hpp"

namespace cityvc {

struct City::Encoded {
  Buffer body;  ///< Without its tags.
  std::vector<ModData> side_tables;
  size_t new_shared_texts = 0;
};

City City::blank(const std::string& name, const SaveContext& context) {
  City city;
  city.label_ = name;
  city.outline_ = std::make_shared<Outline>(Outline::blank(context));
  for (const SectionType& type : section_types()) {
    Slot& slot = city.sections_.emplace_back(Slot{std::make_shared<Decoded>(), type.make()});
    std::call_once(slot.source->once, [] {});
    Codec::blank(context).run(*slot.edited);
  }
  Entry data = Entry::make(name + "_Data", EntryType::data, {});
  Entry metadata =
      Entry::make(name, EntryType::save_metadata, Metadata::for_save(name, data.checksum).to_bytes());
  city.package_ = {.name = name, .main_entry = name, .entries = {std::move(data), std::move(metadata)}};
  return city;
}

void City::forget_source_bytes(std::string_view tag) {
  edit(tag);
  sections_[index_of(tag)].encode_afresh = true;
}

City::Encoded City::encode(size_t index) const {
  const Decoded& source = decoded(index);
  Section& section = *sections_[index].edited;
  const Provenance none;
  const bool afresh = sections_[index].encode_afresh;

  Codec codec = Codec::writer(context(), afresh ? none : source.provenance);
  codec.out().bytes.reserve(spans()[index].body.size() + spans()[index].body.size() / 16);
  codec.run(section);
  Encoded encoded{std::move(codec.out().bytes)};
  encoded.new_shared_texts = codec.provenance().definitions.size();
  for (const SideTable& side : section.side_tables()) {
    const ModData* data = find_mod_data(side.key);
    if (data == nullptr || !data->bytes || data->bytes->size() == 0) continue;
    const auto kept = source.side_provenance.find(side.key);
    codec = Codec::writer(context(), afresh || kept == source.side_provenance.end() ? none : kept->second);
    side.layout(codec, section);
    encoded.side_tables.push_back({data->key, SharedBytes(std::move(codec.out().bytes))});
  }
  return encoded;
}

void City::verify_against(const City& meant, size_t index) const {
  const std::string& tag = spans()[index].tag;
  const Decoded& written = decoded(index);
  if (!written.section)
    fail(ErrorCode::internal, "{}: {} as written does not decode: {}", label_, tag, written.problem);
  const bool is_new = meant.spans()[index].opening.empty();
  if (!is_new && written.provenance.definitions != meant.decoded(index).provenance.definitions) {
    fail(ErrorCode::refused, "{}: the edit to {} would renumber the save's shared strings or objects", label_,
         tag);
  }
  const std::vector<const Table*> tables = std::as_const(*meant.sections_[index].edited).tables();
  const std::vector<const Table*> read_back = written.section->tables();
  for (size_t i = 0; i < tables.size(); ++i) {
    if (const std::string_view field = tables[i]->first_difference(*read_back[i]); !field.empty()) {
      fail(ErrorCode::internal, "{}: {} as written differs from what was meant, in {}.{}", label_, tag,
           tables[i]->name(), field);
    }
  }
}

PackageRewrite City::joined(const std::vector<Encoded>& encoded) const {
  StreamWriter start;
  outline_->write_start(start);
  std::vector<ByteView> pieces{start.bytes.view()};
  std::deque<StreamWriter> new_tags;
  size_t next_shared_text = 1;
  for (size_t index = 0; index < sections_.size(); ++index) {
    const SectionSpan& span = spans()[index];
    const ByteView body = encoded[index].body.view();
    if (!sections_[index].edited) {
      pieces.insert(pieces.end(), {span.opening, span.body});
    } else if (!span.opening.empty()) {
      pieces.insert(pieces.end(), {span.opening, body, decoded(index).ending});
    } else {
      Buffer& opening = new_tags.emplace_back().bytes;
      opening.append(as_bytes(opening_tag(span.tag)));
      StreamWriter& closing = new_tags.emplace_back();
      closing.write(static_cast<u16>(next_shared_text));
      next_shared_text += 1 + encoded[index].new_shared_texts;
      pieces.insert(pieces.end(), {opening.view(), body, closing.bytes.view()});
    }
  }
  return {package_, *package_.city_data(), pieces};
}

City City::saved() const& { return City(*this).saved(); }

City City::saved() && {
  std::vector<size_t> edited;
  for (size_t index = 0; index < sections_.size(); ++index) {
    if (sections_[index].edited) edited.push_back(index);
  }
  std::ranges::stable_sort(edited, std::greater(), [&](size_t index) { return spans()[index].body.size(); });
  std::vector<Encoded> encoded(sections_.size());
  std::vector<Task> tasks;
  tasks.reserve(edited.size() + 1);
  for (const size_t index : edited) {
    tasks.emplace_back([&, index] {
      if (auto settled = sections_[index].edited->settled()) sections_[index].edited = std::move(settled);
      encoded[index] = encode(index);
    });
  }
  run_parallel(tasks);

  for (const Encoded& section : encoded) {
    for (const ModData& data : section.side_tables) set_mod_data(data);
  }
  PackageRewrite rewrite = joined(encoded);
  encoded.clear();

  City written;
  written.label_ = label_;
  written.catalogue_ = catalogue_;
  written.find_sections(rewrite.entry_bytes());
  tasks = {[&] { written.file_ = rewrite.finish(); }};
  for (const size_t index : edited) {
    tasks.emplace_back([&, index] {
      written.verify_against(*this, index);
      sections_[index].edited.reset();
    });
  }
  run_parallel(tasks);
  written.package_ = Package::parse(written.file_, label_);
  if (written.package_.city_data()->bytes.view().data() != rewrite.entry_bytes().view().data())
    fail(ErrorCode::internal, "{}: its index as written misplaces the city data", label_);
  for (size_t index = 0; index < sections_.size(); ++index) {
    const std::string& tag = spans()[index].tag;
    if (std::ranges::count(edited, index) > 0) continue;
    if (!same_bytes(spans()[index].body, written.spans()[index].body)) {
      fail(ErrorCode::internal, "{}: {} was not found where it was written", label_, tag);
    }
    if (same_bytes_as(written, tag)) written.sections_[index].source = sections_[index].source;
  }
  return written;
}

}  // namespace cityvc
