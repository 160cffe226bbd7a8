#include "package/package.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/md5.hpp"
#include "base/text.hpp"
#include "package/binary.hpp"

namespace cityvc {
namespace {

constexpr std::string_view magic = "CRAP";
constexpr size_t smallest_index_row = 22;
constexpr std::string_view cure = "Use an earlier save, or restore one from the history";

bool describes_city(const Entry& entry) {
  return entry.type == EntryType::save_metadata || entry.type == EntryType::map_metadata ||
         entry.type == EntryType::system_map_metadata || entry.type == EntryType::scenario_metadata;
}

void read_index(const SharedBytes& file, Package& package) {
  BinaryReader in(file.view());
  in.take(magic.size());
  package.format = in.read<u16>();
  package.name = in.text();
  package.author = in.text();
  package.version = in.read<u32>();
  package.main_entry = in.text();
  const size_t count = in.count(smallest_index_row);
  const auto data_start = in.read<u64>();

  u64 end = 0;
  std::vector<u64> sizes;
  for (size_t i = 0; i < count; ++i) {
    Entry& entry = package.entries.emplace_back();
    entry.name = in.text();
    entry.checksum = in.text();
    entry.type = in.read<EntryType>();
    const auto offset = in.read<u64>();
    sizes.push_back(in.read<u64>());
    if (offset != end || sizes.back() > (u64{1} << 40)) {
      fail(ErrorCode::damaged, "its index misplaces the entry \"{}\"", printable(entry.name));
    }
    end += sizes.back();
  }
  if (data_start != in.position()) fail(ErrorCode::damaged, "its index does not end where its header says");
  if (end != in.left()) {
    fail(ErrorCode::damaged, "it is {}: the index lists {} bytes, and the file has {}",
         end > in.left() ? "cut short" : "too long", data_start + end, file.size());
  }
  for (size_t i = 0; i < count; ++i) package.entries[i].bytes = file.share(in.take(sizes[i]));
}

}  // namespace

Entry Entry::make(std::string name, EntryType type, SharedBytes bytes) {
  std::string checksum = md5_hex(bytes.view());
  return {std::move(name), std::move(checksum), type, std::move(bytes)};
}

bool Entry::checksum_holds() const { return md5_hex(bytes.view()) == checksum; }

Package Package::parse(const SharedBytes& file, std::string_view label) {
  if (file.size() == 0) fail(ErrorCode::damaged, "{}: the file is empty. {}", label, cure);
  if (!as_text(file.view()).starts_with(magic)) {
    fail(ErrorCode::damaged, "{}: not a Cities: Skylines package (a .crp file starts with \"{}\")", label,
         magic);
  }
  Package package;
  try {
    read_index(file, package);
  } catch (const Error& error) {
    if (package.format > newest_format) {
      fail(ErrorCode::unsupported,
           "{}: package format {} is newer than this cityvc knows, or the file is damaged: {}", label,
           package.format, error.what());
    }
    fail(ErrorCode::damaged, "{}: damaged: {}. {}", label, error.what(), cure);
  }
  return package;
}

const Entry* Package::city_data() const {
  // Building and road assets carry data entries too, but never a city's metadata.
  if (city_metadata() == nullptr) return nullptr;
  const auto found = std::ranges::find(entries, EntryType::data, &Entry::type);
  return found == entries.end() ? nullptr : &*found;
}

const Entry* Package::city_metadata() const {
  const auto found = std::ranges::find_if(entries, describes_city);
  return found == entries.end() ? nullptr : &*found;
}

void Package::verify(std::string_view label) const {
  const Entry* data = city_data();
  if (data == nullptr) return;
  for (const Entry& entry : entries) {
    if (entry.type == EntryType::object || entry.checksum_holds()) continue;
    fail(ErrorCode::damaged, "{}: damaged: {} \"{}\" fails its checksum. {}", label,
         &entry == data ? "the city data" : "the entry", printable(entry.name), cure);
  }
}

void Package::replace(const Entry& entry, SharedBytes bytes) {
  Entry& changed = entries.at(&entry - entries.data());
  const std::string old_checksum = changed.checksum;
  changed = Entry::make(changed.name, changed.type, std::move(bytes));
  if (old_checksum.size() != changed.checksum.size() || old_checksum == changed.checksum) return;

  // Patched as bytes, so that metadata with fields of unknown types is mended too.
  for (Entry& other : entries) {
    const size_t at =
        describes_city(other) ? as_text(other.bytes.view()).rfind(old_checksum) : std::string::npos;
    if (at == std::string::npos) continue;
    Buffer patched;
    patched.append(other.bytes.view());
    std::ranges::copy(changed.checksum, patched.data() + at);
    other = Entry::make(other.name, other.type, SharedBytes(std::move(patched)));
  }
}

Buffer Package::index() const {
  BinaryWriter rows;
  u64 offset = 0;
  for (const Entry& entry : entries) {
    rows.text(entry.name);
    rows.text(entry.checksum);
    rows.write(entry.type);
    rows.write(offset);
    rows.write<u64>(entry.bytes.size());
    offset += entry.bytes.size();
  }
  BinaryWriter out;
  out.bytes.append(as_bytes(magic));
  out.write(format);
  out.text(name);
  out.text(author);
  out.write(version);
  out.text(main_entry);
  out.write(static_cast<i32>(entries.size()));
  out.write<u64>(out.bytes.size() + sizeof(u64) + rows.bytes.size());
  out.bytes.append(rows.bytes.view());
  return std::move(out.bytes);
}

SharedBytes Package::to_bytes() const {
  Buffer file = index();
  size_t size = file.size();
  for (const Entry& entry : entries) size += entry.bytes.size();
  file.reserve(size);
  for (const Entry& entry : entries) file.append(entry.bytes.view());
  return SharedBytes(std::move(file));
}

}  // namespace cityvc
